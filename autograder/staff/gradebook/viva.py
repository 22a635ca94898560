"""What a student's viva does to their grade."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from autograder.display import number

from .reasons import Reason, because


def sheet_digest(drawn: dict[str, Any]) -> str:
    """A result keeps this, to say which questions were answered."""
    return hashlib.sha256(json.dumps(drawn["sheet"], sort_keys=True).encode()).hexdigest()[:16]


def result_for(drawn: dict[str, Any] | None, result: dict[str, Any] | None) -> dict[str, Any] | None:
    """A result counts only with its own sheet. After an undo, the student may have another sheet or none."""
    if drawn and result and result.get("sheet") == sheet_digest(drawn):
        return result
    return None


@dataclass(frozen=True)
class Viva:
    """The default is a student who was not drawn, or for whom no question could be made."""

    asked: int = 0
    right: int | None = None  # None until the viva is held
    excused: bool = False

    def share_kept(self, percent: float) -> float:
        """`percent` is the part of the points that depends on the viva. Only a wrong answer can cost any."""
        if self.excused or self.right is None or not self.asked:
            return 1
        return 1 - percent / 100 * (self.asked - self.right) / self.asked

    def reason(self, percent: float, points: float) -> Reason:
        if not self.asked:
            return because("viva-none")
        if self.excused:
            return because("viva-excused")
        if self.right is None:
            return because("viva-waits")
        return because(
            "viva",
            right=self.right,
            asked=self.asked,
            percent=number(percent),
            before=number(points),
            after=number(self.applied(percent, points)),
        )

    def applied(self, percent: float, points: float) -> float:
        share = self.share_kept(percent)
        return points if share == 1 else round(points * share, 2)
