"""The desk's events as the marks, adjustments and comments that a grade is made from."""

from collections.abc import Iterable, Mapping

from autograder.staff.record.desk_log import Event, Kind, Slot

from .entries import Students
from .marks import Mark, RubricItem
from .overrides import Override
from .reasons import Reason, because
from .viva import Viva, result_for


class DeskEntries:
    """The latest event of each slot. The subject of an event is looked up as any id is, so a roster may change."""

    def __init__(self, students: Students, questions: Mapping[str, float]) -> None:
        self._students, self._questions = students, questions
        self._slots: dict[tuple[Kind, str], dict[str, Event]] = {}
        self.last = 0
        self.marked_questions: set[str] = set()
        # Each version of an answer keeps its own mark, by the student, and then by the question and the text.
        self._marks: dict[str, dict[tuple[str, str], Event]] = {}

    def apply(self, events: Iterable[Event]) -> set[str] | None:
        """Gives the students whose grades may have changed, or None for everyone."""
        students, everyone = set(), False
        for event in events:
            (kind, _, key), self.last, owner = event.slot, event.id, self.owner(event.slot)
            if kind == "mark":
                self._apply_mark(owner, event)
            self._slots.setdefault((kind, owner), {})[key] = event
            students.add(owner)
            everyone |= kind == "rubric" or (kind == "mark" and key not in self.marked_questions)
            self.marked_questions |= {key} if kind == "mark" else set()
        return None if everyone else students

    def owner(self, slot: Slot) -> str:
        """The student under the id that they have now, or the question of a rubric's item."""
        return slot.subject if slot.kind == "rubric" else self._students.called(slot.subject) or slot.subject

    def _apply_mark(self, student: str, event: Event) -> None:
        marks, question = self._marks.setdefault(student, {}), event.slot.key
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
        """By key. An event whose value is None has taken its slot's value away."""
        return self._slots.get((kind, subject), {})

    def marks(self, student: str) -> list[Mark]:
        events = self._marks.get(student, {}).values()
        return list(filter(None, (self.mark_of(event) for event in events)))

    def mark_of(self, event: Event) -> Mark | None:
        """None also if the mark had nothing but items that have since been removed. It is then to be given again."""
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
            Override("adjust", "", own["points"], own["reason"]) for own in values if own and own["points"]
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
        values = [event.value for event in self.slots("adjustment", student).values() if event.value]
        general = [because("comment", text=own["reason"]) for own in values if not own["points"]]
        general += [because("which-week", **own) for own in values if own["points"] and "weeks" in own]
        on_lines = (event.value for member in team for event in self.slots("comment", member).values())
        return general + [because("line-comment", **own) for own in on_lines if own]
