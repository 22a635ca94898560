"""Gradescope's "Export submissions": a folder for each, and a file that says whose it is."""

import re
from collections.abc import Iterator
from datetime import UTC
from typing import Any

import yaml

from autograder.errors import InputError
from autograder.files import decode
from autograder.staff.formats.dates import instant, zone
from autograder.trusted.intake.entry import Entry
from autograder.trusted.intake.tree import Unreadable
from autograder.trusted.results.notes import NoteKind, note
from autograder.trusted.results.origin import LmsRecord

from . import folder
from .items import Item
from .models import Context, Id, Sender

METADATA = "submission_metadata.yml"


def _metadata(item: Item) -> dict[str, Any]:
    try:
        text = re.sub(r"(?m)^(---|\.\.\.) *$", "", decode(item.read(), errors="replace"))
        # The base loader keeps ids such as 0042117 as text, and lets Ruby's tags pass.
        metadata = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, Unreadable, TypeError, ValueError) as error:
        raise InputError(f"{METADATA} cannot be read: {' '.join(str(error).split())[:200]}") from None
    if not isinstance(metadata, dict):
        raise InputError(f"{METADATA} lists no submissions. Export them from Gradescope again.")
    return metadata


def _time(text: str) -> str:
    """In ISO 8601 and in UTC, or nothing if it cannot be read."""
    try:
        return instant(text, zone("UTC")).astimezone(UTC).isoformat()
    except ValueError:
        return ""


def _entries(item: Item, people: list[Any], time: str) -> Iterator[Entry]:
    """Each of a submission's submitters gets an entry with the same files."""
    for number, person in enumerate(people, 1):
        fields = person if isinstance(person, dict) else {}
        sid, email, name = (
            re.sub(r"^(~|null)$", "", str(fields.get(key, ""))) for key in (":sid", ":email", ":name")
        )
        student = sid or email or f"{item.name}-{number}"
        notes = [note(NoteKind.GROUP, count=len(people))] if len(people) > 1 else []
        yield Entry(student, item.files, notes, LmsRecord("gradescope", name, email, time))


def read(items: list[Item], context: Context) -> list[Entry]:
    metadata = _metadata(next(item for item in items if item.name == METADATA))
    by_student: dict[str, list[Entry]] = {}
    unclaimed = []
    for item in items:
        if item.name == METADATA:
            continue
        about = metadata.get(item.name)
        people = about.get(":submitters") if isinstance(about, dict) else None
        if not isinstance(about, dict) or not isinstance(people, list) or not people:
            unclaimed.append(item)
            continue
        for entry in _entries(item, people, _time(str(about.get(":created_at")))):
            by_student.setdefault(entry.student, []).append(entry)
    entries = []
    for attempts in by_student.values():
        entries += sorted(attempts, key=lambda entry: entry.record.submitted)
    return entries + folder.read(unclaimed)


def sender(student: str, record: LmsRecord) -> Sender:
    ids = []
    if student != record.email:
        ids.append(Id("sis", student))
    if record.email:
        ids.append(Id("email", record.email))
    return Sender(tuple(ids), record.name, record.submitted)
