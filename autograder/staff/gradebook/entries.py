"""Read the rows of marks or overrides that are for one week, and find whom each is about."""

from collections.abc import Iterator

from autograder.staff.formats.tables import Spreadsheet, TableLine
from autograder.staff.lms.models import Id, Person
from autograder.staff.lms.people import as_id, id_columns

from .identity import Directory
from .policy import Weeks

NEAR_WEEK = {"week": ("week", "wk", "assignment", "homework", "hw")}


class Students:
    """Everyone in the gradebook or on an earlier roster. The id that reports show comes before any other."""

    def __init__(self, people: list[Person], former: Directory) -> None:
        self._former = former
        self._shown = {person.id for person in people}
        self._directory = Directory(people)

    def called(self, name: str) -> str | None:
        """The id that reports show for the one student who has this id of any kind."""
        if name in self._shown:
            return name
        people = self._directory.find([Id("own", name)]).people
        return people[0].id if len(people) == 1 else None

    def on(self, sheet: Spreadsheet, line: TableLine) -> str:
        """The id that reports show for the student whom this line is about."""
        ids = [Id(kind, as_id(line[column])) for column, kind in id_columns(sheet).items() if line[column]]
        if not ids:
            raise line.error("this row has no id")
        if len(ids) == 1 and ids[0].kind == "own" and ids[0].value in self._shown:
            return ids[0].value
        people, candidates = self._directory.find(ids)
        if not people and not candidates:
            people, candidates = self._directory.find([Id("own", ids[0].value)])
        if not people and not candidates:
            people = self._former.find(ids).people or self._former.find([Id("own", ids[0].value)]).people
        if not people:
            who = " or ".join(person.id for person in candidates)
            cause = f"could be {who}" if who else "is on no roster and handed nothing in"
            raise line.error(f"the student {ids[0].value!r} {cause}")
        return people[0].id


def week_column(sheet: Spreadsheet, *, shared: bool) -> int | None:
    """A file that all weeks share must say which week each row is for."""
    return sheet.required("week", "assignment") if shared else sheet.column("week", "assignment")


def lines_of_week(sheet: Spreadsheet, column: int | None, weeks: Weeks) -> Iterator[TableLine]:
    """The lines that are for the week that is being graded."""
    for line in sheet.lines:
        try:
            wanted = column is None or weeks.is_current(line[column])
        except ValueError as error:
            raise line.error(str(error)) from None
        if wanted:
            yield line
