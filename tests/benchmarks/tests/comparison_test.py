"""How the comparison turns saved runs into verdicts."""

import math
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "comparison"))

import plan
from goals import goals
from report import markdown
from results import Results, Run
from runners import NothingMeasured, requested_collection


class Comparison(unittest.TestCase):
    def setUp(self):
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory()), "results")
        self.results = Results(self.file)

    def add(self, case, collector, metric, *values, program="first build"):
        for value in values:
            metrics, failure = ({}, "out of memory") if value is None else ({metric: value}, "")
            self.results.add(Run(case, collector, collector, program, "", metrics, failure))

    def figure(self, start):
        [goal] = [goal for goal in goals(Results(self.file)) if goal.what.startswith(start)]
        return goal.figure

    def test_medians_are_held_against_the_best_setting(self):
        self.add("cache", "ours/tuned", "ops.per-second", 100, 600, 9000)
        self.add("cache", "jvm/genshen", "ops.per-second", 50)
        self.add("cache", "jvm/genshen-2-unpaced", "ops.per-second", 400)
        self.add("cache", "jvm/g1", "ops.per-second", 1200)
        self.assertEqual(self.figure("cache: throughput / GenShen's"), 1.5)
        report = markdown(self.results)
        self.assertIn("| ours/tuned | 3 | 600 (100 to 9,000) |", report)
        self.assertIn("| cache: throughput / G1's | ≥ 1 | 0.5 | **missed** |", report)
        self.assertRegex(report, "Not run: `cache` with .*jvm/genshen-2, jvm/zgc")

    def test_the_best_cpu_is_the_least(self):
        self.add("cache", "ours/tuned", "gc.cpu-per-op", 1)
        self.add("cache", "jvm/genshen", "gc.cpu-per-op", 8)
        self.add("cache", "jvm/genshen-2", "gc.cpu-per-op", 4)
        self.assertEqual(self.figure("cache: GC CPU"), 0.25)

    def test_a_new_build_replaces_only_its_own_rows(self):
        self.add("cache", "jvm/genshen", "ops.per-second", 100)
        self.add("cache", "ours/tuned", "ops.per-second", 100, 100)
        self.add("cache", "ours/tuned", "ops.per-second", 300, program="second build")
        self.assertEqual(self.figure("cache: throughput / GenShen's"), 3)
        for program, reusable in ("first build", 0), ("second build", 1):
            count = self.results.count(plan.CACHE, "ours/tuned", "ours/tuned", program)
            self.assertEqual(count, reusable)

    def test_a_failed_run_is_shown_and_meets_no_goal(self):
        self.add("cache", "jvm/genshen", "ops.per-second", 100)
        self.add("cache", "ours/tuned", "ops.per-second", 900, None, 900)
        self.assertTrue(math.isnan(self.figure("cache: throughput / GenShen's")))
        self.assertIn("3 (1 failed: out of memory)", markdown(self.results))

    def test_nothing_is_met_without_runs(self):
        self.assertEqual([goal for goal in goals(self.results) if goal.is_met()], [])

    def test_a_collector_climbs_the_rates_until_it_misses(self):
        self.add("rate-40k", "jvm/zgc", "latency.p99.9", 0.004)
        self.add("rate-80k", "jvm/zgc", "latency.p99.9", 0.015)
        self.add("rate-160k", "ours/tuned", "latency.p99.9", 0.009)
        beyond = [self.results.is_beyond_reach(case, "jvm/zgc") for case in plan.LADDER]
        self.assertEqual(beyond, [False, False, True, True, True])
        self.assertEqual(self.figure("highest rate"), 4)

    def test_only_a_whole_concurrent_marking_is_timed(self):
        def rate(*cycles):
            return requested_collection(plan.MARKING, list(cycles))["mark.objects-per-second"]

        whole = {"phases": {"mark": 0.5}, "degenerated": False, "abandoned": False}
        requested = whole | {"trigger": "explicit"}
        self.assertEqual(rate(requested, whole | {"phases": {"mark": 0.1}}), 9e6)
        self.assertEqual(rate(requested, requested | {"abandoned": True}), 9e6)
        self.assertRaises(NothingMeasured, rate, whole)
        self.assertRaises(NothingMeasured, rate, requested | {"degenerated": True})


unittest.main()
