"""The command that looks for copied work."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.student.options import CourseOption

from .arguments import WeekOrFolder
from .output import progress, table

_PRINTED = 10


def similar(
    week: WeekOrFolder,
    earlier: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="The same week's results from an earlier term. Can be repeated."),
    ] = None,
    course: CourseOption = None,
) -> None:
    """List the pairs of submissions that are most alike, and show them side by side. No grade changes."""
    from autograder.display import counted, visible
    from autograder.staff.workflows.arguments import as_given
    from autograder.staff.workflows.similarity import check_similarity

    with progress("Comparing") as advance:
        done = check_similarity(week, earlier, course, advance)
    first = done.pairs[:_PRINTED]
    if rows := [[visible(pair.a), visible(pair.b), f"{pair.similarity:.3f}", pair.note] for pair in first]:
        table(["Student", "Compared with", "Similarity", "Note"], rows, range(2, 3))
    for remark in done.remarks:
        print(visible(remark))
    listing = as_given(done.path) / "similar.csv"
    print(f"Compared {counted(done.compared, 'submission')}. Wrote {listing} and similar.html.")
    if done.weak:
        print(done.weak)
    if not all(pair.note for pair in done.pairs):
        print("A high similarity is a reason to read both submissions. It does not prove that anyone copied.")


COMMANDS = (similar,)
