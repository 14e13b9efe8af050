"""Compares simulated runs with real ones that the fit has not seen, and times the simulator."""

import itertools

import table
from calibration import PICOSECONDS
from runs import Run, run

COMMON = "--heap 256m --threads 1 --gc-threads 1 --warmup 500ms --duration 3s"
WORKLOADS = ["extremem", "warehouse"]
PRESETS = ["genshen", "tuned"]
CYCLE_KINDS = ["young", "old", "mixed", "global", "full"]

CLOSED_LOOP = "--heap 256m --rate 0 --warmup 0s"
# Workload, cores (with a thread on each) and simulated time.
SPEED_LOADS = [
    ("extremem", 2, "500ms"),
    ("extremem", 64, "30ms"),
    ("warehouse", 64, "30ms"),
    ("cache --param live=40", 2, "300ms"),
    ("trees --param live=25", 2, "300ms"),
    ("churn", 64, "30ms"),
    ("churn", 256, "30ms"),
]


def _real_and_simulated(arguments: str, cores: int) -> list[Run]:
    return [run(arguments, cores, simulated) for simulated in (False, True)]


def _cycles(finished: Run) -> float:
    return sum(finished.metric(f"cycles.{kind}") for kind in CYCLE_KINDS)


def _versus(real: float, simulated: float) -> str:
    return f"{real:.0f} | {simulated:.0f} ({simulated / real - 1:+.0%})"


def print_errors() -> None:
    print("| Workload | Preset | Cores | Cycles | Simulated | GC CPU, ms | Simulated |")
    print("|---|---|---|---|---|---|---|")
    for workload, preset, cores in itertools.product(WORKLOADS, PRESETS, [1, 2]):
        arguments = f"{COMMON} --workload {workload} --preset {preset}"
        pair = _real_and_simulated(arguments, cores)
        cycles = _versus(*map(_cycles, pair))
        cpu = _versus(*(finished.metric("gc.cpu") * 1000 for finished in pair))
        print(f"| {workload} | {preset} | {cores} | {cycles} | {cpu} |", flush=True)
    print()


def print_throughput_errors() -> None:
    print("| Workload | Closed-loop ops a second | Simulated |\n|---|---|---|")
    for workload in WORKLOADS:
        arguments = f"{CLOSED_LOOP} --workload {workload} --threads 1 --gc-threads 1 --duration 1s"
        rates = (each.metric("ops.per-second") for each in _real_and_simulated(arguments, 2))
        print(f"| {workload} | {_versus(*rates)} |", flush=True)
    print()


def print_speed() -> None:
    """Counts only charged work as simulated CPU time, which understates it."""
    costs = table.read()
    print("| Workload | Cores | Real CPU seconds for a simulated one |\n|---|---|---|")
    for workload, cores, duration in SPEED_LOADS:
        arguments = f"{CLOSED_LOOP} --workload {workload} --threads {cores} --duration {duration}"
        finished = run(f"{arguments} --gc-threads {max(1, cores // 4)}", cores, simulated=True)
        work = finished.result["simulated-work"]
        simulated = sum(work[kind] * cost for kind, cost in costs.items()) / PICOSECONDS
        print(f"| {workload.split()[0]} | {cores} | {finished.cpu / simulated:.1f} |", flush=True)
