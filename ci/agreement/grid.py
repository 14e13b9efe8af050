"""The loads and the settings on which the simulator is compared with a JVM."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Load:
    name: str
    arguments: str
    # No rule or cost may be fitted or debugged on such a load. Replace one that has been.
    set_aside: bool


def churn(heap: str, parameters: str, options: str = "") -> str:
    pairs = " ".join(f"--param {pair}" for pair in parameters.split())
    return f"--workload churn --heap {heap} {pairs} {options}"


LOADS = [
    Load("small-objects", churn("256m", "live=40 allocation-rate=500 mid-lifetime=400ms"), False),
    Load(
        "large-objects",
        churn("256m", "live=35 allocation-rate=900 min-size=20k max-size=60k mid-lifetime=300ms"),
        False,
    ),
    Load("cache", "--workload cache --heap 192m --param live=30 --rate 45000 --threads 2", False),
    Load(
        "bursts",
        churn(
            "320m",
            "live=25 allocation-rate=1100 min-size=64 max-size=512 mid-share=0.04 "
            "mid-lifetime=250ms long-share=0.01 schedule=square schedule-period=1s idle-level=0.2",
        ),
        True,
    ),
    Load("near-the-cliff", "--workload cache --heap 160m --param live=45 --rate 50000", True),
    Load(
        "two-threads",
        churn(
            "384m",
            "live=45 allocation-rate=1000 min-size=2k max-size=40k mid-share=0.06 "
            "mid-lifetime=600ms long-share=0.03 shape=tree",
            "--threads 2",
        ),
        True,
    ),
]

WINDOW = "--warmup 2s --duration 5s"


def flags(*settings: str) -> str:
    return " ".join(f"-XX:Shenandoah{setting}" for setting in settings)


def fixed_age(age: int) -> str:
    return flags(f"GenerationalMinTenuringAge={age}", f"GenerationalMaxTenuringAge={age}")


BASELINE = "defaults"
SETTINGS = {
    BASELINE: "",
    "satb": flags("GCMode=satb"),
    "waste-2": flags("EvacWaste=2.0"),
    "reserve-15": flags("EvacReserve=15"),
    "garbage-60": flags("GarbageThreshold=60"),
    "old-garbage-40": flags("OldGarbageThreshold=40"),
    "age-1": fixed_age(1),
    "age-15": fixed_age(15),
    "min-free-30": flags("MinFreeThreshold=30"),
    "spike-25": flags("AllocSpikeFactor=25"),
    "no-pacing": "-XX:-ShenandoahPacing",
    "two-workers": "-XX:ConcGCThreads=2 -XX:ParallelGCThreads=2",
}
