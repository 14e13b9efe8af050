"""Runs evaclab on the JVM and in the simulator, and keeps each result in a file."""

import hashlib
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grid import WINDOW, Load

Json = dict[str, Any]

UNLOCK = "-XX:+UnlockExperimentalVMOptions"


@dataclass(frozen=True)
class Engine:
    program: str
    arguments: list[str]
    # A result that is there already is not measured again.
    folder: Path

    def result(self, command: str, load: Load, more: str) -> Json:
        words = [command, *f"{load.arguments} {WINDOW} {UNLOCK} {more}".split(), *self.arguments]
        digest = hashlib.sha256("\0".join(words).encode()).hexdigest()[:16]
        path = self.folder / f"{load.name}-{digest}.json"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            ended = subprocess.run(
                [self.program, *words, "--json", "-"], capture_output=True, text=True, check=False
            )
            if ended.returncode != 0:
                sys.exit(f"evaclab {' '.join(words)} ended with {ended.returncode}:\n{ended.stderr}")
            path.write_text(ended.stdout)
        document: Json = json.loads(path.read_text())
        return document

    def metrics(self, load: Load, flags: str, seed: int) -> dict[str, float]:
        found: dict[str, float] = self.result("run", load, f"{flags} --seed {seed}")["metrics"]
        return found

    def highest_rate(self, load: Load) -> float:
        limits = "--find rate --limit cycles.degenerated<=0 --limit cycles.full<=0"
        return float(self.result("search", load, limits)["found"])


def calibrated(program: str, java: str, folder: Path) -> str:
    path = folder / "costs.toml"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        command = [program, "calibrate", "--java", java]
        path.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return str(path)


def simulator(program: str, costs: str, folder: Path) -> Engine:
    """Its results are kept for this build and these costs alone."""
    inputs = [Path(program).resolve().with_name("evaclab-sim"), Path(costs)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs if path.exists()))
    cores = str(len(os.sched_getaffinity(0)))
    arguments = ["--simulate", "--preset", "jdk25", "--costs", costs, "--cores", cores]
    return Engine(program, arguments, folder / f"simulated-{digest.hexdigest()[:12]}")
