"""The results as Markdown."""

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence

from goals import GC_CPU, THROUGHPUT, Goal, goals
from plan import CASES, MIB, Case, Measure
from results import Results

# Heading, metric, and the factor from the metric's unit to the heading's.
Column = tuple[str, str, float]
LOAD_COLUMNS: list[Column] = [
    ("ops/s", THROUGHPUT, 1),
    ("GC CPU per op, µs", GC_CPU, 1e6),
    ("p99.9, ms", "latency.p99.9", 1e3),
    ("Slowest op, ms", "latency.max", 1e3),
    ("Peak RSS, MiB", "memory.peak-rss", 1 / MIB),
]
COLLECTION_COLUMNS: list[Column] = [
    ("Million objects marked a second", "mark.objects-per-second", 1e-6),
    ("Full GC, ms", "full-gc.seconds", 1e3),
]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    rule = "|---" * len(headings) + "|"
    return "\n".join([f"| {' | '.join(headings)} |", rule, *lines]) if lines else ""


def _cell(values: list[float], with_range: bool) -> str:
    if not values:
        return ""
    median = number(statistics.median(values))
    if with_range and len(values) > 1:
        return f"{median} ({number(min(values))} to {number(max(values))})"
    return median


def _measurements(results: Results, cases: list[Case], columns: list[Column]) -> str:
    def rows(case: Case) -> Iterator[list[str]]:
        title = f"`{case.name}`: {case.title}"
        for collector in case.collectors:
            if runs := results.latest(case, collector):
                failures = [run.failure for run in runs if run.failure]
                failed = f" ({len(failures)} failed: {failures[-1]})" if failures else ""
                ranged = "latency.p99.9" if case.rate else THROUGHPUT
                cells = [
                    _cell([factor * v for v in results.values(case, collector, m)], m == ranged)
                    for _, m, factor in columns
                ]
                yield [title, collector, f"{len(runs)}{failed}", *cells]
                title = ""

    headings = ["Case", "Collector", "Runs", *(heading for heading, _, _ in columns)]
    return _table(headings, (row for case in cases for row in rows(case)))


def _goal_row(goal: Goal) -> list[str]:
    has_floor = math.isfinite(goal.at_least)
    target = f"≥ {number(goal.at_least)}" if has_floor else f"≤ {number(goal.at_most)}"
    if math.isnan(goal.figure):
        return [goal.what, target, "", "not measured"]
    return [goal.what, target, number(goal.figure), "met" if goal.is_met() else "**missed**"]


def _gaps(results: Results) -> str:
    """A goal is judged against the rivals that were run, so the others must be named."""
    gaps = []
    for case in CASES:
        due = [name for name in case.collectors if not results.is_beyond_reach(case, name)]
        missing = [name for name in due if not results.latest(case, name)]
        if 0 < len(missing) < len(due):
            gaps.append(f"`{case.name}` with {', '.join(missing)}")
    return f"Not run: {'; '.join(gaps)}." if gaps else ""


def _provenance(results: Results) -> str:
    starts: dict[str, list[str]] = {}
    for case in CASES:
        for collector in case.collectors:
            for run in results.latest(case, collector):
                starts.setdefault(run.program, []).append(run.started)
    return "\n".join(
        f"- {program}: {len(times)} runs, {min(times)} to {max(times)}"
        for program, times in starts.items()
    )


def markdown(results: Results) -> str:
    loads = [case for case in CASES if case.measure is Measure.LOAD]
    parts = [
        _measurements(results, loads, LOAD_COLUMNS),
        _measurements(results, [case for case in CASES if case not in loads], COLLECTION_COLUMNS),
        _table(["Goal", "Target", "Figure", "Verdict"], map(_goal_row, goals(results))),
        _gaps(results),
        _provenance(results),
    ]
    return "\n\n".join(filter(None, parts))
