"""The GC CPU of the two tenuring rules against that of the best fixed age, in the simulator."""

import os
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from program import Program

COMMON = "run --simulate --preset tuned --heap 96m"
# What separates two of churn's young cycles at its default rate, in a heap of any size.
CHURN_CYCLE_MS = 750
# Each window holds several collections of old, or their number would decide the result.
LOADS = {
    "extremem": "--workload extremem --warmup 30s --duration 200s",
    "warehouse": "--workload warehouse --warmup 120s --duration 900s",
    "cache": "--workload cache --param live=40 --rate 40000 --warmup 5s --duration 20s",
    **{
        f"churn-{cycles}": f"--workload churn --param mid-lifetime={cycles * CHURN_CYCLE_MS}ms "
        "--warmup 40s --duration 150s"
        for cycles in (1, 2, 3, 4, 6, 8, 10)
    },
}
FIXED_AGES = (1, 2, 3, 4, 5, 6, 8, 15)
RULES = ("mortality", "cost")
GOAL = 1.05
HEADINGS = ["Load", "Best fixed age", "Its GC CPU, ms", "Worst age", "`mortality`", "`cost`", "Goal"]


def row(program: Program, load: str, runs: int) -> list[str]:
    arms = [f"--min-tenuring-age {age} --max-tenuring-age {age}" for age in FIXED_AGES]
    arms += [f"--tenuring {rule}" for rule in RULES]

    def gc_cpu(arm: str) -> float:
        commands = (f"{COMMON} {LOADS[load]} {arm} --seed {seed + 1}" for seed in range(runs))
        return float(mean(program(command)["metrics"]["gc.cpu"] for command in commands))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        *fixed, mortality, cost = pool.map(gc_cpu, arms)
    least = min(fixed)
    excesses = (f"{cpu / least - 1:+.1%}" for cpu in (max(fixed), mortality, cost))
    verdict = "met" if cost <= GOAL * least else "**missed**"
    return [load, str(FIXED_AGES[fixed.index(least)]), f"{least * 1e3:,.0f}", *excesses, verdict]
