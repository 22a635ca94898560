"""Commands for making the course one's own, and for keeping it so."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.student.options import WEEK_HELP, CourseOption

if TYPE_CHECKING:
    from autograder.staff.workflows.adapting import Affected


def add(
    week: Annotated[str, typer.Argument(help=WEEK_HELP)],
    name: Annotated[str, typer.Argument(help="The exercise's id, which is also the name of its function.")],
    points: Annotated[float, typer.Option(min=0, max=10**6, help="What it is worth.")] = 10,
    course: CourseOption = None,
) -> None:
    """Add an exercise to a week, with a reference, tests and a known mistake to fill in."""
    from autograder.staff.workflows import authoring

    week, written = authoring.add_exercise(week, name, points, course)
    print("Wrote:", *(f"  {path}" for path in written), sep="\n")
    print(f"To see what is left to do, run: autograder verify {week} --fix")


def _what_changes_in(week: "Affected") -> str:
    if week.tests_changed:
        what, advice = "its tests or reference change", ": grade it again, and grades may move."
    else:
        what, advice = "only its texts change", "."
    sentences = [f"{week.week}: {what}."]
    sentences += [f"It is released in {folder}: release it again." for folder in week.released_in]
    sentences += [f"It is graded in {folder}{advice}" for folder in week.graded_in]
    return " ".join(sentences)


def update(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and write nothing.")
    ] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Also show the lines that change.")] = False,
    change_rules: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WEEK", help="Update this week although it is released. Repeat it, or give `all`."
        ),
    ] = None,
    keep_rules: Annotated[
        list[str] | None,
        typer.Option(metavar="WEEK", help="Treat this week as released. Repeat it for more."),
    ] = None,
    course: CourseOption = None,
) -> None:
    """Merge the installed course's changes into your own copy. Released weeks keep their rules."""
    from autograder.staff.workflows import adapting

    done = adapting.update(
        course=course, dry_run=dry_run, change_rules=change_rules or (), keep_rules=keep_rules or ()
    )
    for change in done.files:
        print(f"{change.action:9}{change.path}")
        if diff and (changed_lines := change.diff()):
            print(changed_lines)
    for week in done.weeks:
        print(_what_changes_in(week))
    actions = Counter(change.action for change in done.files)
    counts = ", ".join(f"{count} {action}" for action, count in actions.items())
    unchanged = "Nothing else has changed." if done.held_back else "The course is up to date."
    print(*done.remarks, f"Files: {counts}." if counts else unchanged, sep="\n")
    if any(change.action == "kept" for change in done.files):
        print(
            "A file is kept as you have it if one side removed it and the other changed it, or if it is not text."
        )
    if dry_run:
        print("Nothing was written.")
    elif done.conflicts:
        print(f"Settle the conflicts between <<<<<<< and >>>>>>> in: {', '.join(done.conflicts)}")
        print("Then run: autograder verify --fix")
        raise typer.Exit(1)
    elif done.files:
        print("Next: autograder verify --fix")


def new_term(
    name: Annotated[str, typer.Argument(help="A name for the term that has ended, such as 2026-autumn.")],
    first_due: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The new term's first due date. The others move with it."),
    ] = None,
    results: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR",
            help="Results of an earlier version that no command has opened yet; may be repeated.",
        ),
    ] = None,
    course: CourseOption = None,
) -> None:
    """Set last term's people and results aside, draw a new seed, and move the due dates."""
    from autograder.staff.workflows.new_term import new_term as change_term

    print(*change_term(name, first_due=first_due, results=results, course=course), sep="\n")
    print("Next: write the new roster.csv, and release into a new folder.")


COMMANDS = (add, update, new_term)
