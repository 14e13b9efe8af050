"""Runs evaclab and its Java twins in turn, and prints the comparison as Markdown.

Each result is saved as it comes. A run that the file already holds, by the same command and the
same build, is not made again: so an interrupted comparison resumes, and after a change to evaclab
only its side is run.
"""

import argparse
import os
import random
import shlex
import subprocess
import sys
import time
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from plan import CASES, COLLECTOR_OPTIONS, Case
from report import markdown
from results import Results, Run
from runners import NothingMeasured, Runner, Timing, output_of

SET_UP_ALLOWANCE_SECONDS = 180


def selection(known: Iterable[str], patterns: str) -> list[str]:
    chosen = []
    for pattern in map(str.strip, patterns.split(",")):
        names = [name for name in known if fnmatch(name, pattern) or name.startswith(pattern + "/")]
        if not names:
            raise argparse.ArgumentTypeError(f"'{pattern}' is none of {', '.join(known)}")
        chosen += names
    return chosen


def parse_arguments() -> argparse.Namespace:
    cases = [case.name for case in CASES]
    parser = argparse.ArgumentParser(
        "ci/benchmark",
        description=__doc__,
        epilog=f"Cases: {', '.join(cases)}. Collectors: {', '.join(COLLECTOR_OPTIONS)}. "
        "A LIST is names or patterns with commas between; ours and jvm each name a whole side.",
    )
    add = parser.add_argument
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    add("--jdk", type=Path, default=os.getenv("JAVA_HOME"), help="JDK 25's folder (JAVA_HOME)")
    add("--cases", metavar="LIST", default="*", type=lambda text: selection(cases, text))
    add("--collectors", metavar="LIST", default="*", type=lambda t: selection(COLLECTOR_OPTIONS, t))
    add("--duration", type=float, default=20, help="measured seconds of a run (%(default)s)")
    add("--warmup", type=float, default=10, help="seconds of load before that (%(default)s)")
    add("--repeats", type=int, default=3, help="runs for a row (%(default)s); 0 only prints")
    add("--results", type=Path, metavar="FILE", help="default: benchmark.jsonl in the build folder")
    add("--options", default="", help="more options for evaclab, as in --options='--gc-threads 2'")
    arguments = parser.parse_args()
    if not (arguments.duration > 0 and arguments.warmup >= 0 and arguments.repeats >= 0):
        parser.error("--duration must be positive, and --warmup and --repeats not negative")
    return arguments


def make_runner(side: str, arguments: argparse.Namespace) -> Runner:
    if side == "ours":
        return Runner(arguments.build, arguments.options)
    try:
        return Runner(arguments.build, java=(arguments.jdk or Path("/usr")) / "bin" / "java")
    except (OSError, ValueError) as error:
        raise ValueError(f"{error}; give --jdk a JDK 25, or use --collectors ours") from error


def why_it_failed(error: subprocess.CalledProcessError) -> str:
    if error.returncode == 3:
        return "out of memory"
    print(shlex.join(error.cmd), error.stderr, sep="\n", file=sys.stderr)
    return f"exit status {error.returncode}"


def measure(runner: Runner, case: Case, collector: str, timing: Timing) -> Run:
    command = runner.command(case, collector, timing)
    started = time.strftime("%Y-%m-%d %H:%M")
    metrics, failure = {}, ""
    try:
        timeout = timing.warmup + timing.duration + SET_UP_ALLOWANCE_SECONDS
        metrics = runner.metrics(case, output_of(command, timeout))
    except subprocess.CalledProcessError as error:
        failure = why_it_failed(error)
    except subprocess.TimeoutExpired:
        failure = "timed out"
    except NothingMeasured as error:
        failure = str(error)
    return Run(case.name, collector, shlex.join(command), runner.program, started, metrics, failure)


def run_round(number: int, arguments: argparse.Namespace, results: Results) -> None:
    cases = [case for case in CASES if case.name in arguments.cases]
    sides = {name.split("/")[0] for name in arguments.collectors}
    runners = {side: make_runner(side, arguments) for side in sides}
    for case in cases:
        timing = Timing(arguments.warmup, arguments.duration).of(case)
        collectors = [name for name in case.collectors if name in arguments.collectors]
        random.shuffle(collectors)
        for collector in collectors:
            runner = runners[collector.split("/")[0]]
            command = shlex.join(runner.command(case, collector, timing))
            if results.count(case, collector, command, runner.program) >= number:
                continue
            if len(cases) > 1 and results.is_beyond_reach(case, collector):
                continue
            began = time.monotonic()
            run = measure(runner, case, collector, timing)
            results.add(run)
            took = f"{time.monotonic() - began:.0f} s"
            print(f"round {number}: {case.name} {collector} {took} {run.failure}", file=sys.stderr)


def main() -> int:
    arguments = parse_arguments()
    status = 0
    try:
        results = Results(arguments.results or arguments.build / "benchmark.jsonl")
        for number in range(1, arguments.repeats + 1):
            run_round(number, arguments, results)
    except KeyboardInterrupt:
        status = 130
    except (OSError, ValueError) as error:
        print(f"ci/benchmark: {error}", file=sys.stderr)
        return 2
    print(markdown(results))
    return status


if __name__ == "__main__":
    sys.exit(main())
