"""When work is due, when it stops counting, and how many days late a moment is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from autograder.staff.formats.dates import parse_date
from autograder.staff.formats.tables import folded
from autograder.staff.lms.models import Person, When

from .policy import Policy, Terms

CLOSED = 10**6  # in place of a number of days, for work that came after the closing time
_SPAN = re.compile(
    r"'?\+?(\d{1,3}(?:[.,]\d+)?)\s*(w|weeks?|d|days?|h|hrs?|hours?|min|mins|minutes?)?", re.IGNORECASE
)
_HOURS = {"w": 168, "d": 24, "h": 1, "m": 1 / 60}  # by the first letter of the unit
_ALMOST_ALL = 99.999  # a penalty of this many percent still leaves some points
_MOST_DAYS = 10**5  # with a tiny penalty, the last day would otherwise be beyond the dates that Python has
_MINUTE = timedelta(minutes=1)


def _minutes(start: datetime, end: datetime) -> float:
    """Seconds are ignored, so that work which is due at 23:59 is still on time at 23:59:59."""
    return end.timestamp() // 60 - start.timestamp() // 60


def is_past(limit: datetime, now: datetime) -> bool:
    return _minutes(limit, now) > 0


@dataclass(frozen=True)
class Deadline:
    """The deadline of one student or one group.

    A boundary is a moment at which work becomes later: the due time, the end of a day of lateness, or the closing time.
    """

    policy: Policy = field(compare=False)
    due: datetime
    closes: datetime | None = None
    problem: str = ""  # why an extension from an LMS cannot be read

    def boundary(self, day: int) -> datetime:
        """Days are counted on the course's clock, so one may have 23 or 25 hours."""
        if day == CLOSED:
            assert self.closes
            return self.closes
        end = self.policy.local(self.due) + timedelta(days=day) if day else self.due
        return min(end, self.closes) if self.closes else end

    def day(self, moment: datetime) -> int:
        """The days begun since the due time, with no grace."""
        if not is_past(self.due, moment):
            return 0
        if self.closes and is_past(self.closes, moment):
            return CLOSED
        days = max(1, int(_minutes(self.due, moment) // (24 * 60)) - 1)
        while is_past(self.boundary(days), moment):
            days += 1
        return days

    def day_of_upload(self, moment: datetime) -> int:
        return 0 if _minutes(self.due, moment) <= self.policy.grace_minutes else self.day(moment)

    def _boundary_of(self, fetch: datetime) -> datetime | None:
        """A fetch inside the grace minutes of a boundary counts as made at that boundary."""
        day = self.day(fetch)
        day_before = day if day == CLOSED else max(0, day - 1)
        for nearby in (0, day_before, day):
            if 0 <= _minutes(self.boundary(nearby), fetch) <= self.policy.grace_minutes:
                return self.boundary(nearby)
        return None

    def day_of_fetch(self, fetch: datetime) -> int:
        """The most days late that work can be if this fetch had it."""
        return self.day(self._boundary_of(fetch) or fetch)

    def day_after_fetch(self, fetch: datetime) -> int:
        """The fewest days late that work can be if this fetch lacked it."""
        boundary = self._boundary_of(fetch)
        return self.day(boundary + _MINUTE if boundary else fetch)

    def last_free_moment(self, slip_days: int) -> datetime:
        """The last moment at which work has no penalty."""
        return max(self.due + timedelta(minutes=self.policy.grace_minutes), self.boundary(slip_days))

    def last_moment(self, slip_days: int) -> datetime | None:
        """When work can no longer earn any points. None if that time never comes."""
        policy = self.policy
        if policy.late_percent_per_day and policy.late_percent_most == 100:
            days = min(slip_days + int(_ALMOST_ALL // policy.late_percent_per_day), _MOST_DAYS)
        elif self.closes:
            days = CLOSED
        else:
            return None
        return self.boundary(days) + timedelta(minutes=policy.grace_minutes)

    def text(self, moment: datetime) -> str:
        return f"{self.policy.local(moment):%Y-%m-%d %H:%M}"


class Deadlines:
    """Everyone's deadlines in one week. The constructor checks every time that the instructor has typed."""

    def __init__(self, terms: Terms, people: Iterable[Person]) -> None:
        self._terms = terms
        self._policy = terms.policy
        self._sections = {folded(name): due for name, due in terms.sections.items()}
        self._by_person: dict[Person, Deadline | None] = {}
        for person in people:
            if person.submitted and person.submitted.line and person.submitted.text:
                self.moment(person.submitted)
            self._by_person[person] = self._deadline(person)
        self.general = self._with_closing_time(terms.due) if terms.due else None

    def moment(self, when: When) -> datetime:
        """A fault in the instructor's own cell stops the run. One in the LMS's raises ValueError."""
        try:
            if not parse_date(when.text).has_time:
                raise ValueError(f"{when.text!r} needs a time of day too")
            # With no due time a time only orders submissions, and needs no zone.
            policy = self._policy if self._terms.due or self._policy.timezone else Policy(timezone="UTC")
            return policy.moment(when.text, strict=False)
        except ValueError as error:
            raise _with_line(error, when) from None

    def of(self, members: Iterable[Person]) -> Deadline | None:
        """A group has the latest due time and the longest extension of any member."""
        deadlines = list(filter(None, (self._by_person.get(person, self.general) for person in members)))
        if not deadlines:
            return None
        latest = max(deadlines, key=lambda deadline: deadline.due)
        problem = max(deadline.problem for deadline in deadlines)
        return replace(latest, problem=problem) if problem else latest

    def of_the_policy(self) -> list[Deadline]:
        return [self._with_closing_time(due) for due in (self._terms.due, *self._sections.values()) if due]

    def _with_closing_time(self, due: datetime, problem: str = "") -> Deadline:
        """An extension also moves a closing time that it would pass."""
        closes = self._terms.closes
        days = self._policy.close_after_days
        if not closes and days is not None:
            closes = self._policy.local(due) + timedelta(days=days)
        if closes:
            closes = max(closes, due)
        return Deadline(self._policy, due, closes, problem)

    def _deadline(self, person: Person) -> Deadline | None:
        sections = (self._sections.get(folded(name)) for name in person.sections)
        due = max(filter(None, sections), default=self._terms.due)
        ends = [due]
        problem = ""
        for extension in person.extensions:
            try:
                ends.append(self._end_of_extension(extension, due))
            except ValueError as error:
                problem = str(error)
        return self._with_closing_time(max(filter(None, ends)), problem) if due else None

    def _end_of_extension(self, extension: When, due: datetime | None) -> datetime | None:
        if span := _SPAN.fullmatch(extension.text):
            if not due:
                return None
            amount = float(span[1].replace(",", "."))
            unit = span[2] or "days"
            # This is counted on the course's clock, so 23:59 stays 23:59 across a change to summer time.
            until = self._policy.local(due) + timedelta(hours=amount * _HOURS[unit[0].lower()])
            return until.astimezone(UTC) if self._policy.timezone else until
        try:
            return self._policy.moment(extension.text, strict=bool(extension.line))
        except ValueError as error:
            raise _with_line(error, extension) from None


def _with_line(error: ValueError, when: When) -> Exception:
    """An error in a cell that the instructor typed names its line."""
    return when.line.error(str(error)) if when.line else error
