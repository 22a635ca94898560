"""Blackboard's download: files called `Title_USERNAME_attempt_TIME_file`, and a receipt for each attempt."""

import os
import re

from ...files import decode
from ..entry import Entry
from ..submission import LmsRecord
from ..tree import Unreadable
from .items import Item, gathered, latest_of

_NAME = re.compile(
    r"(?P<who>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<file>.+))"
)
_PERSON = re.compile(r"[^:\n]+:\s*(?P<name>.*?)\s*\((?P<user>[^()\n]+)\)\s*$", re.MULTILINE)
_RENAMED = re.compile(r"^\t[^:\n]+: *(.+)\n\t[^:\n]+: *(.+)$", re.MULTILINE)


def claims(item: Item) -> bool:
    return not item.is_folder and bool(_NAME.fullmatch(item.name))


def _receipt(parts: list[tuple[Item, str]]) -> str:
    try:
        return "".join(decode(item.read()[:100_000]) for item, file in parts if not file)
    except (Unreadable, OSError):
        return ""


def read(items: list[Item]) -> list[Entry]:
    attempts: dict[str, dict[str, list[tuple[Item, str]]]] = {}
    for item in items:
        found = _NAME.fullmatch(item.name)
        assert found
        time = f"{found['day']}T{found['time'].replace('-', ':')}"
        attempts.setdefault(found["who"], {}).setdefault(time, []).append((item, found["file"] or ""))
    receipts = {who: _receipt(own[max(own)]) for who, own in attempts.items()}
    people = {who: person for who, text in receipts.items() if (person := _PERSON.match(text))}
    # Titles and usernames may both hold underscores. A receipt tells them apart; failing that, what all share does.
    titles = [
        who.removesuffix(person["user"])
        for who, person in people.items()
        if who.endswith(f"_{person['user']}")
    ]
    shared = titles[0] if titles else os.path.commonprefix(list(attempts))
    title = shared[: shared.rfind("_") + 1]
    entries = []
    for who, own in attempts.items():
        time = max(own)
        originals = {stored.strip(): original.strip() for original, stored in _RENAMED.findall(receipts[who])}
        names = (
            (item, re.split(r"[/\\]", originals.get(item.name, file))[-1]) for item, file in own[time] if file
        )
        record = LmsRecord("blackboard", people[who]["name"] if who in people else "", submitted=time)
        entries.append(Entry(who.removeprefix(title), gathered(names), latest_of(len(own), time), record))
    return entries
