"""`policy.yaml`, and where the instructor's other files are."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from ..course.documents import Document, read_yaml
from ..course.find import week_number
from ..course.models import Format, Positive
from ..dates import parse_date, zone
from ..errors import InputError

Percent = Annotated[float, Field(ge=0, le=100)]
Amount = Annotated[float, Field(ge=0, le=10**6)]


def _date(text: str) -> str:
    parse_date(text)
    return text


class WeekPolicy(Document):
    due: Annotated[str, BeforeValidator(str), AfterValidator(_date)] | None = None
    written_points: Amount = 0
    weight: Positive = 1


class Policy(Document):
    format: Format = 1
    timezone: Annotated[str, AfterValidator(lambda name: zone(name).key)] | None = None
    grace_minutes: Amount = 0
    late_percent_per_day: Percent = 0
    late_percent_most: Percent = 100
    weeks: dict[str, WeekPolicy] = {}

    def moment(self, text: str, *, strict: bool = True) -> datetime:
        """With `strict`, a local time that the change to or from summer time skips or repeats is refused."""
        moment = parse_date(text)
        if moment.tzinfo is None:
            if not self.timezone:
                raise ValueError(f"{text!r} has no time zone; set `timezone` in policy.yaml")
            moment = moment.replace(tzinfo=zone(self.timezone))
        if strict and moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError(f"the clocks change at {text!r}; add an offset such as +01:00")
        return moment

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(zone(self.timezone) if self.timezone else moment.tzinfo or UTC)


class Sources(Document):
    """The instructor's files that a folder of results uses. Those not named are looked for in `folder`."""

    folder: Path
    policy: Path | None = None
    roster: Path | None = None
    marks: Path | None = None
    overrides: Path | None = None

    def path(self, kind: str) -> Path | None:
        folder = self.policy.parent if self.policy else self.folder
        usual = folder / ("policy.yaml" if kind == "policy" else f"{kind}.csv")
        named: Path | None = getattr(self, kind)
        return named or (usual if usual.exists() else None)


def read_policy(sources: Sources) -> Policy:
    path = sources.path("policy")
    return read_yaml(path, Policy) if path else Policy()


def which_week(text: str, weeks: dict[str, str]) -> str | None:
    """The week that `text` means by its folder, number or package. `weeks` gives each one's package."""
    text = text.strip().casefold()
    number = text.removeprefix("week").strip(" _-").removesuffix(".0")
    for name, package in weeks.items():
        if text in (name.casefold(), package.casefold()) or (
            number.isdecimal() and int(number) == week_number(name)
        ):
            return name
    return None


def week_policy(policy: Policy, path: Path | None, week: str, weeks: dict[str, str]) -> WeekPolicy:
    for key in policy.weeks:
        if not which_week(key, weeks):
            raise InputError(f"{path}: weeks.{key}: there is no such week, only {', '.join(weeks)}")
    found = [rules for key, rules in policy.weeks.items() if which_week(key, weeks) == week]
    if len(found) > 1:
        raise InputError(f"{path}: weeks: {week} is there twice")
    return found[0] if found else WeekPolicy()
