"""Measures the tuned preset against evaclab's other policies, and prints a Markdown table."""

import argparse
import shlex
import sys

import heap
import tenuring
from program import Program

TABLES = {"tenuring": tenuring, "heap": heap}


def main() -> int:
    parser = argparse.ArgumentParser("ci/benchmark-tuned", description=__doc__)
    add = parser.add_argument
    add("table", choices=TABLES)
    add("loads", nargs="*", metavar="LOAD", help="rows of the table; all by default")
    add("--program", required=True, help=argparse.SUPPRESS)
    add("--runs", type=int, default=3, help="seeds for each figure (%(default)s)")
    add("--options", default="", help="more options for evaclab, as in --options='--heap 64m'")
    arguments = parser.parse_intermixed_args()
    table = TABLES[arguments.table]
    for load in arguments.loads:
        if load not in table.LOADS:
            parser.error(f"'{load}' is none of {', '.join(table.LOADS)}")
    if arguments.runs < 1:
        parser.error("--runs must be positive")

    program = Program(arguments.program, shlex.split(arguments.options))
    print(f"| {' | '.join(table.HEADINGS)} |\n{'|---' * len(table.HEADINGS)}|", flush=True)
    try:
        for load in arguments.loads or table.LOADS:
            print(f"| {' | '.join(table.row(program, load, arguments.runs))} |", flush=True)
    except RuntimeError as error:
        print(f"ci/benchmark-tuned: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
