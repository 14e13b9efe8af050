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

MAY_INCLUDE = {
    **{folder: HEAP_FOLDERS[: rank + 1] for rank, folder in enumerate(HEAP_FOLDERS)},
    "policies": ["policies", "heap/base", "heap/contract"],
    "mutators": ["mutators", "heap/base", "heap/platform/platform.hpp", "heap/api"],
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
            if ".." in header.parts or (root / line.file.parent / header).is_file():
                yield Finding(line, f"name {header} by its path from the root")
            elif is_ours and not any(map(header.is_relative_to, MAY_INCLUDE[layer])):
                allowed = ", ".join(MAY_INCLUDE[layer])
                yield Finding(line, f"{layer} must not include {header}; it sees {allowed}")


if __name__ == "__main__":
    run(check)
