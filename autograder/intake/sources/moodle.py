"""Moodle's "Download all submissions": folders or files called `Name_NUMBER_assignsubmission_file...`."""

import re

from ..entry import Entry
from ..submission import LmsRecord
from .items import Item, gathered

_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<number>\d*))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


def claims(item: Item) -> bool:
    return bool(_NAME.fullmatch(item.name))


def read(items: list[Item]) -> list[Entry]:
    parts: dict[str, list[tuple[Item, str]]] = {}
    names = {}
    for item in items:
        found = _NAME.fullmatch(item.name)
        assert found
        number = found["number"] or found["name"]  # the default group has no number
        names[number] = found["name"]
        parts.setdefault(number, []).append((item, found["file"] or ""))
    return [
        Entry(number, gathered(own), record=LmsRecord("moodle", names[number]))
        for number, own in parts.items()
    ]
