"""Turns a seed into the arguments of one hostile run: its load, its heap and its faults.

The program draws the collector's settings from the same seed, so a seed means the same run for as
long as the option table stays the same.
"""

import random
from collections.abc import Sequence
from typing import TypeVar

Value = TypeVar("Value")
Options = list[tuple[str, object]]

THREADS = [1, 2, 3, 4, 8]
# The highest probability of each fault. An allocation fault has a chance at each TLAB refill, and a
# copy fault at each object.
FAULTS = {
    "alloc-idle": 0.02,
    "alloc-roots": 0.2,
    "alloc-mark": 0.1,
    "alloc-evacuation": 0.2,
    "alloc-update-refs": 0.2,
    "young-copy": 0.02,
    "old-copy": 0.02,
    "promotion": 0.3,
    "stalled-worker": 0.1,
    "slow-safepoint": 0.2,
}
# Under most drawn settings a trial is too short for many cycles to meet the mutators.
BACK_TO_BACK: Options = [("heuristic", "aggressive")]


class Dice:
    """Uses only `random()`, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def pick(self, values: Sequence[Value]) -> Value:
        return values[int(self._random.random() * len(values))]

    def some_of(self, choices: dict[str, Sequence[object]], each: float) -> Options:
        return [(name, self.pick(values)) for name, values in choices.items() if self.chance(each)]


def _shadow(dice: Dice) -> Options:
    region_kib, regions = dice.pick([(4, 64), (4, 96), (4, 128), (8, 48), (8, 64), (16, 48)])
    heap_kib = region_kib * regions
    garbage = dice.pick([32, 64, 256, 512])
    parameters: Options = [
        ("live", dice.pick([5, 10, 20, 30, 40])),
        ("garbage-size", garbage),
        *dice.some_of(
            {
                "focus": ["walk", "peek", "grow", "move", "cas", "copy", "write", "count"],
                "visitors": [0, 0.2],
                "collections": [0.003, 0.02],
                "large-size": [f"{region_kib // 2}k", f"{region_kib * 5}k"],
                "large-share": [0, 0.05],
            },
            each=0.3,
        ),
    ]
    # An op is 32 steps. This many fill the heap about six times.
    ops = 6 * heap_kib * 1024 // (32 * (garbage + 32))
    return [
        *_workload("shadow", ops, parameters),
        ("threads", dice.pick(THREADS)),
        *_heap(dice, heap_kib, region_kib),
    ]


def _fragments(dice: Dice) -> Options:
    """Humongous arrays that leave no gap for the next one. More threads might not fit at all."""
    parameters: Options = [
        ("pattern", "random"),
        ("items", dice.pick(["data", "references"])),
        ("slots", 32),
        ("max-size", "32k"),
        ("live", 45),
        ("batch", 1),
    ]
    return [
        *_workload("stress", 300, parameters),
        ("threads", dice.pick([1, 2])),
        *_heap(dice, heap_kib=256, region_kib=4),
    ]


def _long_old_marking(dice: Dice) -> Options:
    """A graph whose marking takes several steps, between which young cycles interrupt it."""
    return [
        *_workload("shadow", 400, [("live", 40), ("large-share", 0)]),
        ("threads", dice.pick(THREADS)),
        ("heap", "2m"),
        ("region-size", "8k"),
        *BACK_TO_BACK,
        *_early_tenuring(dice),
    ]


def _workload(name: str, ops: int, parameters: Options) -> Options:
    settings: Options = [("param", f"{key}={value}") for key, value in parameters]
    return [("workload", name), ("ops", ops), *settings]


def _early_tenuring(dice: Dice) -> Options:
    """Few objects would otherwise reach old within a trial."""
    return [("max-tenuring-age", dice.pick([1, 1, 2]))]


def _heap(dice: Dice, heap_kib: int, region_kib: int) -> Options:
    return [
        ("heap", f"{heap_kib}k"),
        ("region-size", f"{region_kib}k"),
        *(BACK_TO_BACK if dice.chance(0.3) else []),
        *(_early_tenuring(dice) if dice.chance(0.5) else []),
    ]


def _faults(dice: Dice) -> Options:
    rates: dict[str, Sequence[object]] = {name: [most, most / 10] for name, most in FAULTS.items()}
    chosen = dice.some_of(rates, each=dice.pick([0, 0.15, 0.4, 1]))
    return [("fault", f"{name}={rate:g}") for name, rate in chosen]


def arguments_of(seed: int, real_threads: bool) -> list[str]:
    dice = Dice(seed)
    options: Options = [
        ("seed", seed),
        ("draw", "on"),
        ("rate", 0),
        ("warmup", "0s"),
        *dice.pick(17 * [_shadow] + 2 * [_fragments] + [_long_old_marking])(dice),
        *_faults(dice),
    ]
    arguments = ["run", "--verify"]
    if not real_threads:
        arguments.append("--explore")
        options.append(("cores", dice.pick([1, 2, 4, 16])))
    return arguments + [word for name, value in options for word in (f"--{name}", str(value))]
