"""The command that hands grades to other systems."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .output import table

if TYPE_CHECKING:
    from autograder.staff.workflows.exporting import Exported, ScoreChange


class Format(StrEnum):
    canvas = "canvas"
    moodle = "moodle"
    blackboard = "blackboard"
    brightspace = "brightspace"
    gradescope = "gradescope"
    nbgrader = "nbgrader"
    answers = "answers"
    totals = "totals"


def show_changes(changes: "list[ScoreChange]") -> None:
    from autograder.display import number, visible

    if changes:
        print("\nGrades that moved:")
        lines = [[visible(name), *(number(score) or "none" for score in pair)] for name, *pair in changes]
        table(["student", "was", "now"], lines, range(1, 3))


def export(
    kind: Annotated[Format, typer.Argument(metavar="FORMAT", help=", ".join(Format))],
    weeks: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WEEK]...", help="A week or a results folder. Totals take several, or all."),
    ] = None,
    template: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The LMS's own export or worksheet.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that takes the grades.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="[default: FORMAT.csv in the results folder, or totals.csv]"),
    ] = None,
    out_of: Annotated[
        float | None,
        typer.Option(metavar="POINTS", min=0.01, help="The column's maximum, if the template lacks it."),
    ] = None,
    course: Annotated[Path | None, typer.Option(metavar="DIR", help="The course, if it has moved.")] = None,
    confirm: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Let this stale result count, or `all`; may be repeated."),
    ] = None,
) -> None:
    """Write grades for an LMS or nbgrader, written answers to mark, or term totals."""
    from autograder.staff.workflows import exporting

    done = exporting.export(
        kind,
        weeks,
        out=out,
        template=template,
        column=column,
        out_of=out_of,
        course=course,
        confirm=confirm or (),
    )
    _summarise(kind, done)
    show_changes(done.changes)


def _summarise(kind: Format, done: "Exported") -> None:
    from autograder.display import counted, number, visible

    made = done.export
    main, *others = done.paths
    count = counted(made.count - made.apart, "answer" if kind == Format.answers else "grade")
    lines = [f"Wrote {count} into {main}." if kind == Format.nbgrader else f"Wrote {main}, with {count}."]
    lines += [f"Wrote {path}." for path in others]
    if made.column:
        lines.append(f'It fills the column "{made.column}", out of {number(made.out_of)}.')
        if made.changed is None:
            lines.append(f"Grades that change: {done.new_rows} since the last export.")
        else:
            replaced = f", of which {made.replaced} replace an earlier grade" if made.replaced else ""
            lines.append(f"Grades that change: {made.changed}{replaced}.")
    if made.left_out:
        lines += [
            f"Left out ({len(made.left_out)}):",
            *(f"  {who}: {why}" for who, why in made.left_out.items()),
        ]
    print(*map(visible, [*lines, *made.remarks]), sep="\n")
