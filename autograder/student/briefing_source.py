"""Where a week's briefing comes from. Every command imports this module at its start, so it imports little."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autograder.trusted.course import Week

    from .briefing import Briefing

# A course with its solutions has no released briefings. The staff's commands add a function here that makes one.
briefing_makers: "list[Callable[[Week], Briefing]]" = []


def briefing_of(week: "Week") -> "Briefing":
    from .briefing import read_briefing

    if week.private and briefing_makers:
        return briefing_makers[0](week)
    return read_briefing(week)
