"""Runs self-checking workloads on tiny verified heaps, one random configuration for each seed.

Exits 1 on the first run that does not end well, or if exploration
never reached a rare path.
"""

import argparse
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from trials import arguments_of

# Far beyond any healthy run, even on a busy machine.
LONGEST_RUN_SECONDS = 180
SECONDS_IN = {"s": 1, "m": 60, "h": 3600}


@dataclass
class Trial:
    seed: int
    command: list[str]
    finding: str | None
    rare_paths: dict[str, int]


def try_seed(program: str, seed: int, real_threads: bool) -> Trial:
    command = [program, *arguments_of(seed, real_threads)]
    try:
        ran = subprocess.run(
            [*command, "--json", "-"], capture_output=True, text=True, timeout=LONGEST_RUN_SECONDS
        )
    except subprocess.TimeoutExpired:
        return Trial(seed, command, f"no result after {LONGEST_RUN_SECONDS} s", {})
    try:
        result = json.loads(ran.stdout)
    except json.JSONDecodeError:
        return Trial(seed, command, f"status {ran.returncode}: {ran.stderr.strip()}", {})
    finding = f"{result['outcome']}: {result.get('message')}" if ran.returncode != 0 else None
    # The result spells out what was drawn, so its command outlives a change to the option table.
    words = shlex.split(result["command"])
    command = [program, *words[words.index("run") :]]
    return Trial(seed, command, finding, result.get("rare-paths", {}))


def seeds_of(options: argparse.Namespace) -> Iterable[int]:
    if options.seeds is not None:
        return range(options.first_seed, options.first_seed + options.seeds)
    end = time.monotonic() + options.duration
    return itertools.takewhile(
        lambda _: time.monotonic() < end, itertools.count(options.first_seed)
    )


def run_trials(options: argparse.Namespace) -> Iterator[Trial]:
    """Takes a seed only when a job is free, so that the campaign can stop at any time."""
    seeds = iter(seeds_of(options))
    running: set[Future[Trial]] = set()
    with ThreadPoolExecutor(options.jobs) as pool:
        while True:
            for seed in itertools.islice(seeds, options.jobs - len(running)):
                running.add(pool.submit(try_seed, options.program, seed, options.real_threads))
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def seconds(text: str) -> int:
    if not re.fullmatch(r"\d+[smh]", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time such as 90s, 30m or 2h")
    return positive(text[:-1]) * SECONDS_IN[text[-1]]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ci/campaign", description=__doc__)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--duration", type=seconds, default="1m", help="time to spend (1m)")
    length.add_argument("--seeds", type=positive, help="a number of seeds instead of a time")
    parser.add_argument("--first-seed", type=positive, default=1, help="where to start (1)")
    parser.add_argument("--real-threads", action="store_true", help="instead of exploration")
    parser.add_argument("--keep-going", action="store_true", help="go on after a finding")
    parser.add_argument(
        "--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="runs at once (cores)"
    )
    parser.add_argument("--program", required=True, help="the evaclab to test (the release build)")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    seeds = findings = 0
    seeds_reaching: Counter[str] = Counter()
    for trial in run_trials(options):
        seeds += 1
        seeds_reaching.update({path: int(times > 0) for path, times in trial.rare_paths.items()})
        if trial.finding:
            findings += 1
            print(f"Seed {trial.seed} found {trial.finding}")
            print(f"Replay: {shlex.join(trial.command)}\n", flush=True)
            if not options.keep_going:
                return 1

    for path, count in seeds_reaching.items():
        print(f"{path:28}{count:8} seeds")
    print(f"{seeds} seeds, {findings} findings")
    unreached = [path for path, count in seeds_reaching.items() if count == 0]
    if unreached:
        print(f"Never reached: {', '.join(unreached)}")
    # Real threads take a rare path by chance, so only a repeatable campaign must reach them all.
    return 1 if findings or not seeds_reaching or (unreached and not options.real_threads) else 0


if __name__ == "__main__":
    sys.exit(main())
