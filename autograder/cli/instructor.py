"""Commands for grading a class."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import InputError
from .common import WEEK_HELP, CourseOption, JobsOption, console, progress, table
from .export import export

if TYPE_CHECKING:
    from ..course import Course, Week
    from ..reports.gradebook import Gradebook

_LISTED = 50
_DEMO_MARK = ".tokengrade-demo"


def _grade(
    course: "Course",
    week: "Week",
    source: Path,
    out: Path,
    jobs: int | None,
    named: dict[str, Path | None],
    *,
    one: bool,
    unconfined: bool,
    scheduler: str | None = None,
) -> None:
    from ..authoring.labs import lab_cells
    from ..grading.batch import Batch
    from ..grading.cluster import ClusterGrader
    from ..grading.graders import LocalGrader
    from ..grading.pool import default_jobs
    from ..grading.store import Store
    from ..intake.entry import entry_at
    from ..intake.sources import open_class
    from ..reports.gradebook import Gradebook

    if not source.exists():
        raise InputError(f"{source} does not exist.")
    if (source := source.resolve()) == out.resolve() or out.is_file():
        raise InputError(f"{out} cannot take the results. Give --out a folder of its own.")
    store, faults = Store(out), 0
    with ExitStack() as stack:
        stack.enter_context(store.locked())
        book = Gradebook.start(store, course, week, named)
        book.about.questions = {
            cell.id.partition("-")[2]: cell.points for cell in lab_cells(week) if cell.points
        }
        whole_class = open_class(source, week, known=book.roster_ids(), ignore=out.resolve())
        entries = [entry_at(source, week.package)] if one else stack.enter_context(whole_class)
        register = book.register({entry.student: entry.record for entry in entries})
        grader: LocalGrader | ClusterGrader
        if scheduler:
            grader = ClusterGrader(course, week, scheduler, unconfined=unconfined)
        else:
            grader = LocalGrader(week, min(jobs or default_jobs(), len(entries)))
        with grader, progress(f"Grading {week.name}") as advance:
            batch = Batch(grader, [source, out], unconfined=unconfined)
            if not store.students():  # a refusal then leaves nothing half done
                batch.require_confinement()
            for done, result in enumerate(batch.grade(entries, store.previous), 1):
                if result.student not in batch.unchanged:
                    book.begin()
                store.save(result)
                faults += result.our_fault
                advance(done, len(entries))
        if batch.weakness:
            typer.echo(f"Student code was not confined here: {batch.weakness}.", err=True)
        book.write_reports(register)
    _summarise(book)
    if batch.unchanged:
        print(f"{len(batch.unchanged)} had not changed, and were not graded again.")
    if earlier := len(store.students()) - len(entries):
        print(f"{earlier} from earlier runs are not in {source.name}, and were kept.")
    print(f"Report: {out / 'report.html'}")
    if faults:
        typer.echo(
            f"{faults} could not be graded, through a fault of the grader. Run the command again.", err=True
        )
        raise typer.Exit(1)


def _summarise(book: "Gradebook") -> None:
    from ..display import clip, visible
    from ..reports.failures import number

    rows = book.rows
    shown = rows if len(rows) <= _LISTED else [row for row in rows if row.score is None][:_LISTED]
    room = console().width - max((len(row.student) for row in shown), default=0) - len("  missing  ...")
    lines = []
    for row in shown:
        remark = visible([*row.concerns, *row.diagnoses.values(), *row.notes, ""][0]).replace("\n", " ")
        lines.append([row.student, number(row.score) or row.status, clip(remark, max(20, min(64, room)))])
    if lines:
        table(["student", "score", "remark"], lines, range(1, 2))
    scores = [row.score for row in rows if row.score is not None]
    mean = f", mean {sum(scores) / len(scores):.1f}" if scores else ""
    if book.moved:
        print("\nGrades that moved:")
        table(
            ["student", "was", "now"],
            [[name, *(number(s) or "none" for s in pair)] for name, *pair in book.moved],
            range(1, 3),
        )
    print(f"\n{len(scores)} of {len(rows)} graded{mean}.")


def _own_file(what: str, usual: str) -> Any:
    return typer.Option(metavar="FILE", help=f"{what} [default: as last time, or the course's {usual}]")


def grade(
    week: Annotated[str, typer.Argument(help=WEEK_HELP)],
    source: Annotated[
        Path, typer.Argument(help="An LMS download, or a folder with an entry for each student.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where results and reports go.")],
    jobs: JobsOption = None,
    one: Annotated[bool, typer.Option("--one", help="SOURCE is a single submission.")] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Go on even if files cannot be hidden.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this dask cluster.")
    ] = None,
    policy: Annotated[Path | None, _own_file("Due dates and penalties.", "policy.yaml")] = None,
    roster: Annotated[Path | None, _own_file("The class, with extensions.", "roster.csv")] = None,
    marks: Annotated[Path | None, _own_file("Marks for written answers.", "marks.csv")] = None,
    overrides: Annotated[Path | None, _own_file("Grades set by hand.", "overrides.csv")] = None,
    course: CourseOption = None,
) -> None:
    """Grade a class. Run it again to go on after a stop, or to take in changes."""
    from ..course import find_course

    found, named = (
        find_course(course),
        {"policy": policy, "roster": roster, "marks": marks, "overrides": overrides},
    )
    _grade(
        found, found.week(week), source, out, jobs, named, one=one, unconfined=unconfined, scheduler=scheduler
    )


def demo(
    week: Annotated[str | None, typer.Argument(help=f"{WEEK_HELP} [default: the third]")] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the class and its results go.")] = Path(
        "tokengrade-demo"
    ),
    jobs: JobsOption = None,
    course: CourseOption = None,
) -> None:
    """Make up a class, grade it, and say where the report is."""
    from ..authoring.demo import make_class
    from ..course import find_course

    found = find_course(course)
    chosen = found.week(week or (found.week_names()[:3] or ["1"])[-1])
    if (out / _DEMO_MARK).exists():
        for part in ("class", "graded"):
            shutil.rmtree(out / part, ignore_errors=True)
    elif out.exists() and any(out.iterdir()):
        raise InputError(f"{out} is not empty. Give another folder with --out.")
    out.mkdir(parents=True, exist_ok=True)
    (out / _DEMO_MARK).touch()
    make_class(chosen, out / "class")
    print(f"A made-up class for {chosen.name} is in {out / 'class'}. Grading it:\n", flush=True)
    # A policy of its own keeps the course's real roster out of it.
    (policy := out / "policy.yaml").write_text("format: 1\n")
    _grade(found, chosen, out / "class", out / "graded", jobs, {"policy": policy}, one=False, unconfined=True)


COMMANDS = (demo, grade, export)
