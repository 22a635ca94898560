"""What a change did, in the words that confirm it."""

from dataclasses import dataclass

from autograder.display import counted, number
from autograder.staff.gradebook.book import Row
from autograder.staff.record.desk_log import Event


@dataclass(frozen=True)
class Saved:
    events: list[Event]  # none if everything was already as the form asked
    rows: list[tuple[Row, Row]]  # those who could be affected, before and after

    @property
    def effect(self) -> str:
        """On the grades. A grade that waits for something else is given as it stands so far."""
        moved = [(old, new) for old, new in self.rows if old.grade.so_far != new.grade.so_far]
        if not self.rows or not self.events:
            return ""
        if len({new.work.id if new.work else new.student for _, new in self.rows}) > 1:
            return f"That changed {counted(len(moved), 'grade')}."
        old, new = (moved or self.rows)[0]
        before = number(old.grade.so_far)
        after = number(new.grade.so_far)
        most = number(new.grade.max_score)
        if new.grade.so_far is None:
            return "There is no grade yet, and this will count once there is one." if new.is_held else ""
        change = f"went from {before} to {after}" if moved and before else f"is {after}"
        if new.grade.score is None:
            waits = "the other marks" if new.waits_for_marks else "a decision"
            return f"The grade so far {change} of {most}. It still waits for {waits}."
        return f"The grade {change} of {most}."
