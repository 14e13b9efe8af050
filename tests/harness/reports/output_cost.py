#!/usr/bin/env python3
"""Measures what writing every output costs a closed-loop run. Needs an idle machine.

usage: output_cost.py EVACLAB PAIRS [RUN OPTION...]
"""

import math
import re
import statistics
import subprocess
import sys
import tempfile

OUTPUTS = ["json", "html", "csv", "junit", "gc-log", "trace", "hlog", "region-log"]


def throughput(command: list[str]) -> float:
    summary = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    (rate,) = re.findall(r"^Requests .* at ([\d,.]+)/s", summary, re.M)
    return float(rate.replace(",", ""))


def main(program: str, pairs: str, *options: str) -> None:
    plain = [program, "run", "--rate", "0", *options]
    log_ratios = []
    with tempfile.TemporaryDirectory() as folder:
        logged = plain + [f"--{output}={folder}/{output}" for output in OUTPUTS]
        for pair in range(int(pairs)):
            # Taking turns to go first cancels a drift in the machine's speed.
            order = [plain, logged] if pair % 2 == 0 else [logged, plain]
            rates = {command is logged: throughput(command) for command in order}
            print(f"{rates[False]:g}/s plain, {rates[True]:g}/s with every output", flush=True)
            log_ratios.append(math.log(rates[True] / rates[False]))
    error = statistics.stdev(log_ratios) / math.sqrt(len(log_ratios))
    print(f"cost {-math.expm1(statistics.mean(log_ratios)):.1%}, standard error {error:.1%}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
