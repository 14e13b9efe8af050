"""Runs evaclab and reads its JSON."""

import json
import subprocess
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Program:
    path: str
    # Given last, so that they win.
    more_options: list[str]

    def __call__(self, arguments: str) -> Json:
        command = [self.path, *arguments.split(), *self.more_options, "--json", "-"]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
        # A search that finds nothing ends with 1, and that is a result too.
        if ended.returncode not in (0, 1):
            raise RuntimeError(f"{' '.join(command)} ended with {ended.returncode}: {ended.stderr}")
        return dict(json.loads(ended.stdout))
