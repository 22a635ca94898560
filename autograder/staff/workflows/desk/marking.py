"""What an assistant can change in a week. Each change is checked, and is on disk before its function returns."""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from autograder.display import counted, number
from autograder.errors import InputError
from autograder.staff.gradebook.book import Row
from autograder.staff.questioning.models import VivaSheet
from autograder.staff.record.desk_log import Conflict, Event, Slot, SlotEdit

from .files import keeping_files_current
from .handed_in import HandedIn
from .saved import Saved
from .viva import StudentsViva
from .week import EMPTY, WeekView, short_id

MAX_TEXT = 5000  # characters
MAX_NAME = 80  # characters of an assistant's name
_MAX_QUOTED_LINE = 100  # characters
_ROUNDING = 1e-6  # points


class NeedsAgreement(InputError):
    """The change is made only if the assistant agrees to this text. Pass its `key` as `agreed` to go on."""

    @property
    def key(self) -> str:
        return short_id(str(self))


def _text(text: str, what: str, *, required: bool = True) -> str:
    if len(text) > MAX_TEXT:
        raise InputError(f"{what} is longer than the limit of {MAX_TEXT:,} characters.")
    if required and not text.strip():
        raise InputError(f"{what} is empty.")
    return text.replace("\r\n", "\n").rstrip().lstrip("\n")


def _points(text: str, most: float) -> float:
    try:
        points = float(text.strip().replace(",", ".").replace("\u2212", "-") or 0)
    except ValueError:
        points = math.nan
    if not abs(points) <= most:
        raise InputError(f"{text[:20]!r} is not a number of points from -{number(most)} to {number(most)}.")
    return points


def can_be_adjusted(row: Row) -> bool:
    """Whether there is a grade, or will be one."""
    return row.grade.status != "excused" and (row.grade.score is not None or not row.is_absent)


