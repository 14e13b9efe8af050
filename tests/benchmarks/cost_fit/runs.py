"""Runs the release build of evaclab and notes what each run cost."""

import json
import os
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build-release"


@dataclass
class Run:
    result: dict[str, Any]
    # Seconds of the whole process, on this machine.
    cpu: float

    def metric(self, name: str) -> float:
        return float(self.result["metrics"][name])


def build() -> None:
    subprocess.run(["cmake", "--build", BUILD, "--target", "evaclab"], check=True, stdout=2)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(arguments: str, cores: int, simulated: bool) -> Run:
    command = [str(BUILD / "evaclab"), "run", *arguments.split(), "--json", "-"]
    if simulated:
        command += ["--simulate", "--cores", str(cores)]
    else:
        allowed = sorted(os.sched_getaffinity(0))[:cores]
        command = ["taskset", "--cpu-list", ",".join(map(str, allowed)), *command]
    before = _children_cpu()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return Run(json.loads(output), _children_cpu() - before)
