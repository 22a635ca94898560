"""What the course server shows and does. Its pages call nothing else, and none of this runs students' code."""

from .process import GradingProcess
from .receipts import Receipt
from .server import CourseServer
from .student_week import MAX_FILES, MAX_UPLOAD_MB, TOO_LARGE, Refusal, StudentWeek

__all__ = [
    "MAX_FILES",
    "MAX_UPLOAD_MB",
    "TOO_LARGE",
    "CourseServer",
    "GradingProcess",
    "StudentWeek",
    "Receipt",
    "Refusal",
]
