"""Finds the cost of each kind of work.

With one thread and the passive heuristic, a real run and a simulated one do the same work. The
simulated run counts that work and the real one times it, for the mutator and the collector apart.
"""

import math
import statistics
from collections.abc import Mapping
from dataclasses import dataclass

from runs import Run, run

COMMON = "--heap 256m --threads 1 --gc-threads 1 --heuristic passive --rate 0 --warmup 0s"
SINGLE = "--mode single --evac-reserve 20"
SMALL_OBJECTS = "--param min-size=24 --param max-size=64"
# Arguments and ops. Extremem and warehouse are kept for validation.
LOADS = [
    ("--workload cache --param live=40", 300_000),
    (f"--workload cache --param live=25 {SINGLE}", 400_000),
    ("--workload trees --param live=25", 12),
    (f"--workload trees --param live=25 {SINGLE}", 12),
    ("--workload churn", 50_000),
    (f"--workload churn --param shape=tree {SMALL_OBJECTS}", 15_000),
    (f"--workload churn --param shape=random {SMALL_OBJECTS} {SINGLE}", 20_000),
    ("--workload churn --param min-size=4k --param max-size=32k --param live=25", 80_000),
    (f"--workload stress --param items=references --param slots=300000 {SINGLE}", 100_000),
]
REPEATS = 3

# Plausible costs in picoseconds. The runs cannot tell apart kinds of work that always go together,
# so the fit is drawn gently towards these. `compute` is a nanosecond by definition.
MUTATOR_GUESSES = {
    "allocation": 2000,
    "word-allocated": 400,
    "load": 2000,
    "store": 2000,
    "slow-path": 50_000,
}
COLLECTOR_GUESSES = {
    "object-marked": 8000,
    "slot-scanned": 1500,
    "object-copied": 20_000,
    "word-copied": 600,
    "object-walked": 4000,
    "slot-updated": 1500,
    "region-visited": 20_000,
    "word-cleared": 200,
}
PULL_TO_GUESS = 0.1
DESCENT_STEPS = 2000
PICOSECONDS = 1e12


@dataclass
class Sample:
    """What the ops of one load added to a run of a single op."""

    load: str
    work: dict[str, int]
    mutator_seconds: float
    collector_seconds: float


def _collector_cpu(real: Run) -> float:
    return float(sum(sum(cycle["cpu"].values()) for cycle in real.result["cycles"]))


def _measure(load: str, ops: int) -> Sample:
    def short_and_long(simulated: bool) -> list[Run]:
        return [run(f"{COMMON} {load} --ops {count}", 1, simulated) for count in (1, ops)]

    before, after = (counted.result["simulated-work"] for counted in short_and_long(simulated=True))
    timed = [short_and_long(simulated=False) for _ in range(REPEATS)]
    total = statistics.median(long.cpu - short.cpu for short, long in timed)
    gc = statistics.median(_collector_cpu(long) - _collector_cpu(short) for short, long in timed)
    return Sample(load, {kind: after[kind] - before[kind] for kind in after}, total - gc, gc)


def _fit(samples: list[Sample], seconds: list[float], guesses: dict[str, int]) -> dict[str, int]:
    """Least squares of logarithms, so that half and double are equally wrong."""
    logs = dict.fromkeys(guesses, 0.0)
    for _ in range(DESCENT_STEPS):
        costs = {kind: guess * math.exp(logs[kind]) for kind, guess in guesses.items()}
        gradient = {kind: PULL_TO_GUESS * log for kind, log in logs.items()}
        for sample, taken in zip(samples, seconds):
            predicted = _picoseconds(sample, costs)
            error = math.log(predicted / (taken * PICOSECONDS))
            for kind, cost in costs.items():
                gradient[kind] += error * sample.work[kind] * cost / predicted
        logs = {kind: log - gradient[kind] / len(samples) for kind, log in logs.items()}
    return {kind: round(guess * math.exp(logs[kind])) for kind, guess in guesses.items()}


def _picoseconds(sample: Sample, costs: Mapping[str, float]) -> float:
    return sum(sample.work[kind] * cost for kind, cost in costs.items())


def _error(sample: Sample, costs: dict[str, int], seconds: float) -> float:
    return _picoseconds(sample, costs) / PICOSECONDS / seconds - 1


def fitted_costs() -> dict[str, int]:
    samples = [_measure(load, ops) for load, ops in LOADS]
    mutator = _fit(samples, [sample.mutator_seconds for sample in samples], MUTATOR_GUESSES)
    collector = _fit(samples, [sample.collector_seconds for sample in samples], COLLECTOR_GUESSES)
    print("| Fitted load | Mutator CPU | Error | GC CPU | Error |\n|---|---|---|---|---|")
    for sample in samples:
        sides = [(mutator, sample.mutator_seconds), (collector, sample.collector_seconds)]
        cells = (f"{taken:.2f} s | {_error(sample, costs, taken):+.0%}" for costs, taken in sides)
        print(f"| `{sample.load}` | {' | '.join(cells)} |")
    print(flush=True)
    return mutator | collector
