"""The desk's events as the marks, adjustments and comments that a grade is made from."""

from collections.abc import Iterable, Mapping

from autograder.staff.record.desk_log import Event, Kind, Slot

from .entries import Students
from .marks import Mark, RubricItem
from .overrides import Override
from .reasons import Reason, because
from .viva import Viva, result_for


class DeskEntries:
    """What the staff have entered in the desk. Each event sets one slot, such as one student's mark for one question.

    The student of an event is looked up like any other id, so the entries still apply after the roster changes.
    """

    def __init__(self, students: Students, questions: Mapping[str, float]) -> None:
        self._students = students
        self._questions = questions
        self._slots: dict[tuple[Kind, str], dict[str, Event]] = {}
        self.last = 0  # the id of the latest event that was applied
        self.marked_questions: set[str] = set()
        # Each version of an answer keeps its own mark, by the student, and then by the question and the text.
        self._marks: dict[str, dict[tuple[str, str], Event]] = {}

    def apply(self, events: Iterable[Event]) -> set[str] | None:
        """Gives the students whose grades may have changed, or None for everyone."""
        students = set()
        affects_everyone = False
        for event in events:
            kind, _, key = event.slot
            owner = self.owner(event.slot)
            self.last = event.id
            if kind == "rubric":
                affects_everyone = True
            elif kind == "mark":
                self._apply_mark(owner, event)
                # Once one student has a mark for a question, everyone needs one.
                if key not in self.marked_questions:
                    self.marked_questions.add(key)
                    affects_everyone = True
            self._slots.setdefault((kind, owner), {})[key] = event
            students.add(owner)
        return None if affects_everyone else students

    def owner(self, slot: Slot) -> str:
        """The student under the id that they have now, or the question of a rubric's item."""
        if slot.kind == "rubric":
            return slot.subject
        return self._students.called(slot.subject) or slot.subject

    def _apply_mark(self, student: str, event: Event) -> None:
        marks = self._marks.setdefault(student, {})
        question = event.slot.key
        before = self.slots("mark", student).get(question)
        if before and before.value and (event.is_undo or not event.value):
            marks.pop((question, before.value["answer"]), None)
        if event.value:
            marks[question, event.value["answer"]] = event

    def subjects(self) -> set[str]:
        """The students who have a mark, an adjustment or a viva."""
        return {
            owner
            for (kind, owner), events in self._slots.items()
            if kind in ("mark", "adjustment", "viva") and any(event.value for event in events.values())
        }

    def slots(self, kind: Kind, subject: str) -> dict[str, Event]:
        """The latest event of each slot, by its key. An event whose value is None has emptied its slot."""
        return self._slots.get((kind, subject), {})

    def marks(self, student: str) -> list[Mark]:
        events = self._marks.get(student, {}).values()
        return list(filter(None, (self.mark_of(event) for event in events)))

    def mark_of(self, event: Event) -> Mark | None:
        """None if the event gives no mark, or if all the items that it had were since removed from the rubric."""
        question, value = event.slot.key, event.value
        if not value or question not in self._questions:
            return None
        rubric = tuple(
            RubricItem(item.value["text"], item.value["points"], key in value["items"])
            for key, item in self.slots("rubric", question).items()
            if item.value
        )
        if value["items"] and not value["extra"] and not any(item.applies for item in rubric):
            return None
        points = sum(item.points for item in rubric if item.applies) + value["extra"]
        return Mark(
            question,
            round(max(0, min(self._questions[question], points)), 6),
            value["comment"],
            value["answer"],
            f"the desk, change {event.action} by {event.who}",
            from_desk=True,
            rubric=rubric,
            further_points=value["extra"],
        )

    def overrides(self, student: str) -> list[Override]:
        values = (event.value for event in self.slots("adjustment", student).values())
        return [
            Override("adjust", "", value["points"], value["reason"])
            for value in values
            if value and value["points"]
        ]

    def viva(self, student: str) -> Viva:
        """A result goes with its sheet, so undoing the draw takes both away."""
        values = {key: event.value for key, event in self.slots("viva", student).items()}
        sheet = values.get("sheet")
        result = result_for(sheet, values.get("result"))
        if not sheet:
            return Viva()
        if not result:
            return Viva(sheet["asked"])
        if result["excused"]:
            return Viva(sheet["asked"], excused=True)
        return Viva(len(result["right"]), sum(result["right"]))

    def reasons(self, student: str, team: Iterable[str]) -> list[Reason]:
        """An adjustment of no points is a comment for one student. A comment on a line is for their whole group."""
        adjustments = [event.value for event in self.slots("adjustment", student).values() if event.value]
        reasons = [because("comment", text=value["reason"]) for value in adjustments if not value["points"]]
        for value in adjustments:
            if value["points"] and "weeks" in value:
                reasons.append(because("which-week", **value))
        for member in team:
            for event in self.slots("comment", member).values():
                if event.value:
                    reasons.append(because("line-comment", **event.value))
        return reasons
