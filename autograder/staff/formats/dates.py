"""Parse a date, and refuse one that is ambiguous."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?")
_YEAR_FIRST = re.compile(r"\d{4}([-/.]) ?(?P<month>\d\d?)\1 ?\d\d?")
_YEAR_LAST = re.compile(r"(?P<first>\d\d?)(?P<mark>[-/. ]) ?(?P<second>\d\d?)(?P=mark) ?\d{4}")
_LARGEST_OFFSET = timedelta(hours=14)  # of any time zone from UTC
_LONGEST_DATE = 80  # characters
_EXAMPLE = "write it as 2026-03-02 23:59"


class Date(NamedTuple):
    moment: datetime  # naive unless the text gives a zone
    has_time: bool
    abbreviation: str = ""  # such as CET, which means something only in a known time zone


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone; give one such as Europe/Berlin or UTC") from None


@cache
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {"STRICT_PARSING": True, "RETURN_TIME_AS_PERIOD": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(settings=settings | {"DATE_ORDER": order}, try_previous_locales=False)


@cache
def parse_date(text: str) -> Date:
    """A date with no time of day means the end of that day."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    zone_name = re.search(r" ([A-Za-z]+/[A-Za-z_/-]+)$", text)
    date = _read(text[: zone_name.start()] if zone_name else text)
    if date is None or abs(date.moment.utcoffset() or timedelta()) > _LARGEST_OFFSET:
        raise ValueError(f"{text!r} is not a date; {_EXAMPLE}")
    numbers = _YEAR_LAST.search(text)
    if numbers and numbers["mark"] != ".":  # with full stops, the day always comes first
        first, second = int(numbers["first"]), int(numbers["second"])
        if first != second and max(first, second) <= 12:
            raise ValueError(f"{text!r} could be day first or month first; {_EXAMPLE}")
    if "midnight" in text.lower():
        raise ValueError(f"{text!r} could mean the start or the end of that day; {_EXAMPLE}")
    moment = date.moment if date.has_time else date.moment.replace(hour=23, minute=59, second=59)
    if zone_name:
        moment = moment.replace(tzinfo=zone(zone_name[1]))
    return date._replace(moment=moment)


def _read(text: str) -> Date | None:
    if _ISO.fullmatch(text):  # results store thousands of times in this form, and `dateparser` is slow
        with suppress(ValueError):
            return Date(datetime.fromisoformat(text), True)
    if len(text) > _LONGEST_DATE or not re.search(r"(?<![\d:])(19|20)\d\d(?![\d:])", text):
        return None
    year_first = _YEAR_FIRST.search(text)
    order = "YMD" if year_first or re.match(r"\d{4}", text) else "DMY"
    parsed = _parser(order).get_date_data(text)
    moment: datetime | None = parsed.date_obj
    if moment is None or (year_first and moment.month != int(year_first["month"])):
        return None
    name = moment.tzname() or "UTC"
    if name.startswith(("UTC", "GMT")) or name == "Z":
        return Date(moment, parsed.period == "time")
    return Date(moment.replace(tzinfo=None), parsed.period == "time", name)


def instant(text: str, home: ZoneInfo | None) -> datetime:
    """The date in the time zone `home`, unless it gives its own."""
    date = parse_date(text)
    if date.moment.tzinfo:
        return date.moment
    if home is None:
        raise ValueError(f"{text!r} needs a time zone; set `timezone` in policy.yaml")
    for fold in (0, 1):  # when summer time ends, one hour comes twice
        moment = date.moment.replace(tzinfo=home, fold=fold)
        if date.abbreviation in ("", moment.tzname()):
            return moment
    raise ValueError(
        f"{text!r} says {date.abbreviation}, which {home.key} does not use on that day; give an offset such as +01:00"
    )
