"""tidy.py BUILD_FOLDER [TEXT]: runs clang-tidy on every source once.

The build compiles a folder as one unit, and many folders once for each platform. With TEXT, only
units that hold a source with that text in its path are checked.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from sources import LAYERS

ROOT = Path(__file__).resolve().parents[2]
# The commands are GCC's.
CLANG_OPTIONS = ("-Wno-unknown-warning-option", "-Wno-error")


class Unit(NamedTuple):
    """An entry of compile_commands.json, and the sources that it compiles."""

    entry: dict[str, str]
    sources: frozenset[Path]


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        file = Path(entry["file"])
        if file.parent.name == "Unity":
            names = re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE)
        else:
            names = [str(file)]
        sources = (Path(name).resolve() for name in names)
        units.append(Unit(entry, frozenset(s for s in sources if not s.is_relative_to(build))))
    return units


def each_source_once(units: Iterable[Unit]) -> list[Unit]:
    """Prefers the real platform's units, and returns the largest first."""
    chosen = []
    covered: set[Path] = set()
    for unit in sorted(units, key=lambda unit: "-DEVACLAB_SIMULATED" in unit.entry["command"]):
        if not unit.sources <= covered:
            chosen.append(unit)
            covered |= unit.sources
    return sorted(chosen, key=lambda unit: -sum(file.stat().st_size for file in unit.sources))


def unbuilt_sources(root: Path, units: Iterable[Unit]) -> list[Path]:
    present = {file for folder in (*LAYERS, "tests") for file in (root / folder).rglob("*.cpp")}
    return sorted(present.difference(*(unit.sources for unit in units)))


def is_tidy(unit: Unit) -> bool:
    # A database of its own, since clang-tidy would run every command that it finds for the file.
    with tempfile.TemporaryDirectory() as database:
        Path(database, "compile_commands.json").write_text(json.dumps([unit.entry]))
        command = ["clang-tidy-19", "-p", database, "--quiet", f"--config-file={ROOT}/.clang-tidy"]
        command += [f"--extra-arg={option}" for option in CLANG_OPTIONS]
        tidy = subprocess.run([*command, unit.entry["file"]], capture_output=True, text=True)
    if tidy.returncode != 0:
        print(tidy.stdout + tidy.stderr, flush=True)
    return tidy.returncode == 0


def main(build: str, text: str = "") -> int:
    units = each_source_once(read_units(Path(build).resolve()))
    unbuilt = unbuilt_sources(ROOT, units)
    for file in unbuilt:
        print(f"{file}: no target builds this source")
    units = [unit for unit in units if any(text in str(file) for file in unit.sources)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(is_tidy, units))
    print(f"clang-tidy: {sum(verdicts)} of {len(units)} units are clean")
    return 0 if units and all(verdicts) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
