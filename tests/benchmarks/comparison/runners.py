"""How evaclab runs a case on its own heap or on a JVM, and how the result becomes metrics."""

import hashlib
import json
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plan import COLLECTOR_OPTIONS, REWIND, Case, Measure

# The load that scatters the cache's entries before a timed collection, as in micro/phases.cpp.
SCATTERING_OPS = 500_000
SEED = 1
JVM_HEAP_FLAGS = ["-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages"]
# With this property, a twin ends its window by asking for a collection.
COLLECT = "-Devaclab.collect=true"
JVM_COLLECTION_FLAGS = {
    Measure.MARKING: [COLLECT, "-XX:+ExplicitGCInvokesConcurrent", "-XX:ConcGCThreads=1"],
    Measure.FULL_GC: [COLLECT, "-XX:-ExplicitGCInvokesConcurrent"],
}


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    warmup: float
    duration: float

    def of(self, case: Case) -> "Timing":
        if case.ops:
            return Timing(min(self.warmup, 0.3), 0)
        return Timing(self.warmup * case.stretch, self.duration * case.stretch)


class NothingMeasured(Exception):
    """A run ended well, but did not do what was to be timed."""


def output_of(command: list[str], timeout: float | None = None) -> str:
    return subprocess.check_output(command, stderr=subprocess.PIPE, text=True, timeout=timeout)


def requested_collection(case: Case, cycles: list[dict[str, Any]]) -> dict[str, float]:
    """Times the first collection that a twin asked for, from the cycles of its result."""
    requested = [cycle for cycle in cycles if cycle.get("trigger") == "explicit"]
    phase = "mark" if case.measure is Measure.MARKING else "full"
    if not requested or phase not in requested[0]["phases"]:
        raise NothingMeasured("another kind of cycle ran")
    cycle = requested[0]
    if case.measure is Measure.FULL_GC:
        return {"full-gc.seconds": cycle["phases"][phase]}
    # A marking that is cancelled logs its time too, and a pause then does the work.
    if cycle["degenerated"] or cycle["abandoned"]:
        raise NothingMeasured("the marking was cut short")
    return {"mark.objects-per-second": 2 * case.parameters["entries"] / cycle["phases"][phase]}


class Runner:
    """With `java`, the JVM's side."""

    def __init__(self, build: Path, extra_options: str = "", java: Path | None = None) -> None:
        self._evaclab = build / "evaclab"
        self._benchmarks = build / "tests" / "benchmarks"
        self._extra_options = extra_options
        self._java = java
        version = output_of([str(java or self._evaclab), "--version"]).splitlines()[0]
        if java and version.split()[1].split(".")[0] != "25":
            raise ValueError(f"{java} is {version}")
        code = build / "twins.jar" if java else self._evaclab
        digest = hashlib.sha256(code.read_bytes()).hexdigest()[:8]
        # Tells one build from another.
        self.program = f"{version}, build {digest} {extra_options}".strip()

    def command(self, case: Case, collector: str, timing: Timing) -> list[str]:
        if case.measure is not Measure.LOAD and not self._java:
            name = "mark_cache" if case.measure is Measure.MARKING else "compact_cache"
            program = str(self._benchmarks / "microbenchmarks")
            return [program, f"--benchmark_filter=^{name}", "--benchmark_format=json"]

        command = [str(self._evaclab), "run", *COLLECTOR_OPTIONS[collector].split()]
        ops, warmup = case.ops, timing.warmup
        if self._java:
            command += ["--java", str(self._java), *JVM_HEAP_FLAGS]
        if case.measure is not Measure.LOAD:
            command += [f"--jvm-flag={flag}" for flag in JVM_COLLECTION_FLAGS[case.measure]]
            ops, warmup = SCATTERING_OPS, 0
        if collector == REWIND:
            command += ["--plugin", str(self._benchmarks / "rewind.so")]
        command += ["--workload", case.workload + ("-rewinding" if collector == REWIND else "")]
        command += [f"--param={name}={value}" for name, value in case.parameters.items()]
        command += [f"--heap={case.heap_mib}m", f"--threads={case.threads}", f"--rate={case.rate}"]
        command += [f"--ops={ops}" if ops else f"--duration={timing.duration:g}s"]
        command += [f"--warmup={warmup:g}s", f"--seed={SEED}", "--json", "-"]
        return command + ([] if "--mode" in command else shlex.split(self._extra_options))

    def metrics(self, case: Case, output: str) -> dict[str, float]:
        result = json.loads(output)
        if case.measure is Measure.LOAD:
            return dict(result["metrics"])
        if self._java:
            return requested_collection(case, result["cycles"])
        [benchmark] = result["benchmarks"]
        if case.measure is Measure.MARKING:
            return {"mark.objects-per-second": benchmark["items_per_second"]}
        return {"full-gc.seconds": benchmark["real_time"] / 1e3}
