"""Whose upload is graded next.

Every upload first gets a few seconds for its public tests. One that needs more starts again in a lane for slow code,
so code that loops never holds up the first lane for long. The full run comes last, and begins only on a processor
that is free. In each lane a student has one run at a time, and the student who has used the least time goes first.
"""

import threading
from collections import defaultdict
from typing import Literal

from autograder.staff.record.uploads import Upload

Lane = Literal["quick", "slow", "full"]
# The time that a student has used counts in steps, so that ordinary uploads go in the order in which they came.
_STEP_SECONDS = 2


class UploadQueue:
    def __init__(self, processors: int) -> None:
        self._processors = processors
        self._changed = threading.Condition()
        self._waiting: dict[Lane, list[Upload]] = {"quick": [], "slow": [], "full": []}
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
