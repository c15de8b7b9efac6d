"""Measuring time and memory."""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def spread(samples: Sequence[float]) -> str:
    """Samples in seconds, as their median, 99th percentile and maximum."""
    ordered = sorted(samples)
    p99 = ordered[min(len(ordered) - 1, len(ordered) * 99 // 100)]
    return (
        f"median {median(ordered) * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms,"
        f" most {ordered[-1] * 1000:.2f} ms"
    )


def peak_megabytes() -> float:
    """Return the most memory that this process has used, on Linux."""
    if sys.platform != "linux":
        return float("nan")
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024
