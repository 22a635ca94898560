"""What the course server shows and does. Its pages call nothing else, and none of this runs students' code."""

from .own_week import MAX_FILES, MAX_UPLOAD_MB, TOO_LARGE, OwnWeek, Refusal
from .process import GradingProcess
from .receipts import Receipt
from .server import CourseServer

__all__ = [
    "MAX_FILES",
    "MAX_UPLOAD_MB",
    "TOO_LARGE",
    "CourseServer",
    "GradingProcess",
    "OwnWeek",
    "Receipt",
    "Refusal",
]
