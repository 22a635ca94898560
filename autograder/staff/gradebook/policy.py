"""`policy.yaml`, and what it says of one week."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from autograder.errors import InputError
from autograder.staff.formats.dates import instant, parse_date, zone
from autograder.trusted.course.documents import Document, read_yaml
from autograder.trusted.course.find import week_number
from autograder.trusted.course.models import Format, Positive, Texts

NO_DUE_TIME = "none"
Percent = Annotated[
    float, Field(ge=0, le=100), BeforeValidator(lambda text: str(text).removesuffix("%").strip())
]
Count = Annotated[int, Field(ge=0, le=1000)]
Amount = Annotated[float, Field(ge=0, le=10**6)]


def _date(text: str) -> str:
    parse_date(text)
    return text


def _due(text: str) -> str:
    return NO_DUE_TIME if text.lower() == NO_DUE_TIME else _date(text)


def _missing(value: object) -> str:
    text = str(value).lower()
    return "zero" if text == "0" else text


class WeekPolicy(Document):
    due: Annotated[str, AfterValidator(_due)] | None = None
    closes: Annotated[str, AfterValidator(_date)] | None = None
    sections: dict[str, Annotated[str, AfterValidator(_date)]] = {}  # those that have another due time
    waive: Texts = ()
    written_points: Amount | None = None
    viva_percent: Percent = 0  # of the points earned, which the wrong answers of a viva can take away
    weight: Positive = 1
    lms_title: str | None = None


class Policy(Document):
    format: Format = 1
    timezone: Annotated[str, AfterValidator(lambda name: zone(name).key)] | None = None
    grace_minutes: Amount = 0
    late_percent_per_day: Percent = 0
    late_percent_most: Percent = 100
    lms_late_penalty: bool | None = None
    slip_days: Count = 0
    close_after_days: Annotated[float, Field(ge=0, le=1000)] | None = None
    missing: Annotated[Literal["none", "zero"], BeforeValidator(_missing)] = "none"
    drop_lowest: Count = 0
    weeks: dict[str, WeekPolicy] = {}

    def moment(self, text: str, *, strict: bool = True) -> datetime:
        """With `strict`, a local time that the change to or from summer time skips or repeats is refused."""
        moment = instant(text, zone(self.timezone) if self.timezone else None)
        is_ambiguous = moment.utcoffset() != moment.replace(fold=1).utcoffset()
        if strict and is_ambiguous and not parse_date(text).abbreviation:
            raise ValueError(f"the clocks change at {text!r}; add an offset such as +01:00")
        return moment.astimezone(UTC) if self.timezone else moment

    def local(self, moment: datetime) -> datetime:
        if self.timezone:
            return moment.astimezone(zone(self.timezone))
        return moment.astimezone(moment.tzinfo or UTC)


@dataclass(frozen=True)
class Weeks:
    """A course's weeks with their packages, and the one that is being graded."""

    packages: dict[str, str]
    current: str

    def find(self, text: str) -> str | None:
        """The week that `text` means by its folder, number or package. Raises if it could mean two."""
        text = text.strip().casefold()
        number = re.fullmatch(r"(?:week)?[ _-]*(\d+)(?:[.,]0+)?", text)
        names = [name for name in self.packages if name.casefold() == text]
        if not names:
            names = [
                name
                for name, package in self.packages.items()
                if package.casefold() == text or (number and int(number[1]) == week_number(name))
            ]
        if len(names) > 1:
            raise ValueError(f"{text!r} could mean {' or '.join(names)}; give the folder's name")
        return next(iter(names), None)

    def is_current(self, text: str) -> bool:
        if not (name := self.find(text)):
            raise ValueError(f"{text!r} is not a week of the course, which has {', '.join(self.packages)}")
        return name == self.current


@dataclass(frozen=True)
class Terms:
    """All that the course and the policy say about grading one week."""

    policy: Policy
    week: WeekPolicy
    due: datetime | None
    exercises: dict[str, float]  # with their points, as are the written questions
    questions: dict[str, float]
    sections: dict[str, datetime] = field(default_factory=dict)  # due times that differ from `due`
    closes: datetime | None = None
    bonus: float = 0  # the part of the exercises' points that is above the maximum

    @property
    def written_points(self) -> float:
        return self.week.written_points or 0

    @property
    def max_score(self) -> float:
        return round(sum(self.exercises.values()) - self.bonus + self.written_points, 6)

    @property
    def earliest_due(self) -> datetime | None:
        return min([self.due, *self.sections.values()]) if self.due else None

    def late_percent(self, days: int) -> float:
        """The penalty for the days that slip days do not cover."""
        return min(self.policy.late_percent_most, max(0, days) * self.policy.late_percent_per_day)


def week_terms(path: Path | None, policy: Policy, weeks: Weeks) -> Terms:
    """The week's own part of the policy, with its times read. It has no exercises or questions yet."""
    try:
        entries = [rules for key, rules in policy.weeks.items() if weeks.is_current(key)]
        week = entries[0] if entries else WeekPolicy()
        due = policy.moment(week.due) if week.due and week.due != NO_DUE_TIME else None
        closes = policy.moment(week.closes) if week.closes else None
        sections = {name: policy.moment(text) for name, text in week.sections.items()}
    except ValueError as error:
        raise InputError(f"{path}: weeks: {error}") from None
    if len(entries) > 1:
        raise InputError(f"{path}: weeks: {weeks.current} is there twice")
    if sections and not due:
        raise InputError(
            f"{path}: {weeks.current} has `sections`, so it also needs a `due` for all other students."
        )
    if closes and due and closes < due:
        raise InputError(f"{path}: {weeks.current} `closes` before it is `due`.")
    return Terms(policy, week, due or closes, {}, {}, sections, closes)


def read_terms(
    path: Path | None, weeks: Weeks, exercises: dict[str, float], questions: dict[str, float]
) -> Terms:
    policy = read_yaml(path, Policy) if path else Policy()
    terms = week_terms(path, policy, weeks)
    if policy.late_percent_per_day and not (terms.week.due or terms.closes):
        raise InputError(
            f"{path}: there is a late penalty, but {weeks.current} has no `due`. "
            f"Give its due time under `weeks`, or write `due: {NO_DUE_TIME}`."
        )
    if policy.late_percent_per_day and policy.lms_late_penalty:
        raise InputError(
            f"{path}: late work would be penalised twice, here and in the LMS. "
            "Remove `late_percent_per_day`, or switch off the LMS's late policy."
        )
    return replace(terms, exercises=exercises, questions=questions)
