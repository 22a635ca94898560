"""Import `marking.sqlite`, in which the desk of version 0.2 kept its events."""

import json
import re
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from autograder.errors import InputError, refuse_newer
from autograder.staff.record.database import TermRecord
from autograder.staff.record.desk_log import Log, Slot, SlotEdit

FILE = "marking.sqlite"
_WEEK_COLUMN = 4  # the columns before it are the same for all events of an action


def _rows(path: Path) -> list[Any]:
    try:
        with closing(sqlite3.connect(path)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            refuse_newer(path, version, 1)
            query = "SELECT action, time, who, why, week, kind, subject, key, value FROM events ORDER BY id"
            return database.execute(query).fetchall() if version else []
    except sqlite3.Error as error:
        raise InputError(f"{path} holds the desk's marks, and cannot be used: {error}.") from None


def import_desk(record: TermRecord, path: Path, weeks: Mapping[str, Mapping[str, str]]) -> None:
    """That version knew a week by its package. `weeks` has, for each package, the ids of its weeks by their names."""
    rows = _rows(path)
    for package, ids_by_name in weeks.items():
        for week in ids_by_name.values():
            shared = " and ".join(ids_by_name) if len(ids_by_name) > 1 else ""
            _import_week(Log(record, week), [row for row in rows if row[_WEEK_COLUMN] == package], shared)


def _import_week(log: Log, rows: list[Any], shared: str) -> None:
    newer = {event.slot for event in log.since()}
    latest: dict[Slot, int] = {}
    actions: dict[str, int] = {}
    for (action, time, who, why), events in groupby(rows, key=lambda row: row[:_WEEK_COLUMN]):
        edits = []
        for *_, kind, subject, key, text in events:
            slot = Slot(kind, subject, key)
            value = json.loads(text)
            if shared and value and kind == "adjustment":
                value["weeks"] = shared
            if slot not in newer:
                edits.append(SlotEdit(slot, value, latest.get(slot, 0)))
        if undone := re.fullmatch(r"(Undo of change )(\d+)", why):
            why = f"{undone[1]}{actions.get(undone[2], undone[2])}"
        for event in log.append(edits, who, why, datetime.fromisoformat(time)):
            actions[str(action)] = event.action
            latest[event.slot] = event.id
