"""What the files that systems import have in common: one column of grades, out of some maximum."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from autograder.staff.formats.tables import Spreadsheet, folded

from .models import FinishedGrade, Person


@dataclass(frozen=True)
class UploadRequest:
    titles: tuple[str, ...]  # what the LMS may call the week; the first is for a new column
    max_score: float
    column: str | None = None
    out_of: float | None = None
    deducts_late: bool | None = None  # whether the LMS has a late penalty of its own, if the policy says
    has_late_policy: bool = False  # whether the grades already take account of lateness


class Filled(NamedTuple):
    """One student's entry in the file to import."""

    grade: FinishedGrade
    person: Person | None  # their row in the template, if there is one
    value: str


class LmsUpload(ABC):
    """The file to import. With a template, `people` are its rows. Without one, a module writes the ids itself."""

    NAME: str
    EXCUSED = ""  # what a cell holds for an excused student, if the system can import that
    NEEDS_TEMPLATE = False

    def __init__(self, request: UploadRequest) -> None:
        self.request = request
        self.heading = request.column or request.titles[0]
        self.most = request.out_of or request.max_score  # what the grades are out of
        self.people: list[Person] | None = None
        self.index: int | None = None  # of the template's column that takes the grades
        self.remarks: list[str] = []
        self.apart = 0  # how many grades are in a further file, and not in the main one

    @abstractmethod
    def read_template(self, sheet: Spreadsheet) -> None: ...

    @abstractmethod
    def files(self, filled: list[Filled]) -> dict[str, str | bytes]:
        """The files by the ending of their names, with the main one first."""

    def refusal(self, filled: Filled) -> str | None:
        """Why this grade must not be written, if it must not."""
        return None

    def by_hand(self, filled: Filled) -> str | None:
        """What to do if the grade is right but the import cannot take it. Its feedback is still returned."""
        return None

    def may_be_late(self, filled: Filled) -> bool:
        """Whether the system could take a late penalty of its own from this grade."""
        return False

    def penalty_refusal(self, filled: Filled) -> str | None:
        request = self.request
        may_deduct_twice = request.has_late_policy and request.deducts_late is None
        if not (may_deduct_twice and filled.grade.score and self.may_be_late(filled)):
            return None
        return (
            f"The grade already takes account of lateness, and {self.NAME}'s own late penalty would lower it. "
            "Make sure that this penalty is off, and add `lms_late_penalty: false` to policy.yaml."
        )

    def preview(self, filled: list[Filled]) -> None:  # noqa: B027
        """Look at all the grades before any is refused, for a system in which one row affects another."""

    def current(self, person: Person | None) -> str:
        """What the template has as this person's grade."""
        return person.line[self.index] if person and person.line else ""

    def is_excused(self, person: Person | None) -> bool:
        return folded(self.current(person)) in ("ex", "excused", "exempt", "exempted")

    def choose_column(
        self, sheet: Spreadsheet, columns: Iterable[int], names: Callable[[str], Iterable[str]]
    ) -> None:
        """Take the one column that has the wanted title. `names` gives the titles and ids in a heading."""
        columns = list(columns)
        titles = [self.request.column] if self.request.column else self.request.titles
        wanted = set(map(folded, titles))
        matching = []
        for index in columns:
            heading = sheet.headings[index]
            if wanted.intersection(map(folded, (heading, *names(heading)))):
                matching.append(index)
        if len(matching) != 1:
            problem = "several columns are" if matching else "no column of grades is"
            choices = "; ".join(sheet.headings[index] for index in matching or columns) or "there are none"
            raise sheet.header.error(
                f"{problem} called {self.heading!r}. Say with --column which one takes the grades: {choices}"
            )
        self.index = matching[0]
        self.heading = sheet.headings[self.index]

    def set_maximum(self, sheet: Spreadsheet, text: str | None, where: str) -> None:
        """Take the column's maximum from `text`. `where` says where the template should have it."""
        stated = float(text.replace(",", ".")) if text and re.fullmatch(r"\d+([.,]\d+)?", text) else 0
        if stated and self.request.out_of not in (None, stated):
            raise sheet.header.error(f"{self.heading!r} is out of {stated:g}, which differs from --out-of")
        if not (most := stated or self.request.out_of):
            raise sheet.header.error(
                f"the maximum of {self.heading!r} is not in {where}, so the grades cannot be scaled. "
                f"Export the file from {self.NAME} again, or give the maximum with --out-of."
            )
        self.most = most
