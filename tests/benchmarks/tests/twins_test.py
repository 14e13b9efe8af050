"""twins_test.py BUILD_FOLDER JAVA: the twins and the control compute what the workloads do."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

BUILD, JAVA = Path(sys.argv[1]), sys.argv[2]
BENCHMARKS = BUILD / "tests" / "benchmarks"


def result_of(*command):
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def ours(workload, parameters, *options, **load):
    arguments = [f"--param={name}={value}" for name, value in parameters.items()]
    arguments += [f"--{name}={value}" for name, value in load.items()]
    fixed = ["--threads=1", "--warmup=0s", "--json", "-", "--workload", workload]
    return result_of(BUILD / "evaclab", "run", *fixed, *arguments, *options)


def twin(workload, parameters, **load):
    arguments = [f"{name}={value}" for name, value in (parameters | load).items()]
    return result_of(JAVA, "-Xmx128m", "-jar", BENCHMARKS / "twins.jar", workload, *arguments)


CACHE = {"entries": 5000, "batch": 7, "replace": 0.3, "temporaries": 11}
ALLOCATION = {"entries": 1, "batch": 0, "temporaries": 1000}
TREES = {"long-lived-depth": 10, "max-depth": 4}


class Twins(unittest.TestCase):
    def test_a_twin_has_its_workloads_checksum(self):
        for workload, parameters, ops in ("cache", CACHE, 3000), ("trees", TREES, 2):
            for seed in 1, 2:
                with self.subTest(workload=workload, seed=seed):
                    load = {"ops": ops, "seed": seed, "rate": 0}
                    expected = ours(workload, parameters, heap="32m", **load)
                    self.assertEqual(
                        twin(workload, parameters, **load)["checksum"], expected["checksum"]
                    )

    def test_an_open_loop_charges_a_backlog_to_latency(self):
        # Far more than can be served. The oldest request that is missed was due at the start.
        metrics = twin("trees", TREES, rate=100_000, duration=0.3)["metrics"]
        self.assertLess(metrics["ops.count"], 3000)
        self.assertGreater(metrics["latency.p99.9"], 0.25)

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
