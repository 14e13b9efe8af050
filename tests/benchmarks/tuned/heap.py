"""The smallest heap in which each of two presets has no stall and no degenerated or full cycle."""

from program import Json, Program

MIB = 1 << 20
SEARCH = (
    "search --find heap --vary preset=genshen,tuned --precision 3 "
    "--limit failures.allocation<=0 --limit cycles.degenerated<=0 --limit cycles.full<=0 "
    "--limit latency.max<1s"
)
# Sizes and rates are those of the default heap.
LOADS = {
    "extremem": "--workload extremem",
    "warehouse": "--workload warehouse",
    "churn": "--workload churn",
    "cache": "--workload cache --param live=40",
    "trees": "--workload trees --param live=40",
    "field": "--workload field",
    "shadow": "--workload shadow",
    "stress": "--workload stress",
}
HEADINGS = ["Workload", "Live, MiB", "`genshen`, MiB", "`tuned`, MiB", "Change"]


def _mebibytes(size: float | None) -> str:
    return f"{size / MIB:,.1f}" if size else ""


def row(program: Program, load: str, runs: int) -> list[str]:
    probe: Json = program(f"run {LOADS[load]} --preset tuned --warmup 2s --duration 100ms")
    genshen, tuned = (
        arm["found"] for arm in program(f"{SEARCH} {LOADS[load]} --runs {runs}")["arms"]
    )
    change = f"{tuned / genshen - 1:+.0%}" if genshen and tuned else ""
    return [load, *map(_mebibytes, (probe["metrics"]["bytes.live"], genshen, tuned)), change]
