"""Gradescope's "Export submissions": a folder for each, and a file that says whose it is."""

import re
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


def read(items: list[Item], context: Context) -> list[Entry]:
    metadata = _metadata(next(item for item in items if item.name == METADATA))
    attempts: dict[str, list[Entry]] = {}
    unclaimed = []
    for item in (item for item in items if item.name != METADATA):
        about = metadata.get(item.name)
        people = about.get(":submitters") if isinstance(about, dict) else None
        if not isinstance(about, dict) or not isinstance(people, list) or not people:
            unclaimed.append(item)
            continue
        try:
            time = instant(str(about.get(":created_at")), zone("UTC")).astimezone(UTC).isoformat()
        except ValueError:
            time = ""
        for number, person in enumerate(people, 1):
            fields = person if isinstance(person, dict) else {}
            sid, email, name = (
                re.sub(r"^(~|null)$", "", str(fields.get(key, ""))) for key in (":sid", ":email", ":name")
            )
            student = sid or email or f"{item.name}-{number}"
            notes = [note(NoteKind.GROUP, count=len(people))] if len(people) > 1 else []
            attempts.setdefault(student, []).append(
                Entry(student, item.files, notes, LmsRecord("gradescope", name, email, time))
            )
    in_order = (sorted(own, key=lambda entry: entry.record.submitted) for own in attempts.values())
    return [entry for own in in_order for entry in own] + folder.read(unclaimed)


def sender(student: str, record: LmsRecord) -> Sender:
    ids = [Id("sis", student)] if student != record.email else []
    return Sender(
        (*ids, *([Id("email", record.email)] if record.email else [])), record.name, record.submitted
    )
