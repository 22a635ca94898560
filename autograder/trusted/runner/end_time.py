"""Finish by a fixed time, on a platform that gives no points at all to a run that takes longer."""

import os
import time

VARIABLE = "AUTOGRADER_END_TIME"  # in seconds since 1970
# A limit counts CPU time. On half a CPU, one test can then use a third of the time that is left.
_SHARE = 1 / 6
_LEAST_SECONDS = 0.05


def from_environment() -> float | None:
    text = os.environ.get(VARIABLE)
    return float(text) if text else None


def is_past(end_time: float | None) -> bool:
    return end_time is not None and time.time() >= end_time


def fitted(limit: float, end_time: float | None) -> float:
    """A limit that leaves time for the later tests, even if this one never ends."""
    if end_time is None:
        return limit
    return min(limit, max(_LEAST_SECONDS, _SHARE * (end_time - time.time())))
