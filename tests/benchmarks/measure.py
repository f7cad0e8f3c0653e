"""Timing, and the table row that every benchmark yields."""

import statistics
import time
import tracemalloc
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    ours: float  # seconds
    peer: str = ""
    theirs: float | None = None  # seconds
    target: float | None = None  # the least theirs / ours that meets the goal
    note: str = ""

    def __str__(self):
        peer = ratio = goal = ""
        if self.theirs is not None:
            speedup = self.theirs / self.ours
            peer, ratio = f"{self.peer}: {duration(self.theirs)}", f"{speedup:.2f}x"
            if self.target:
                goal = f"{self.target:.3g}x, {'met' if speedup >= self.target else '**short**'}"
        return f"| {self.work} | {duration(self.ours)} | {peer} | {ratio} | {goal} | {self.note} |"


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def seconds(work, budget=1.0):
    """Median wall time of work(), over up to 7 runs or as many as start within the budget."""
    times = []
    while len(times) < 7 and sum(times) < budget:
        begin = time.perf_counter()
        work()
        times.append(time.perf_counter() - begin)
    return statistics.median(times)


def peak_megabytes(work):
    """The most memory that Python and NumPy hold at once during work()."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
