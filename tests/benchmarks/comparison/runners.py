"""How each side runs a case, and how its output becomes metrics."""

import hashlib
import json
import re
import shlex
import subprocess
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from plan import COLLECTOR_OPTIONS, REWIND, Case, Measure

# The load that scatters the cache's entries before a timed collection, as in micro/phases.cpp.
SCATTERING_OPS = 500_000
SEED = 1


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


class Runner(ABC):
    # Tells one build from another.
    program: str

    @abstractmethod
    def command(self, case: Case, collector: str, timing: Timing) -> list[str]: ...

    @abstractmethod
    def metrics(self, case: Case, output: str) -> dict[str, float]: ...


def output_of(command: list[str], timeout: float | None = None) -> str:
    return subprocess.check_output(command, stderr=subprocess.PIPE, text=True, timeout=timeout)


class Evaclab(Runner):
    def __init__(self, build: Path, extra_options: str) -> None:
        self._evaclab = build / "evaclab"
        self._benchmarks = build / "tests" / "benchmarks"
        self._extra_options = extra_options
        version = output_of([str(self._evaclab), "--version"]).strip()
        digest = hashlib.sha256(self._evaclab.read_bytes()).hexdigest()[:8]
        self.program = f"{version}, build {digest} {extra_options}".strip()

    def command(self, case: Case, collector: str, timing: Timing) -> list[str]:
        if case.measure is not Measure.LOAD:
            name = "mark_cache" if case.measure is Measure.MARKING else "compact_cache"
            program = str(self._benchmarks / "microbenchmarks")
            return [program, f"--benchmark_filter=^{name}", "--benchmark_format=json"]

        command = [str(self._evaclab), "run", *COLLECTOR_OPTIONS[collector].split()]
        if collector == REWIND:
            command += ["--plugin", str(self._benchmarks / "rewind.so")]
        command += ["--workload", case.workload + ("-rewinding" if collector == REWIND else "")]
        command += [f"--param={name}={value}" for name, value in case.parameters.items()]
        command += [f"--heap={case.heap_mib}m", f"--threads={case.threads}", f"--rate={case.rate}"]
        command += [f"--ops={case.ops}" if case.ops else f"--duration={timing.duration:g}s"]
        command += [f"--warmup={timing.warmup:g}s", f"--seed={SEED}", "--json", "-"]
        return command + ([] if "--mode" in command else shlex.split(self._extra_options))

    def metrics(self, case: Case, output: str) -> dict[str, float]:
        result = json.loads(output)
        if case.measure is Measure.LOAD:
            return dict(result["metrics"])
        [benchmark] = result["benchmarks"]
        if case.measure is Measure.MARKING:
            return {"mark.objects-per-second": benchmark["items_per_second"]}
        return {"full-gc.seconds": benchmark["real_time"] / 1e3}


class Jvm(Runner):
    _COLLECTION_OPTIONS: dict[Measure, list[str]] = {
        Measure.LOAD: [],
        Measure.MARKING: ["-Xlog:gc", "-XX:+ExplicitGCInvokesConcurrent", "-XX:ConcGCThreads=1"],
        Measure.FULL_GC: ["-Xlog:gc", "-XX:-ExplicitGCInvokesConcurrent"],
    }

    def __init__(self, build: Path, java: Path) -> None:
        self._java = java
        self._twins = build / "tests" / "benchmarks" / "twins.jar"
        self.program = output_of([str(java), "--version"]).splitlines()[0]
        if not re.match(r"\w+ 25\b", self.program):
            raise ValueError(f"{java} is {self.program}")

    def command(self, case: Case, collector: str, timing: Timing) -> list[str]:
        command = [str(self._java), f"-Xms{case.heap_mib}m", f"-Xmx{case.heap_mib}m"]
        command += ["-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages"]
        command += [*COLLECTOR_OPTIONS[collector].split(), *self._COLLECTION_OPTIONS[case.measure]]
        command += ["-jar", str(self._twins), case.workload]
        load: dict[str, float] = {"threads": case.threads, "seed": SEED, **case.parameters}
        if case.measure is not Measure.LOAD:
            load |= {"ops": SCATTERING_OPS, "collect": 1}
        else:
            load |= {"rate": case.rate, "warmup": timing.warmup}
            load["ops" if case.ops else "duration"] = case.ops or timing.duration
        return command + [f"{name}={value}" for name, value in load.items()]

    def metrics(self, case: Case, output: str) -> dict[str, float]:
        # The JVM's log shares the stream, and ends with the timed collection.
        _, result, log = re.split(r"^(\{.*\})$", output, flags=re.MULTILINE)

        def seconds(phase: str) -> float:
            times = re.findall(rf"{phase}.* ([\d.]+)ms$", log, re.MULTILINE)
            if not times:
                raise NothingMeasured("another kind of cycle ran")
            return float(times[-1]) / 1e3

        if case.measure is Measure.MARKING:
            # A marking that is cancelled logs its time too, and a pause then does the work.
            if re.search("Pause (Degenerated|Full)", log.rpartition("System.gc()")[2]):
                raise NothingMeasured("the marking was cut short")
            objects = 2 * case.parameters["entries"]
            return {"mark.objects-per-second": objects / seconds(r"Concurrent marking \(Global\)")}
        if case.measure is Measure.FULL_GC:
            return {"full-gc.seconds": seconds("Pause Full")}
        return dict(json.loads(result)["metrics"])
