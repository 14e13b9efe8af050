"""When the simulator counts as agreeing with the JVM."""

from dataclasses import dataclass
from math import sqrt
from statistics import mean, variance

# Student's t for 5%, two-sided, by the runs on each side.
CRITICAL_T = {2: 4.303, 3: 2.776, 4: 2.447, 5: 2.306}
# As in evaclab's comparisons, a smaller change is no change.
MARGIN = 0.05


@dataclass(frozen=True)
class Figure:
    name: str
    # They are added up.
    metrics: tuple[str, ...]
    # None where only the direction of its changes is judged.
    tolerance: float | None


FIGURES = [
    Figure("cycles", tuple(f"cycles.{k}" for k in "young mixed old global full".split()), 0.15),
    Figure("GC CPU", ("gc.cpu",), 0.25),
    Figure("degenerated", ("cycles.degenerated",), None),
]


def error(jvm: list[float], simulated: list[float]) -> float:
    return mean(simulated) / mean(jvm) - 1


def agrees(jvm: list[float], simulated: list[float], tolerance: float) -> bool:
    return min(jvm) <= mean(simulated) <= max(jvm) or (
        abs(mean(simulated) - mean(jvm)) <= tolerance * mean(jvm)
    )


def direction(baseline: list[float], changed: list[float]) -> int:
    return (mean(changed) > mean(baseline)) - (mean(changed) < mean(baseline))


def is_significant(baseline: list[float], changed: list[float]) -> bool:
    difference = abs(mean(changed) - mean(baseline))
    standard_error = sqrt((variance(baseline) + variance(changed)) / len(baseline))
    return difference > max(CRITICAL_T[len(baseline)] * standard_error, MARGIN * mean(baseline))
