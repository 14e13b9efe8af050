"""What the comparison runs: the collectors, and the cases with the collectors that each is for."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

MIB = 1 << 20
LATENCY_GOAL_SECONDS = 0.010

_GENSHEN = "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational"
_COMPACT = "-XX:+UseCompactObjectHeaders"
_TWO_WORKERS = f"{_GENSHEN} -XX:ConcGCThreads=2 -XX:ParallelGCThreads=2 {_COMPACT}"

COLLECTOR_OPTIONS = {
    "ours/tuned": "--preset tuned",
    "ours/genshen": "--preset genshen",
    "ours/jdk25": "--preset jdk25",
    "jvm/genshen": _GENSHEN,
    "jvm/genshen-2": _TWO_WORKERS,
    "jvm/genshen-2-unpaced": f"{_TWO_WORKERS} -XX:-ShenandoahPacing",
    "jvm/zgc": "-XX:+UseZGC",
    "jvm/g1": f"-XX:+UseG1GC {_COMPACT}",
    "jvm/parallel": f"-XX:+UseParallelGC {_COMPACT}",
    "ours/none": "--mode none",
    "ours/rewind": "--mode none",
    "jvm/epsilon": f"-XX:+UseEpsilonGC {_COMPACT}",
}

TUNED = "ours/tuned"
REWIND = "ours/rewind"
GENSHENS = ("jvm/genshen", "jvm/genshen-2", "jvm/genshen-2-unpaced")
JVMS = (*GENSHENS, "jvm/zgc", "jvm/g1", "jvm/parallel")
PRESETS = (TUNED, "ours/genshen", "ours/jdk25")


class Measure(Enum):
    LOAD = auto()
    # These two time a collection of the loaded heap while the mutator waits.
    MARKING = auto()
    FULL_GC = auto()


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    collectors: tuple[str, ...]
    heap_mib: int = 1024
    workload: str = "cache"
    parameters: dict[str, int] = field(default_factory=dict)
    threads: int = 1
    rate: int = 0
    measure: Measure = Measure.LOAD
    # Fixed work in place of the duration, since a heap that is never collected fills.
    ops: int = 0
    # Multiplies the duration and the warm-up, for a heap whose cycles are long.
    stretch: float = 1


def _resized(name: str, heap_mib: int, live_percent: int, stretch: float = 1) -> Case:
    bytes_per_entry = 231
    entries = heap_mib * MIB * live_percent // 100 // bytes_per_entry
    title = f"cache in {heap_mib} MiB, {live_percent}% live"
    return Case(
        name, title, (TUNED, *GENSHENS), heap_mib, parameters={"entries": entries}, stretch=stretch
    )


CACHE = Case("cache", "cache in 1 GiB, closed loop", (*PRESETS, *JVMS))
NO_GC = Case("no-gc", "cache, never collected", ("ours/none", "jvm/epsilon"), 4096, ops=1_500_000)
LADDER = [
    Case(
        f"rate-{rate // 1000}k",
        f"cache in 1 GiB at {rate:,} ops/s",
        (*PRESETS, *JVMS) if rate == 40_000 else (TUNED, *JVMS),
        rate=rate,
    )
    for rate in (40_000, 80_000, 160_000, 320_000, 640_000)
]
TREES = Case("trees", "trees in 512 MiB", (TUNED, *JVMS, REWIND), 512, "trees")
ALLOCATION = Case(
    "allocation",
    "1,000 small objects an op in 512 MiB",
    (TUNED, *JVMS, REWIND),
    512,
    parameters={"entries": 1, "batch": 0, "temporaries": 1000},
)
# Pacing plays no part while the mutator waits.
MARKING = Case(
    "marking",
    "marking cache with one worker",
    (TUNED, *GENSHENS[:2]),
    parameters={"entries": 2_250_000},
    measure=Measure.MARKING,
)
FULL_GC = replace(MARKING, name="full-gc", title="a full GC of cache", measure=Measure.FULL_GC)
LARGE = _resized("heap-8g", 8192, 48, stretch=3)
OTHER_SIZES = [
    _resized("heap-128m", 128, 48),
    _resized("live-20", 1024, 20),
    _resized("live-65", 1024, 65),
    Case("threads-2", "cache in 1 GiB, 2 threads", (TUNED, *GENSHENS), threads=2),
    Case("threads-16", "cache in 1 GiB, 16 threads", (TUNED, *GENSHENS), threads=16),
    LARGE,
]
TENTH_OF_LARGE = replace(_resized("heap-819m", 819, 48), collectors=(TUNED,))

CASES = [CACHE, NO_GC, *LADDER, TREES, ALLOCATION, MARKING, FULL_GC, TENTH_OF_LARGE, *OTHER_SIZES]
