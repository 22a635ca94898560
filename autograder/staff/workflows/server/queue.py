"""Whose upload is graded next.

Three lanes run the public tests, and each gives the code more time than the one before. An upload that needs more than
its lane gives starts again in the next, so code that loops soon leaves the lanes of faster code. Only the code's own
time counts, so a busy machine moves nobody to a slower lane. The full run comes last, and begins only on a processor
that is free. In each lane a student has one run at a time, and the student who has used the least time goes first.
"""

import math
import threading
from collections import defaultdict
from typing import Literal, get_args

from autograder.staff.record.uploads import Upload

Lane = Literal["quick", "medium", "slow", "full"]
LANES: tuple[Lane, ...] = get_args(Lane)
BUDGETS: dict[Lane, float] = {"quick": 0.5, "medium": 3, "slow": math.inf}  # each is a `Selection.budget`
# The time that a student has used counts in steps, so that ordinary uploads go in the order in which they came.
_STEP_SECONDS = 2


class UploadQueue:
    def __init__(self, processors: int) -> None:
        self._processors = processors
        self._changed = threading.Condition()
        self._waiting: dict[Lane, list[Upload]] = {lane: [] for lane in LANES}
        self._running: set[tuple[Lane, str]] = set()
        self._seconds: dict[tuple[str, str], float] = defaultdict(float)  # by week and student

    def add(self, lane: Lane, upload: Upload) -> None:
        with self._changed:
            self._waiting[lane].append(upload)
            self._changed.notify_all()

    def _next(self, lane: Lane) -> Upload | None:
        if lane == "full" and (self._waiting["quick"] or len(self._running) >= self._processors):
            return None
        free = (upload for upload in self._waiting[lane] if (lane, upload.student) not in self._running)
        return min(
            free,
            key=lambda upload: (self._seconds[upload.week, upload.student] // _STEP_SECONDS, upload.id),
            default=None,
        )

    def take(self, lane: Lane, timeout: float | None = None) -> Upload | None:
        with self._changed:
            if upload := self._changed.wait_for(lambda: self._next(lane), timeout):
                self._waiting[lane] = [other for other in self._waiting[lane] if other is not upload]
                self._running.add((lane, upload.student))
                self._changed.notify_all()
            return upload

    def finish(self, lane: Lane, upload: Upload, seconds: float) -> None:
        with self._changed:
            self._running.remove((lane, upload.student))
            self._seconds[upload.week, upload.student] += seconds
            self._changed.notify_all()
