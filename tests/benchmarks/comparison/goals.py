"""The project's performance goals, each as a figure computed from the results."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import plan
from plan import GENSHENS, JVMS, MIB, REWIND, TUNED, Case
from results import Results

THROUGHPUT = "ops.per-second"
GC_CPU = "gc.cpu-per-op"


class Goal(NamedTuple):
    what: str
    # NaN where a run is missing.
    figure: float
    at_least: float = -math.inf
    at_most: float = math.inf

    def is_met(self) -> bool:
        return self.at_least <= self.figure <= self.at_most


def _ratio(ours: float, theirs: float) -> float:
    return ours / theirs if theirs else math.nan


def goals(results: Results) -> Iterator[Goal]:
    def ours(case: Case, metric: str) -> float:
        return results.median(case, TUNED, metric)

    def against(
        case: Case, metric: str, best: Callable[[list[float]], float], rivals: Iterable[str]
    ) -> float:
        medians = [results.median(case, rival, metric) for rival in rivals]
        known = [median for median in medians if not math.isnan(median)]
        return _ratio(ours(case, metric), best(known or [math.nan]))

    def throughput(case: Case, rivals: Iterable[str] = GENSHENS) -> float:
        return against(case, THROUGHPUT, max, rivals)

    def gc_cpu(case: Case) -> float:
        return against(case, GC_CPU, min, GENSHENS)

    def highest_rate(collectors: Iterable[str]) -> float:
        rungs = [(case, collector) for case in plan.LADDER for collector in collectors]
        if not any(results.latest(*rung) for rung in rungs):
            return math.nan
        return max((rung[0].rate for rung in rungs if results.holds_latency_goal(*rung)), default=0)

    def worst(case: Case, metric: str) -> float:
        # A run that never paused or stalled has no longest one.
        ran = results.values(case, TUNED, "ops.per-second")
        return max(results.values(case, TUNED, metric), default=0 if ran else math.nan)

    cache = plan.CACHE
    yield Goal("cache: throughput / GenShen's", throughput(cache), at_least=2)
    yield Goal("cache: throughput / G1's", throughput(cache, ["jvm/g1"]), at_least=1)
    yield Goal("cache: GC CPU per op / GenShen's", gc_cpu(cache), at_most=1 / 3)
    yield Goal("cache: longest pause, ms", 1e3 * worst(cache, "pause.max"), at_most=10)
    yield Goal("cache: longest stall, ms", 1e3 * worst(cache, "stall.max"), at_most=10)

    rates = _ratio(highest_rate([TUNED]), highest_rate(JVMS))
    yield Goal("highest rate with p99.9 within 10 ms / any JVM collector's", rates, at_least=2)

    for case in plan.TREES, plan.ALLOCATION:
        yield Goal(f"{case.name}: throughput / GenShen's", throughput(case), at_least=1)
        control = throughput(case, [REWIND])
        yield Goal(f"{case.name}: throughput / the rewinding control's", control, at_least=0.85)

    marking = against(plan.MARKING, "mark.objects-per-second", max, GENSHENS)
    yield Goal("marking rate of one worker / GenShen's", marking, at_least=5)
    full_gc = _ratio(1, against(plan.FULL_GC, "full-gc.seconds", min, GENSHENS))
    yield Goal("speed of a full GC / GenShen's", full_gc, at_least=4)
    rss = worst(cache, "memory.peak-rss") / MIB
    yield Goal("cache: peak RSS, MiB", rss, at_most=1.1 * cache.heap_mib + 32)

    light = plan.LADDER[0]
    for preset in plan.PRESETS[1:]:
        cpu = _ratio(*(results.median(light, who, GC_CPU) for who in (preset, GENSHENS[0])))
        yield Goal(f"{light.name}: GC CPU per op, {preset} / {GENSHENS[0]}", cpu, at_most=0.5)

    for case in plan.OTHER_SIZES:
        yield Goal(f"{case.name}: throughput / GenShen's", throughput(case), at_least=2)
        yield Goal(f"{case.name}: GC CPU per op / GenShen's", gc_cpu(case), at_most=1 / 3)
    # An op allocates the same in any heap.
    growth = _ratio(ours(plan.LARGE, GC_CPU), ours(plan.TENTH_OF_LARGE, GC_CPU))
    yield Goal("ten times the heap: growth of GC CPU per byte allocated", growth, at_most=1.5)
    pause = 1e3 * ours(plan.LARGE, "pause.p50")
    yield Goal("ten times the heap: median pause, ms", pause, at_most=0.5)
