"""Brightspace's download: folders or files called `USER-ASSIGNMENT - Name - Mar 2, 2026 914 PM`."""

import re

from ...dates import parse_date
from ..entry import Entry
from ..submission import LmsRecord
from ..tree import Tree, Unreadable
from .items import Item, gathered, latest_of

_NAME = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) - (?P<date>(?:(?! - ).)*\b20\d\d\D(?:(?! - ).)*)(?: - (?P<file>.+))?"
)


def claims(item: Item) -> bool:
    return bool(_NAME.fullmatch(item.name))


def _time(text: str) -> str:
    """In ISO 8601, or nothing for a date in another language."""
    try:
        return parse_date(re.sub(r"(?<= )(\d{1,2})[_h.]?(\d\d)(\s?[AP]M)?$", r"\1:\2\3", text)).isoformat()
    except ValueError:
        return ""


def read(items: list[Item]) -> list[Entry]:
    attempts: dict[str, dict[str, list[tuple[Item, str]]]] = {}
    names = {}
    for item in items:
        found = _NAME.fullmatch(item.name)
        assert found
        names[found["user"]] = " - ".join(part for part in found["name"].split(" - ") if not part.isdigit())
        attempts.setdefault(found["user"], {}).setdefault(found["date"], []).append(
            (item, found["file"] or "")
        )
    entries = []
    for user, own in attempts.items():
        latest = max(own, key=_time)
        record = LmsRecord("brightspace", names[user], submitted=_time(latest))
        entry = Entry(user, gathered(own[latest]), latest_of(len(own), latest), record)
        if len(own) > 1 and not all(map(_time, own)):

            def refuse(dates: str = " and ".join(own)) -> Tree:
                raise Unreadable(
                    f"the dates of the attempts ({dates}) cannot be read; remove all but the latest"
                )

            entry.files, entry.notes = refuse, []
        entries.append(entry)
    return entries
