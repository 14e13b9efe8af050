"""The static checks of ci/checks, on small trees."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKS = Path(__file__).resolve().parents[2] / "ci" / "checks"
sys.path.insert(0, str(CHECKS))

import tidy


def write_tree(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def findings(check, files):
    with tempfile.TemporaryDirectory() as root:
        write_tree(Path(root), files)
        run = subprocess.run(
            [sys.executable, "-B", CHECKS / f"{check}.py", root], capture_output=True, text=True
        )
    assert (run.returncode, run.stderr) == (1 if run.stdout else 0, ""), run
    return run.stdout.splitlines()


class Layering(unittest.TestCase):
    def test_allows_includes_that_point_down(self):
        tree = {
            "heap/cycle/a.cpp": '#include <vector>\n#include "heap/phases/mark.hpp"',
            "heap/platform/real/a.cpp": '#include "heap/platform/platform.hpp"',
            "policies/a.cpp": '#include "heap/contract/plans.hpp"\n// #include "heap/api/heap.hpp"',
            "mutators/cache/a.cpp": '#include "heap/api/mutator.hpp"',
            "harness/config/a.cpp": '#include "policies/presets.hpp"',
            "harness/cli/a.cpp": '#include "harness/model/json/documents.hpp"',
            "harness/model/json/a.cpp": "#include <nlohmann/json.hpp>",
        }
        self.assertEqual(findings("layering", tree), [])

    def test_names_each_include_that_points_elsewhere(self):
        bad = {
            "heap/space/a.hpp": '"heap/cycle/controller.hpp"',
            "heap/base/a.hpp": "<heap/platform/platform.hpp>",
            "heap/api/a.hpp": '"policies/presets.hpp"',
            "heap/object/a.hpp": '"heap/object/../api/heap.hpp"',
            "heap/verify/a.hpp": '"a.hpp"',
            "policies/a.cpp": '"heap/space/region.hpp"',
            "mutators/c.cpp": '"policies/registry.hpp"',
            "mutators/a.cpp": '"heap/threads/fast_state.hpp"',
            "mutators/b.cpp": '"heap/platform/real/platform.hpp"',
            "harness/model/a.cpp": '"harness/model/json/documents.hpp"',
            "harness/engines/a.cpp": '"harness/experiments/store/runner.hpp"',
            "harness/reports/a.cpp": "<nlohmann/json.hpp>",
            "harness/cli/a.cpp": '"harness/model/json/mapping.hpp"',
            "harness/model/json/documents.hpp": "<nlohmann/json_fwd.hpp>",
            "harness/a.cpp": '"tests/support/run.hpp"',
        }
        tree = {file: f"/* one\ntwo */\n#include {header}\n" for file, header in bad.items()}
        places = [line.split(": ")[0] for line in findings("layering", tree)]
        self.assertCountEqual(places, [f"{file}:3" for file in bad])

    def test_refuses_a_heap_folder_without_a_rank(self):
        [finding] = findings("layering", {"heap/novel/a.cpp": "int a;\nint b;\n"})
        self.assertIn("no place", finding)


class Seam(unittest.TestCase):
    RAW = [
        "std::atomic<int> a;",
        "std::atomic_ref(a).load();",
        "__atomic_load_n(&a, 0);",
        "std::shared_mutex a;",
        "std::condition_variable a;",
        "std::jthread a;",
        "std::this_thread::yield();",
        "pthread_self();",
        "auto a = std::chrono::steady_clock::now();",
        "#include <tbb/task_arena.h>",
        "thread_local int a;",
        "std::uniform_int_distribution<int> a;",
        "int a = 1'000; std::mutex b; int c = 2'000;",
        """char a = '"'; std::mutex b; char c = '"';""",
    ]

    def test_names_every_raw_use_in_simulated_code(self):
        for file in "heap/cycle/a.cpp", "mutators/a.hpp", "policies/a.cpp", "harness/engines/driver/a.cpp":
            places = [line.split(": ")[0] for line in findings("seam", {file: "\n".join(self.RAW)})]
            self.assertEqual(places, [f"{file}:{n + 1}" for n in range(len(self.RAW))])

    def test_leaves_the_seam_the_harness_and_prose_alone(self):
        tree = {
            "heap/platform/real/a.cpp": "\n".join(self.RAW),
            "harness/experiments/soak/a.cpp": "\n".join(self.RAW),
            "heap/cycle/a.cpp": '// std::mutex\nf("std::thread", std::memory_order_relaxed);',
        }
        self.assertEqual(findings("seam", tree), [])


class TidyUnits(unittest.TestCase):
    def test_takes_each_source_once_and_notices_one_that_is_never_built(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        write_tree(root, {f"heap/{name}.cpp": "" for name in ("both", "fibers", "forgotten")})
        units = {
            "build/simulated/Unity/heap.cxx": ("both", "-DEVACLAB_SIMULATED"),
            "build/simulated/Unity/fibers.cxx": ("fibers", "-DEVACLAB_SIMULATED"),
            "build/real/Unity/heap.cxx": ("both", ""),
        }
        entries = []
        for unit, (source, flags) in units.items():
            write_tree(root, {unit: f'#include "{root}/heap/{source}.cpp"\n'})
            entries.append({"file": str(root / unit), "command": f"c++ {flags}"})
        write_tree(root, {"build/compile_commands.json": json.dumps(entries)})

        chosen = tidy.each_source_once(tidy.read_units(root / "build"))

        self.assertCountEqual([unit.entry for unit in chosen], entries[1:])
        self.assertEqual(tidy.unbuilt_sources(root, chosen), [root / "heap/forgotten.cpp"])


unittest.main()
