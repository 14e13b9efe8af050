"""control_test.py BUILD_FOLDER: the rewinding control computes what the workloads do."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

BUILD = Path(sys.argv[1])
BENCHMARKS = BUILD / "tests" / "benchmarks"


def result_of(*command):
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def ours(workload, parameters, *options, **load):
    arguments = [f"--param={name}={value}" for name, value in parameters.items()]
    arguments += [f"--{name}={value}" for name, value in load.items()]
    fixed = ["--threads=1", "--warmup=0s", "--json", "-", "--workload", workload]
    return result_of(BUILD / "evaclab", "run", *fixed, *arguments, *options)


ALLOCATION = {"entries": 1, "batch": 0, "temporaries": 1000}
TREES = {"long-lived-depth": 10, "max-depth": 4}


class Control(unittest.TestCase):
    def test_the_control_computes_the_same_without_a_collection(self):
        plugin = ["--mode=none", "--plugin", BENCHMARKS / "rewind.so"]
        for workload, parameters, ops in ("cache", ALLOCATION, 10_000), ("trees", TREES, 6):
            with self.subTest(workload=workload):
                load = {"ops": ops, "rate": 0, "heap": "80m"}
                collected = ours(workload, parameters, **load)
                control = ours(f"{workload}-rewinding", parameters, *plugin, **load)
                self.assertGreater(collected["metrics"]["bytes.allocated"], 160 << 20)
                self.assertEqual(control["checksum"], collected["checksum"])


unittest.main(argv=sys.argv[:1])
