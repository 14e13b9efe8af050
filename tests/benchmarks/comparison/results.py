"""The file of results: a line of JSON for each run, written as the run ends."""

import json
import math
import statistics
from dataclasses import asdict, dataclass
from pathlib import Path

from plan import LADDER, LATENCY_GOAL_SECONDS, Case


@dataclass(frozen=True)
class Run:
    case: str
    collector: str
    # Runs belong together if both of these agree.
    command: str
    program: str
    started: str
    # Under the names of evaclab's metrics; empty if the run failed.
    metrics: dict[str, float]
    failure: str = ""


class Results:
    def __init__(self, file: Path) -> None:
        self._file = file
        lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
        self._runs = [Run(**json.loads(line)) for line in lines]

    def add(self, run: Run) -> None:
        self._runs.append(run)
        with self._file.open("a", encoding="utf-8") as file:
            print(json.dumps(asdict(run)), file=file)

    def latest(self, case: Case, collector: str) -> list[Run]:
        """The runs of a table's row: the newest, and all that had its command and program."""
        runs = [run for run in self._runs if (run.case, run.collector) == (case.name, collector)]
        return [r for r in runs if (r.command, r.program) == (runs[-1].command, runs[-1].program)]

    def count(self, case: Case, collector: str, command: str, program: str) -> int:
        """How many of the row's runs need not be made again."""
        runs = self.latest(case, collector)
        return sum((run.command, run.program) == (command, program) for run in runs)

    def values(self, case: Case, collector: str, metric: str) -> list[float]:
        runs = self.latest(case, collector)
        return [run.metrics[metric] for run in runs if metric in run.metrics]

    def median(self, case: Case, collector: str, metric: str) -> float:
        """NaN unless every run of the row measured it, so that a failure never flatters."""
        values = self.values(case, collector, metric)
        complete = values and len(values) == len(self.latest(case, collector))
        return statistics.median(values) if complete else math.nan

    def holds_latency_goal(self, case: Case, collector: str) -> bool:
        return self.median(case, collector, "latency.p99.9") <= LATENCY_GOAL_SECONDS

    def is_beyond_reach(self, case: Case, collector: str) -> bool:
        """Whether the collector has missed the latency goal at a lower rate than the case's."""
        lower = [rung for rung in LADDER if rung.rate < case.rate and self.latest(rung, collector)]
        return bool(lower) and not self.holds_latency_goal(lower[-1], collector)
