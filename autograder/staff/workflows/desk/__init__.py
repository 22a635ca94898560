"""What the marking desk shows and does. The web pages call nothing else."""

from autograder.staff.gradebook.book import Row
from autograder.staff.record.desk_log import Conflict, Event
from autograder.staff.reports.pages import stylesheet

from .desk import Desk
from .handed_in import HandedIn
from .marking import MAX_NAME, Marking, NeedsAgreement, can_be_adjusted
from .queue import MarkingQueue
from .saved import Saved
from .viva import StudentsViva
from .week import WeekView, short_id

__all__ = [
    "MAX_NAME",
    "Conflict",
    "Desk",
    "Event",
    "HandedIn",
    "Marking",
    "NeedsAgreement",
    "MarkingQueue",
    "Row",
    "Saved",
    "StudentsViva",
    "WeekView",
    "can_be_adjusted",
    "short_id",
    "stylesheet",
]
