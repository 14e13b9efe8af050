"""Reruns the scenarios of docs/studies.md and prints its tables, in Markdown.

Exits 1 if a command ends with another status than it should.
"""

import argparse
import json
import subprocess
import sys
import time
from statistics import mean

from catalogue import TABLES, Table
from columns import Column, Json

# An arm that differs from the baseline in one of these answers another question.
CIRCUMSTANCES = ("workload", "rate", "heap", "set-up-garbage")


def figures(runs: list[Json], columns: list[Column]) -> list[str]:
    texts = [f"{mean(map(column.read, runs)):.{column.decimals}f}" for column in columns]
    return [text.removesuffix(".0") for text in texts]


def verdict(comparison: Json, arm: Json) -> str:
    baseline = comparison["arms"][0]["values"]
    if any(arm["values"].get(name) != baseline.get(name) for name in CIRCUMSTANCES):
        return ""
    for entry in comparison["comparisons"]:
        if entry["primary"] and entry["arm"] == arm["label"]:
            return f"{entry['verdict']}, p = {entry['p']:.3f}"
    return "baseline"


def rows_of(table: Table, variant: str, document: Json) -> list[list[str]]:
    """The first row holds the titles."""
    titles = [column.title for column in table.columns]
    label = f"`{variant}`" if variant else "As it is"
    if table.command == "run":
        return [["Run", *titles], [label, *figures([document], table.columns)]]
    if table.command == "soak":
        return [["Soak", "Finding"], *([label, case["message"]] for case in document["cases"])]
    rows = [[*document["varied"], *titles, f"`{document['metric']}`"]]
    for arm in document["arms"]:
        values = [arm["values"][name] for name in document["varied"]]
        rows.append([*values, *figures(arm["runs"], table.columns), verdict(document, arm)])
    return rows


def rerun(program: str, table: Table) -> bool:
    heading = f"evaclab {table.command} {table.scenario} {table.variants[0]}"
    print(f"\n## {heading.strip()}\n", flush=True)
    start = time.monotonic()
    rows: list[list[str]] = []
    as_expected = True
    for variant in table.variants:
        command = [program, table.command, table.scenario, *variant.split(), "--json", "-"]
        ended = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        if ended.returncode != table.status:
            print(f"FAILED with status {ended.returncode}: {' '.join(command)}\n")
            as_expected = False
        if ended.returncode in (0, 1, table.status):
            titles, *body = rows_of(table, variant, json.loads(ended.stdout))
            rows = (rows or [titles, ["---"] * len(titles)]) + body
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print(f"\nTook {time.monotonic() - start:.0f} s.", flush=True)
    return as_expected


def main() -> int:
    parser = argparse.ArgumentParser(prog="ci/studies", description=__doc__)
    parser.add_argument("--program", required=True, help="a path, or a name on PATH")
    parser.add_argument("names", nargs="*", metavar="NAME", help="scenarios; all by default")
    arguments = parser.parse_args()
    known = [table.scenario for table in TABLES]
    for name in arguments.names:
        if name not in known:
            parser.error(f"'{name}' is none of {', '.join(dict.fromkeys(known))}")
    wanted = [table for table in TABLES if table.scenario in (arguments.names or known)]
    try:
        outcomes = [rerun(arguments.program, table) for table in wanted]
    except FileNotFoundError:
        parser.error(f"there is no program '{arguments.program}'")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
