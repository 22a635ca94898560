"""The command that shows where the term stands."""

from typing import TYPE_CHECKING

from autograder.student.options import CourseOption

from .output import NAMES_WIDTH, table

if TYPE_CHECKING:
    from autograder.staff.workflows.status import WeekStatus

_REASONS_SHOWN = 10


def _publication(week: "WeekStatus") -> str:
    shown = "no" if week.shown is None else f"to {week.shown} of {week.students}"
    return f"{shown}, {week.mailed} mailed" if week.mailed else shown


def _cells(week: "WeekStatus") -> list[str]:
    is_graded = week.published is not None
    held = {student for students in week.held.values() for student in students}
    marked = "" if week.unmarked is None else f"{week.handed_in - week.unmarked} of {week.handed_in}"
    return [
        week.week,
        "yes" if week.released else "no",
        f"{week.handed_in} of {week.students}" if is_graded or week.handed_in else "",
        str(week.graded) if is_graded else "",
        marked,
        str(len(held)) if is_graded else "",
        {None: "", True: "current", False: "out of date"}[week.published],
        _publication(week) if is_graded else "",
    ]


def _details(week: "WeekStatus") -> list[str]:
    from autograder.display import clip

    lines = [week.problem] if week.problem else []
    for boundary in week.boundaries:
        closes = f", and closes {boundary.closes}" if boundary.closes else ""
        fetch = f" The next time to collect is {boundary.next_fetch}." if boundary.next_fetch else ""
        lines.append(f"Due {boundary.due} for {clip(boundary.who, NAMES_WIDTH)}{closes}.{fetch}")
    if week.regrades:
        lines.append(f"Regrade requests that wait for a reply on the server: {week.regrades}.")
    held = list(week.held.items())
    lines += [
        f"Held for {clip(', '.join(students), NAMES_WIDTH)}: {reason}"
        for reason, students in held[:_REASONS_SHOWN]
    ]
    if len(held) > _REASONS_SHOWN:
        lines.append(
            f"There are {len(held) - _REASONS_SHOWN} more reasons, in the column `concerns` of grades.csv."
        )
    if week.next:
        lines.append(f"Next: {week.next}")
    elif not week.problem and week.published:
        lines.append("The grades are exported, and have not changed since.")
    return lines


def status(course: CourseOption = None) -> None:
    """Show each week: what is handed in, graded, marked and held, and the next command."""
    from autograder.display import visible
    from autograder.staff.workflows.status import status as weeks_of

    weeks = weeks_of(course=course)
    headings = ["week", "released", "handed in", "graded", "marked", "held", "feedback", "published"]
    table(headings, list(map(_cells, weeks)), range(2, 6))
    next_to_release = next((week for week in weeks if not week.released), None)
    for week in weeks:
        is_under_way = week.released or week.problem or (week.boundaries and "release" not in week.next)
        if is_under_way or week is next_to_release:
            print(f"\n{week.week}", *(f"  {visible(line)}" for line in _details(week)), sep="\n")
