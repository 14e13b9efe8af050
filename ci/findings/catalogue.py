"""The commands of docs/studies.md, and the figures that it quotes from each."""

from dataclasses import dataclass

import columns
from columns import MIB, MS, Column, metric


@dataclass(frozen=True)
class Table:
    command: str
    scenario: str
    columns: list[Column]
    # Further arguments; each makes a row of its own.
    variants: tuple[str, ...] = ("",)
    status: int = 0


DEGENERATED = metric("Degenerated", "cycles.degenerated")
FULL = metric("Full", "cycles.full")
FAILED_COPIES = metric("Cycles with a failed copy", "failures.evacuation")
STALLS = metric("Stalls", "failures.allocation")
LIMITED = metric("Budget-limited", "cycles.budget-limited")
PROMOTED = metric("Promoted, MiB", "bytes.promoted", MIB)
GC_CPU = metric("GC CPU, ms", "gc.cpu", MS)
LONGEST_PAUSE = metric("Longest pause, ms", "pause.max", MS, 3)
CYCLES = Column("Cycles", lambda run: len(columns.measured(run)))
HOARDING = [
    FAILED_COPIES,
    DEGENERATED,
    metric("Stranded, MiB", "bytes.stranded", MIB),
    metric("Copied, MiB", "bytes.evacuated", MIB),
]
WASTE = [LIMITED, FAILED_COPIES, DEGENERATED, PROMOTED, GC_CPU]
TENURING = [
    metric("Mean age", "tenuring.mean"),
    metric("Young", "cycles.young"),
    metric("Mixed", "cycles.mixed"),
    metric("Old", "cycles.old"),
    PROMOTED,
    GC_CPU,
]

TABLES = [
    Table("compare", "lab-hoarding", HOARDING),
    Table(
        "compare",
        "lab-hoarding",
        HOARDING,
        (
            "--threads 1 --cores 2 --param max-size=16k --param allocation-rate=500"
            " --param mid-lifetime=200ms --duration 1s --vary max-evac-lab-ratio=0,16"
            " --metric bytes.stranded",
        ),
    ),
    Table("compare", "waste-sweep", WASTE),
    Table("compare", "evac-waste", WASTE, ("--simulate",)),
    Table("compare", "evac-waste-cost", WASTE, ("--simulate",)),
    Table("compare", "generational-vs-single", [CYCLES, DEGENERATED, FULL, GC_CPU]),
    Table("compare", "loans", [CYCLES, DEGENERATED, FULL, STALLS, FAILED_COPIES, GC_CPU]),
    Table(
        "compare",
        "region-promotion",
        [
            LONGEST_PAUSE,
            PROMOTED,
            columns.summed("Garbage into old, MiB", "garbage-promoted-in-place", MIB),
            metric("Copied, MiB", "bytes.evacuated", MIB),
            GC_CPU,
        ],
    ),
    Table("compare", "tenuring-extremem", TENURING),
    Table("compare", "tenuring-warehouse", TENURING),
    Table("run", "thread-stampede", [metric("Requests", "ops.count"), STALLS, CYCLES]),
    Table(
        "run",
        "idle-then-burst",
        [STALLS, DEGENERATED, Column("Cycles in the last second", columns.cycles_in_last_second)],
        ("", "--param schedule=steady --duration 3s"),
    ),
    Table(
        "run",
        "humongous-fragmentation",
        [
            Column("Largest free run before, regions", columns.free_run_after_set_up),
            FULL,
            Column("Largest free run after", columns.free_run_at_end),
        ],
    ),
    Table(
        "run",
        "huge-arrays",
        [
            metric("Pauses", "pause.count"),
            metric("Longest time to safepoint, ms", "safepoint.max", MS, 3),
        ],
        ("", "--simulate"),
    ),
    Table(
        "run",
        "old-array-writes",
        [Column("CPU of the median cycle, us", columns.median_cycle_cpu)],
        ("", "--param length=250000", "--param written=10000"),
    ),
    Table(
        "run",
        "long-list",
        [Column("Marking, ns a node", columns.marking_cost)],
        ("", "--param length=500000"),
    ),
    Table(
        "run",
        "promotion-overflow",
        [
            Column("First promotion, MiB", columns.first_promotion),
            PROMOTED,
            LIMITED,
            Column("Objects refused", columns.refused_objects),
            DEGENERATED,
        ],
        ("", "--young 95 --min-tenuring-age 1 --max-tenuring-age 1 --param long-share=0.02"),
    ),
    Table(
        "run",
        "slow-leak",
        [Column("First stall, s", columns.first_stall), metric("End, s", "run.seconds"), FULL],
        status=3,
    ),
    Table("soak", "slow-leak", [], ("--cases 1 --case-duration 5s",), status=1),
]
