"""Canvas's "Download Submissions": files called `name[_LATE]_USER_ATTACHMENT_file`."""

import re
from typing import NamedTuple

from ..entry import Entry
from ..submission import LmsRecord
from .items import Item, gathered, latest_of

_ANONYMOUS = re.compile(
    r"(?P<name>(?:LATE_)?)anon_(?P<user>[0-9A-Za-z]{5})_(?:(?P<attachment>\d+)_)?(?P<file>.+)"
)
_LATE = re.compile(r"(^|_)LATE_?$|-late$")
_IDS = re.compile(r"(?=_(?P<user>\d+)_(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+))")


class _Upload(NamedTuple):
    attachment: int
    file: str
    name: str
    item: Item


def claims(item: Item) -> bool:
    return not item.is_folder and bool(_ANONYMOUS.fullmatch(item.name) or _IDS.search(item.name))


def _parse(item: Item, known: frozenset[str]) -> tuple[str, _Upload]:
    if found := _ANONYMOUS.fullmatch(item.name):
        name = found["name"]
    else:
        # In team_3_4821_990017_x.py the first number belongs to the name.
        readings = list(_IDS.finditer(item.name))
        found = min(readings, key=lambda reading: (reading["user"] not in known, len(reading["user"]) < 3))
        name = item.name[: found.start()]
    return found["user"], _Upload(int(found["attachment"] or 0), found["file"], name, item)


def read(items: list[Item], known: frozenset[str]) -> list[Entry] | None:
    """None if the names only look like Canvas's, as `ada_2026_03_02.py` does: they would merge several students."""
    by_user: dict[str, list[_Upload]] = {}
    for user, upload in (_parse(item, known) for item in items):
        by_user.setdefault(user, []).append(upload)
    entries = []
    for user, uploads in by_user.items():
        latest = {upload.file: upload for upload in sorted(uploads, key=lambda upload: upload.attachment)}
        counts = {file: sum(upload.file == file for upload in uploads) for file in latest}
        notes = [
            note
            for file, count in counts.items()
            for note in latest_of(count, f"{file}, {latest[file].attachment}")
        ]
        marked = [_LATE.subn("", upload.name) for upload in latest.values()]
        names = {_LATE.sub("", upload.name) for upload in uploads}
        if len(names) > 1 or (len(by_user) == 1 and max(counts.values()) > 3):
            return None
        record = LmsRecord("canvas", marked[0][0], late=any(late for _, late in marked))
        entries.append(
            Entry(user, gathered((upload.item, file) for file, upload in latest.items()), notes, record)
        )
    return entries
