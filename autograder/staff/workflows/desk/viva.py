"""A student's viva as the desk keeps it: one event holds the sheet, and another the result."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from autograder.errors import InputError
from autograder.staff.gradebook.book import Row
from autograder.staff.gradebook.viva import result_for, sheet_digest
from autograder.staff.questioning.models import VivaSheet
from autograder.staff.record.desk_log import Conflict, Event, Slot, SlotEdit
from autograder.staff.record.stored import result_of

from .week import WeekView


class StudentsViva:
    def __init__(self, view: WeekView, row: Row) -> None:
        self.row = row
        self._record = view.term.record
        self._events: Mapping[str, Event] = view.results.cases.desk.slots("viva", row.student)
        drawn = self._value("sheet")
        self.sheet = VivaSheet.model_validate(drawn["sheet"]) if drawn else None
        self.code: str | None = drawn["code"] if drawn else None  # the digest of the files that it asks about
        self.result = result_for(drawn, self._value("result"))
        self._digest = sheet_digest(drawn) if drawn else None

    def _value(self, key: str) -> dict[str, Any] | None:
        return self._events[key].value if key in self._events else None

    def seen(self, key: str) -> int:
        return self._events[key].id if key in self._events else 0

    @cached_property
    def counting_code(self) -> str | None:
        """The digest of the files that give the grade. None if there are none, or they are only the stubs."""
        work = self.row.work
        if not work or not work.run or work.score is None or self.row.grade.status == "missing":
            return None
        produced_by = result_of(self._record, work.run).produced_by
        return produced_by.submission if produced_by else None

    @property
    def needs_sheet(self) -> bool:
        """A sheet may have been printed, so it is replaced only if other code counts and the viva is not yet held."""
        if self.result or not self.counting_code:
            return False
        return not self.sheet or not self.sheet.questions or self.is_for_other_code

    @property
    def state(self) -> str:
        if not self.result:
            return "not held yet" if self.sheet and self.sheet.questions else "no questions"
        right = self.result["right"]
        return "excused" if self.result["excused"] else f"{sum(right)} of {len(right)} right"

    def verdict(self, question: int) -> str:
        if not self.result or question >= len(self.result["right"]):
            return ""
        return "right" if self.result["right"][question] else "wrong"

    @property
    def is_for_other_code(self) -> bool:
        """Whether another version of the work counts now."""
        return bool(self.sheet) and self.code != self.counting_code

    def _edit(self, key: str, value: dict[str, Any], seen: int) -> SlotEdit:
        slot = self._events[key].slot if key in self._events else Slot("viva", self.row.student, key)
        return SlotEdit(slot, value, seen)

    def drawing(self, sheet: VivaSheet) -> SlotEdit:
        value = {
            "code": self.counting_code,
            "asked": len(sheet.questions),
            "sheet": sheet.model_dump(mode="json"),
        }
        return self._edit("sheet", value, self.seen("sheet"))

    def recording(self, sheet_seen: int, seen: int, verdicts: Sequence[str], *, excused: bool) -> SlotEdit:
        """Each verdict is `right` or `wrong`. A question that has none is not taken to be wrong."""
        if not self.sheet or not self.sheet.questions:
            raise InputError("This student has no questions. Run `autograder viva` to make them.")
        if sheet_seen != self.seen("sheet"):
            raise Conflict("Nothing was saved, because the questions changed after you opened the page.")
        asked = len(self.sheet.questions)
        if not excused and (len(verdicts) != asked or not set(verdicts) <= {"right", "wrong"}):
            raise InputError("Mark each answer as right or wrong.")
        right = [] if excused else [verdict == "right" for verdict in verdicts]
        return self._edit("result", {"right": right, "excused": excused, "sheet": self._digest}, seen)
