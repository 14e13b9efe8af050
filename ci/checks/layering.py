"""Checks that every include points the way that docs/architecture.md allows."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from sources import LAYERS, Finding, lines_under, run

# Each may include itself and those before it.
HEAP_FOLDERS = [
    f"heap/{name}"
    for name in "base platform contract object space threads phases verify cycle api".split()
]

WORKLOADS_SEE = ["mutators", "heap/base", "heap/platform/platform.hpp", "heap/api"]
# A project of its own, which names its own headers as its users would.
EXAMPLE = "mutators/example"

# The first entry that holds a file applies.
MAY_INCLUDE = {
    **{folder: HEAP_FOLDERS[: rank + 1] for rank, folder in enumerate(HEAP_FOLDERS)},
    "policies": ["policies", "heap/base", "heap/contract"],
    "mutators/plugin.hpp": [*WORKLOADS_SEE, "policies"],
    EXAMPLE: ["mutators/plugin.hpp", "policies/testing.hpp"],
    "mutators": WORKLOADS_SEE,
    "harness": list(LAYERS),
}

_INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')


def check(root: Path) -> Iterator[Finding]:
    for line in lines_under(root, LAYERS):
        layer = next(filter(line.file.is_relative_to, MAY_INCLUDE), None)
        if layer is None:
            if line.number == 1:
                yield Finding(line, "its folder has no place in ci/checks/layering.py")
        elif include := _INCLUDE.match(line.code):
            header = PurePosixPath(include[1])
            is_ours = header.parts[0] in (*LAYERS, "tests")
            is_beside = layer != EXAMPLE and (root / line.file.parent / header).is_file()
            if ".." in header.parts or is_beside:
                yield Finding(line, f"name {header} by its path from the root")
            elif is_ours and not any(map(header.is_relative_to, MAY_INCLUDE[layer])):
                allowed = ", ".join(MAY_INCLUDE[layer])
                yield Finding(line, f"{layer} must not include {header}; it sees {allowed}")


if __name__ == "__main__":
    run(check)
