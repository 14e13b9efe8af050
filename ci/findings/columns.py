"""Figures that can be read from one run's result."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

Json = dict[str, Any]

MIB = 2.0**-20
MS = 1e3


@dataclass(frozen=True)
class Column:
    title: str
    read: Callable[[Json], float]
    decimals: int = 1


def metric(title: str, name: str, scale: float = 1, decimals: int = 1) -> Column:
    return Column(title, lambda run: float(run["metrics"][name]) * scale, decimals)


def measured(run: Json) -> list[Json]:
    return [cycle for cycle in run["cycles"] if cycle["measured"]]


def summed(title: str, key: str, scale: float = 1) -> Column:
    return Column(title, lambda run: sum(float(cycle[key]) for cycle in measured(run)) * scale)


def cycles_in_last_second(run: Json) -> float:
    end = run["window-start"] + run["metrics"]["run.seconds"]
    return len([cycle for cycle in measured(run) if cycle["start"] > end - 1])


def median_cycle_cpu(run: Json) -> float:
    return median(float(sum(cycle["cpu"].values())) for cycle in measured(run)) * 1e6


def marking_cost(run: Json) -> float:
    return median(
        float(cycle["cpu"]["mark"] / cycle["marked-objects"]) * 1e9
        for cycle in measured(run)
        if cycle["kind"] == "global"
    )


def free_run_after_set_up(run: Json) -> float:
    last = [cycle for cycle in run["cycles"] if cycle["trigger"] == "explicit"][-1]
    return float(last["largest-free-run"] / run["config"]["region-size"])


def free_run_at_end(run: Json) -> float:
    return float(run["metrics"]["bytes.largest-free-run"] / run["config"]["region-size"])


def first_promotion(run: Json) -> float:
    return next(float(cycle["promoted"]) for cycle in run["cycles"] if cycle["promoted"]) * MIB


def refused_objects(run: Json) -> float:
    budgets = (cycle["budgets"] for cycle in measured(run) if "budgets" in cycle)
    return float(sum(budget["promotion"]["failed-objects"] for budget in budgets))


def first_stall(run: Json) -> float:
    return min(float(cycle["start"]) for cycle in measured(run) if "failure" in cycle)
