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

# The same for the harness, where a folder does not see those inside it unless they come first.
HARNESS_FOLDERS = [
    PurePosixPath("harness", name)
    for name in """
        support statistics model model/json
        config/plugins config/jvm config config/pasted
        reports/text reports/tables reports/html reports/logs reports
        engines/scale engines/measure engines/timeline engines/advice engines/guard engines/driver
        engines/gc_log engines/jvm engines
        experiments/store experiments/plan experiments/compare experiments/search experiments/soak
        experiments/fit experiments/calibrate experiments cli .
    """.split()
]
JSON_FOLDER = PurePosixPath("harness/model/json")
# All that others may see of that folder. It names no JSON type.
JSON_INTERFACE = JSON_FOLDER / "documents.hpp"

WORKLOADS_SEE = ["mutators", "heap/base", "heap/platform/platform.hpp", "heap/api"]
# A project of its own, which names its own headers as its users would.
EXAMPLE = "mutators/example"

# The first entry that holds a file applies.
MAY_INCLUDE = {
    **{folder: HEAP_FOLDERS[: rank + 1] for rank, folder in enumerate(HEAP_FOLDERS)},
    "policies": ["policies", "heap/base", "heap/contract"],
    "mutators/plugin.hpp": [*WORKLOADS_SEE, "policies"],
    EXAMPLE: ["mutators/plugin.hpp", "mutators/containers", "policies/testing.hpp"],
    "mutators": WORKLOADS_SEE,
    "harness": list(LAYERS),
}

_INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')


def problem_in_harness(file: PurePosixPath, header: PurePosixPath) -> str | None:
    shows_json = header.parts[0] == "nlohmann" or (
        header.parent == JSON_FOLDER and header != JSON_INTERFACE
    )
    if shows_json and (file.parent != JSON_FOLDER or file == JSON_INTERFACE):
        return f"JSON stays in {JSON_FOLDER}; use the model's structs and {JSON_INTERFACE}"
    allowed = HARNESS_FOLDERS[: HARNESS_FOLDERS.index(file.parent) + 1]
    if header.parts[0] == "harness" and header.parent not in allowed:
        return f"{file.parent} must not include {header}, which is not below it"
    return None


def check(root: Path) -> Iterator[Finding]:
    for line in lines_under(root, LAYERS):
        layer = next(filter(line.file.is_relative_to, MAY_INCLUDE), None)
        if layer is None or (layer == "harness" and line.file.parent not in HARNESS_FOLDERS):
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
            elif layer == "harness" and (problem := problem_in_harness(line.file, header)):
                yield Finding(line, problem)


if __name__ == "__main__":
    run(check)
