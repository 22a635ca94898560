"""Dates as people and systems write them. One that could mean two things is refused."""

import re
import warnings
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is no time zone; give one such as Europe/Berlin or UTC") from None


def has_time(text: str) -> bool:
    return bool(re.search(r"\d:\d\d|\d\s*[ap]m\b", text, re.IGNORECASE))


def parse_date(text: str) -> datetime:
    """A date with no time means the end of that day. The result is naive unless the text gives a zone."""
    text = " ".join(text.split())
    named = re.search(r" ([A-Za-z]+/[A-Za-z_/-]+)$", text)
    body = text[: named.start()] if named else text
    unclear = ValueError(f"{text!r} is not a date; write it as 2026-03-02 23:59")
    if len(body) > 80 or not re.search(r"(?<![\d:])(19|20)\d\d(?![\d:])", body):
        raise unclear
    year_first, dotted = re.match(r"\d{4}\D", body), re.match(r"\d\d?\.\d\d?\.\d{4}", body)
    orders = [False] if year_first else [True] if dotted else [False, True]
    try:
        with warnings.catch_warnings(action="error"):  # such as an abbreviation that could be several zones
            # Two defaults show up any part of the date that the text leaves out.
            defaults = (datetime(2000, 1, 1), datetime(2004, 3, 3))
            readings = [
                {parser.parse(body, default=day, dayfirst=order) for day in defaults} for order in orders
            ]
    except (ValueError, OverflowError, Warning):
        raise unclear from None
    if any(len(found) > 1 for found in readings):
        raise unclear
    if readings[0] != readings[-1]:
        raise ValueError(f"{text!r} could be day first or month first; write it as 2026-03-02 23:59")
    (moment,) = readings[0]
    moment = moment if has_time(body) else moment.replace(hour=23, minute=59, second=59)
    return moment.replace(tzinfo=zone(named[1])) if named else moment
