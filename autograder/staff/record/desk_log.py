"""What is done in the marking desk: events, which are only ever added to the record.

An event gives a new value to one slot, such as a student's mark for one question. The latest event of a slot counts.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from autograder.errors import InputError

from .database import TermRecord

Kind = Literal["rubric", "mark", "comment", "adjustment", "viva"]
_UNDO = "Undo of change "
_ABOVE_ALL_IDS = 2**62
# In the queries below, `ORDER BY +id` keeps SQLite from choosing its index by the order in place of the condition.
_SELECT = "SELECT id, action, time, who, why, kind, subject, key, value, replaces FROM events WHERE week = ?"


class Slot(NamedTuple):
    kind: Kind
    subject: str  # a student, or the question of a rubric item
    key: str  # the question of a mark, `sheet` or `result` for a viva, or else an id of the slot's own


class SlotEdit(NamedTuple):
    slot: Slot
    value: dict[str, Any] | None  # None takes it away
    seen: int = 0  # the slot's latest event when the assistant looked at it


class Event(NamedTuple):
    id: int
    action: int  # events that were made together share this number, and are undone together
    time: datetime
    who: str
    why: str
    slot: Slot
    value: dict[str, Any] | None
    replaces: int

    @property
    def is_undo(self) -> bool:
        return self.why.startswith(_UNDO)


class Conflict(InputError):
    """Something has changed since the assistant looked at it. Nothing was saved."""


def _event(row: Sequence[Any]) -> Event:
    number, action, time, who, why, kind, subject, key, value, replaces = row
    slot = Slot(kind, subject, key)
    return Event(number, action, datetime.fromisoformat(time), who, why, slot, json.loads(value), replaces)


class Log:
    """The events of one week."""

    def __init__(self, record: TermRecord, week: str) -> None:
        self._record = record
        self._week = week

    def _select(self, condition: str, *values: object) -> list[Event]:
        with self._record.reading() as database:
            return list(map(_event, database.execute(f"{_SELECT} {condition}", (self._week, *values))))

    def since(self, event: int = 0) -> list[Event]:
        return self._select("AND id > ? ORDER BY id", event)

    def about(self, student: str) -> list[Event]:
        return self._select("AND subject = ? AND kind != 'rubric' ORDER BY +id DESC", student)

    def latest(self, count: int, before: int | None = None) -> list[Event]:
        """The first event of each of the latest actions."""
        return self._select(
            "AND id < ? AND id = action ORDER BY id DESC LIMIT ?", before or _ABOVE_ALL_IDS, count
        )

    def action(self, number: int) -> list[Event]:
        return self._select("AND action = ? ORDER BY +id", number)

    def size(self, action: int) -> int:
        with self._record.reading() as database:
            return int(
                database.execute("SELECT count(*) FROM events WHERE action = ?", (action,)).fetchone()[0]
            )

    def get(self, event: int) -> Event | None:
        return next(iter(self._select("AND id = ?", event)), None)

    def current(self, slot: Slot) -> Event | None:
        events = self._select("AND kind = ? AND subject = ? AND key = ? ORDER BY +id DESC LIMIT 1", *slot)
        return events[0] if events else None

    def recent(self, count: int) -> list[Event]:
        return self._select("ORDER BY id DESC LIMIT ?", count)

    def append(
        self, edits: Sequence[SlotEdit], who: str, why: str = "", when: datetime | None = None
    ) -> list[Event]:
        """Save all of the edits, or none if a slot has changed since it was seen. Gives the new events.

        An edit that gives a slot the value that it has is left out, so that a repeat is harmless.
        """
        time = (when or datetime.now(UTC)).isoformat(timespec="seconds")
        with self._record.writing() as database:
            action = database.execute("SELECT coalesce(max(id), 0) + 1 FROM events").fetchone()[0]
            for slot, value, seen in edits:
                last = self.current(slot)
                if value == (last.value if last else None):
                    continue
                if last and last.id != seen:
                    raise Conflict(
                        f"Nothing was saved, because {last.who} changed this after you opened the page."
                    )
                database.execute(
                    "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (action, time, who, why, self._week, *slot, json.dumps(value), last.id if last else 0),
                )
            return self.action(action)

    def state(self, event: Event) -> Literal["in force", "undone", "replaced"]:
        current, before = self.current(event.slot), self.get(event.replaces)
        if not current or current.value == event.value:
            return "in force"
        is_taken_back = current.is_undo and current.value == (before.value if before else None)
        return "undone" if is_taken_back else "replaced"

    def state_of_action(self, action: int) -> str:
        """It is in force as long as any part of it is."""
        with self._record.reading():
            states = []
            for event in self.action(action):
                states.append(self.state(event))
                if states[-1] == "in force":
                    break
        return states[-1]

    def parts_in_force(self, action: int) -> int:
        with self._record.reading():
            return sum(self.state(event) == "in force" for event in self.action(action))

    def undoing(self, action: int, event: int | None = None) -> tuple[list[SlotEdit], str]:
        """The edits that take back the action or one of its events, and the reason to save with them."""
        to_undo = [part for part in self.action(action) if event in (None, part.id)]
        if not to_undo:
            raise InputError(f"There is no change number {action} in this week.")
        edits = []
        for part in to_undo:
            before, current = self.get(part.replaces), self.current(part.slot)
            if len(to_undo) > 1 and self.state(part) != "in force":
                continue  # what has since been changed for one student stays
            # A later change that was itself undone is no obstacle.
            seen = current.id if current and current.value == part.value else part.id
            edits.append(SlotEdit(part.slot, before.value if before else None, seen))
        return edits, f"{_UNDO}{action}"
