"""Reads and writes the simulator's cost table, in picoseconds by kind of work."""

import re

from runs import ROOT

_HEADER = ROOT / "heap/platform/simulated/cost_table.hpp"
_ENTRY = re.compile(r"^ *Ticks\((\d+)\), *// (\S+)\n", re.MULTILINE)
_VERSION = re.compile(r"(?<=kCostTableVersion = )\d+")


def read() -> dict[str, int]:
    return {kind: int(cost) for cost, kind in _ENTRY.findall(_HEADER.read_text())}


def write_next_version(costs: dict[str, int]) -> None:
    width = len(f"Ticks({max(costs.values())}),")
    text = _ENTRY.sub(
        lambda entry: f"    {f'Ticks({costs[entry[2]]}),':{width}}  // {entry[2]}\n",
        _HEADER.read_text(),
    )
    _HEADER.write_text(_VERSION.sub(lambda version: str(int(version[0]) + 1), text))
