"""Checks that the code which the simulator runs reaches the machine only through heap/platform."""

import re
from collections.abc import Iterator
from pathlib import Path

from sources import Finding, lines_under, run

SIMULATED = ("heap", "policies", "mutators", "harness/engines/driver")
SEAM = "heap/platform"

# What the simulator could neither schedule nor replay, and what takes its place.
FORBIDDEN = {
    "platform::Atomic": r"\bstd::atomic\w*|\b__(atomic|sync)_\w+",
    "platform::Mutex": r"\bstd::\w*mutex\b|\bstd::(call_once|once_flag)\b",
    "platform::Condition": r"\bstd::(condition_variable\w*|\w+_semaphore|latch|barrier)\b",
    "platform::Thread": r"\bstd::(j?thread|this_thread|async|future|promise)\b|\bpthread_\w+",
    "platform::now": r"\b(steady|system|high_resolution)_clock\b"
    r"|\b(clock_gettime|gettimeofday|__rdtscp?|std::time|std::clock)\b",
    "platform::sleep_until": r"\b(usleep|nanosleep|clock_nanosleep|sched_yield)\b",
    "platform::Executor": r"\b(tbb|oneapi)(::|/)|#\s*pragma\s+omp\b",
    "a member of the thread's own state": r"\b(thread_local|__thread)\b",
    "Random": r"\bstd::(random_device|\w+_distribution|shuffle|sample|s?rand)\b",
}
_FORBIDDEN = {instead: re.compile(pattern) for instead, pattern in FORBIDDEN.items()}


def check(root: Path) -> Iterator[Finding]:
    for line in lines_under(root, SIMULATED):
        if line.file.is_relative_to(SEAM):
            continue
        for instead, pattern in _FORBIDDEN.items():
            if found := pattern.search(line.code):
                yield Finding(line, f"{found[0]} bypasses the simulator; use {instead}")


if __name__ == "__main__":
    run(check)
