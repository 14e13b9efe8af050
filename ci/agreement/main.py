"""Compares the calibrated simulator with a JVM, and prints the tables of docs/fidelity.md.

It needs an otherwise idle machine, for about 45 minutes. Exits 1 if a target is missed on the loads
that were set aside.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from engines import Engine, calibrated, simulator
from grid import BASELINE, LOADS, SETTINGS, Load
from judging import CRITICAL_T, FIGURES, Figure, agrees, direction, error, is_significant

# By load and setting, the metrics of each run.
Runs = dict[tuple[Load, str], list[dict[str, float]]]

AGREEING_CELLS = 0.8
SAME_DIRECTION = 0.9
RATE_TOLERANCE = 0.2


def measure(engine: Engine, loads: list[Load], rounds: int, jobs: int) -> Runs:
    """Round by round, so that a drifting machine favours no setting."""
    cells = [(load, setting) for load in loads for setting in SETTINGS]
    plan = [(cell, seed) for seed in range(1, rounds + 1) for cell in cells]
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(lambda p: engine.metrics(p[0][0], SETTINGS[p[0][1]], p[1]), plan))
    return {cell: results[index :: len(cells)] for index, cell in enumerate(cells)}


def values(runs: Runs, load: Load, setting: str, figure: Figure) -> list[float]:
    return [sum(run[metric] for metric in figure.metrics) for run in runs[load, setting]]


def print_cells(loads: list[Load], jvm: Runs, simulated: Runs) -> bool:
    print("\n| Load | Setting |", *(f"{f.name}: JVM | simulated |" for f in FIGURES), "Agrees |")
    print("|---" * (3 + 2 * len(FIGURES)) + "|")
    agreeing = 0
    for load in loads:
        for setting in SETTINGS:
            row, holds = [load.name, setting], True
            for figure in FIGURES:
                real, ours = (values(runs, load, setting, figure) for runs in (jvm, simulated))
                row += [f"{mean(real):.3g} ({min(real):.3g} to {max(real):.3g})", f"{mean(ours):.3g}"]
                if figure.tolerance is not None:
                    row[-1] += f" ({error(real, ours):+.0%})"
                    holds &= agrees(real, ours, figure.tolerance)
            agreeing += holds
            print(f"| {' | '.join(row)} | {'yes' if holds else 'no'} |")
    cells = len(loads) * len(SETTINGS)
    print(f"\n{agreeing} of {cells} cells agree.")
    return agreeing >= AGREEING_CELLS * cells


def print_effects(loads: list[Load], jvm: Runs, simulated: Runs) -> bool:
    significant = same = opposite = 0
    for load in loads:
        for setting in SETTINGS:
            for figure in FIGURES:
                real, ours = (
                    (values(runs, load, BASELINE, figure), values(runs, load, setting, figure))
                    for runs in (jvm, simulated)
                )
                if not is_significant(*real):
                    continue
                significant += 1
                if direction(*real) == direction(*ours):
                    same += 1
                    continue
                opposite += is_significant(*ours)
                changes = [f"{mean(before):.3g} to {mean(after):.3g}" for before, after in (real, ours)]
                print(f"- {load.name}, {setting}, {figure.name}: JVM {changes[0]}, simulated {changes[1]}")
    print(
        f"Of {significant} significant effects on the JVM, {same} have the same direction, "
        f"and {opposite} are significantly opposite."
    )
    return same >= SAME_DIRECTION * significant and opposite == 0


def print_rates(loads: list[Load], jvm: Engine, simulated: Engine) -> bool:
    print("\n| Load | Highest rate: JVM | simulated |\n|---|---|---|")
    errors = []
    for load in loads:
        real, ours = jvm.highest_rate(load), simulated.highest_rate(load)
        errors.append(error([real], [ours]))
        print(f"| {load.name} | {real:,.0f} | {ours:,.0f} ({errors[-1]:+.0%}) |", flush=True)
    return all(abs(each) <= RATE_TOLERANCE for each in errors)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ci/fidelity", description=__doc__)
    parser.add_argument("--java", required=True, help="JDK 25.0.2's java")
    parser.add_argument("--program", required=True, help="the path of evaclab")
    parser.add_argument("--costs", help="a cost table or file; by default one is calibrated")
    parser.add_argument("--runs", type=int, choices=CRITICAL_T, default=3, help="of each cell")
    parser.add_argument("--no-rates", action="store_true", help="leave out the searches")
    parser.add_argument(
        "--out", type=Path, default=Path("build-fidelity"), help="keeps the results, and resumes"
    )
    parser.add_argument("loads", nargs="*", metavar="LOAD", help="all by default")
    arguments = parser.parse_args()
    known = [load.name for load in LOADS]
    for name in set(arguments.loads) - set(known):
        parser.error(f"'{name}' is none of {', '.join(known)}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    costs = arguments.costs or calibrated(arguments.program, arguments.java, arguments.out)
    real = Engine(arguments.program, ["--java", arguments.java], arguments.out / "jvm")
    ours = simulator(arguments.program, costs, arguments.out)
    met = True
    for set_aside, title in ((False, "Used in development"), (True, "Set aside")):
        loads = [load for load in LOADS if load.set_aside == set_aside]
        loads = [load for load in loads if load.name in (arguments.loads or [load.name])]
        if not loads:
            continue
        jvm, simulated = measure(real, loads, arguments.runs, 1), measure(ours, loads, arguments.runs, 2)
        print(f"\n## {title}")
        verdicts = [print_cells(loads, jvm, simulated), print_effects(loads, jvm, simulated)]
        if not arguments.no_rates:
            verdicts.append(print_rates(loads, real, ours))
        met &= all(verdicts) or not set_aside
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
