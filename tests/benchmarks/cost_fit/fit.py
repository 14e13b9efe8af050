#!/usr/bin/env python3
"""Fits the simulator's cost table to this machine, rebuilds, and reports the model's error.

Needs a configured release preset and a quiet machine with two cores. Prints Markdown tables.
"""

import argparse

import calibration
import runs
import table
import validation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="keep the table; only report")
    options = parser.parse_args()
    runs.build()
    if not options.check:
        table.write_next_version(table.read() | calibration.fitted_costs())
        runs.build()
    validation.print_errors()
    validation.print_throughput_errors()
    validation.print_speed()


if __name__ == "__main__":
    main()