class Marking:
    """One assistant's changes to a week.

    In these methods `key` is a student's key. `seen` is the id of the event that the page showed, so that a colleague's
    later change is not overwritten. `once` is an id of the form, so that sending it twice changes nothing more.
    """

    def __init__(self, view: WeekView, who: str, agreed: str = "") -> None:
        self._view = view
        self._who = who.strip()
        self._agreed = agreed

    def _ask(self, text: str) -> None:
        question = NeedsAgreement(text)
        if question.key != self._agreed:
            raise question

    def _save(self, edits: Sequence[SlotEdit], why: str = "") -> Saved:
        view = self._view
        who = _text(self._who, "Your name")[:MAX_NAME]
        students = view.touched_by(edit.slot for edit in edits)
        before = {student: view.row(view.key_of[student]) for student in students}
        with keeping_files_current(view, students):
            events = view.log.append(edits, who, why)
        return Saved(events, [(row, view.row(view.key_of[student])) for student, row in before.items()])

    def undo(self, action: int, event: int | None = None) -> Saved:
        return self._save(*self._view.log.undoing(action, event))

    def draw_for_viva(self, sheets: Mapping[str, VivaSheet]) -> Saved:
        view = self._view
        vivas = (StudentsViva(view, view.row(view.key_of[student])) for student in sheets)
        return self._save([viva.drawing(sheets[viva.row.student]) for viva in vivas])

    def record_viva(
        self, key: str, sheet_seen: int, seen: int, verdicts: Sequence[str], *, excused: bool = False
    ) -> Saved:
        viva = StudentsViva(self._view, self._view.row(key))
        return self._save([viva.recording(sheet_seen, seen, verdicts, excused=excused)])

    def rubric(self, question: str) -> dict[str, Event]:
        """The items by their keys. A question that has never had any gets those of `answers.md`."""
        view = self._view
        if not view.rubric(question) and (guide := view.guides.get(question)) and guide.rubric:
            edits = [
                SlotEdit(Slot("rubric", question, f"item{place}"), {"points": points, "text": text})
                for place, (points, text) in enumerate(guide.rubric, 1)
            ]
            with suppress(Conflict):  # another desk was quicker
                view.log.append(edits, "answers.md")
            view.catch_up()
        return {key: event for key, event in view.rubric(question).items() if event.value}

    def set_item(
        self,
        question: str,
        item: str,
        seen: int,
        points: str,
        text: str,
        *,
        remove: bool,
        uses: int | None = None,
    ) -> Saved:
        """`uses` is the number of marks with this item that the page showed."""
        view = self._view
        slot = Slot("rubric", question, _text(item, "The item's id"))
        marks = view.marks_with(question).get(item, [])
        old = self.rubric(question).get(item)
        if remove:
            if old and old.value:
                emptied = sum(mark.value is not None and len(mark.value["items"]) == 1 for mark in marks)
                self._ask(
                    f"Remove the item “{old.value['text']}”? That changes {counted(len(marks), 'mark')}. An answer "
                    f"that has no other item or points must be marked again, and there are up to {emptied} of those."
                )
            return self._save([SlotEdit(slot, None, seen)])
        value = {
            "points": _points(points, view.about.questions[question]),
            "text": _text(text, "The item's text"),
        }
        if uses not in (None, len(marks)) and not (old and old.value == value):
            self._ask(
                f"This item is now in {counted(len(marks), 'mark')}, and not in {uses}. Change them all?"
            )
        if not old and any(event.value == value for event in self.rubric(question).values()):
            return Saved([], [])
        return self._save([SlotEdit(slot, value, seen)])

    def _mark(self, key: str, question: str, seen: int | None, value: dict[str, Any]) -> SlotEdit:
        view = self._view
        row = self._view.row(key)
        if not row.work or value["answer"] != row.work.answer_id(question):
            raise Conflict(
                "Nothing was saved, because a regrade has changed this answer. Read the new one below."
            )
        typed = (
            mark for name, mark in row.grade.marks.items() if name in ("", question) and not mark.from_desk
        )
        if mark := next(typed, None):
            raise InputError(f"This answer is marked in {mark.line}. Change it there, or remove that row.")
        last = view.desk_mark(row, question)
        slot = last.slot if last else Slot("mark", row.student, question)
        if seen is None:
            seen = last.id if last else 0
        return SlotEdit(slot, value, seen)

    def mark(
        self,
        key: str,
        question: str,
        seen: int,
        answer: str,
        items: Collection[str],
        extra: str,
        comment: str,
    ) -> Saved:
        rubric = self.rubric(question)
        most = self._view.about.questions[question]
        if set(items) - rubric.keys():
            raise Conflict(
                "Nothing was saved, because an item that you chose has been removed from the rubric."
            )
        if not items and not extra.strip():
            raise InputError("Choose an item or type the points. For no points, type 0.")
        value = {
            "items": sorted(items),
            "extra": _points(extra, most),
            "answer": answer,
            "comment": _text(comment, "The comment", required=False),
        }
        return self._save([self._mark(key, question, seen, value)])

    def mark_empty(self, question: str, shown: int | None = None) -> Saved:
        """Give 0 to each answer that is empty and not marked yet. `shown` is the number that the page gave."""
        keys = sorted(self._view.empty[question])
        if keys and shown not in (None, len(keys)):
            self._ask(
                f"There are now {counted(len(keys), 'empty answer')}, and not {shown}. Give 0 to them all?"
            )
        value = {"items": [], "extra": 0, "comment": "There is no answer.", "answer": EMPTY}
        return self._save([self._mark(key, question, None, value) for key in keys])

    def comment(self, key: str, once: str, code: str, file: str, line: int, text: str) -> Saved:
        row = self._view.row(key)
        sources = HandedIn(self._view, row).sources
        if not row.work or code != short_id(row.work.content):
            raise Conflict(
                "Nothing was saved, because a regrade has changed this code. Check the line again."
            )
        lines = sources[file].split("\n") if file in sources else []
        if not 0 < line <= len(lines):
            raise InputError(f"{file} has no line {line}.")
        value = {
            "file": file,
            "line": line,
            "source": lines[line - 1].strip()[:_MAX_QUOTED_LINE],
            "text": _text(text, "The comment"),
        }
        if any(event.value == value for event in self._view.line_comments(row)):
            return Saved([], [])
        return self._save([SlotEdit(Slot("comment", row.student, once), value)])

    def edit(self, key: str, seen: int, points: str, text: str, *, remove: bool) -> Saved:
        """Change or remove one of the student's comments or adjustments, which the page showed as the event `seen`."""
        row = self._view.row(key)
        editable = (event for event in self._view.events(row) if event.slot.kind in ("comment", "adjustment"))
        event = next((event for event in editable if event.id == seen), None)
        if not event or not event.value:
            raise InputError("This student has no such comment or adjustment.")
        if remove:
            return self._save([SlotEdit(event.slot, None, seen)])
        if event.slot.kind == "comment":
            return self._save(
                [SlotEdit(event.slot, event.value | {"text": _text(text, "The comment")}, seen)]
            )
        value = self._adjustment(points, text)
        if self._view.log.state(event) == "in force" and value["points"] != event.value["points"]:
            self._check_adjustment([row], value["points"] - event.value["points"])
        return self._save([SlotEdit(event.slot, value, seen)])

    def _adjustment(self, points: str, reason: str) -> dict[str, Any]:
        return {
            "points": _points(points, self._view.book.terms.max_score),
            "reason": _text(reason, "The reason"),
        }

    def _check_adjustment(self, rows: list[Row], amount: float) -> None:
        if not all(map(can_be_adjusted, rows)):
            raise InputError(
                "There is no grade to adjust, because the week is excused or no work was handed in. To give a grade, "
                "add a row with a `score` to overrides.csv. With no points, this is saved as a comment."
            )
        most = self._view.book.terms.max_score
        totals = [row.grade.so_far + amount for row in rows if row.grade.so_far is not None]
        if outside := [total for total in totals if (total > most + _ROUNDING and amount > 0) or total < 0]:
            farthest = number(max(outside) if amount > 0 else min(outside))
            whose = "the grade" if len(rows) == 1 else f"{counted(len(outside), 'grade')}, at the most"
            limit = "A grade stops at 0." if amount < 0 else "That is more than full marks."
            self._ask(
                f"{amount:+g} points take {whose} to {farthest} of {number(most)}. {limit} Save it all the same?"
            )

    def adjust(self, keys: Collection[str], once: str, points: str, reason: str) -> Saved:
        """With no points it is a comment. Nobody gets the same points for the same reason twice."""
        view = self._view
        value = self._adjustment(points, reason)
        rows = list(map(view.row, sorted(keys)))
        if value["points"]:
            rows = list(filter(can_be_adjusted, rows)) or rows
        rows = [row for row in rows if all(event.value != value for event in view.adjustments(row))]
        if value["points"]:
            self._check_adjustment(rows, value["points"])
        return self._save(
            [SlotEdit(Slot("adjustment", row.student, once), value) for row in rows], value["reason"]
        )

    def adjust_group(
        self, section: str, group: str, members: str, once: str, points: str, reason: str
    ) -> Saved:
        keys = self._view.sections[section].groups[group].members
        if members != short_id(*sorted(keys)):
            raise Conflict(
                "Nothing was saved, because these are no longer the same students. Look at the list again."
            )
        return self.adjust(keys, once, points, reason)
