"""Commands for grading a class."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from .common import WEEK_HELP, CourseOption, JobsOption, progress, table

if TYPE_CHECKING:
    from ..course import Week
    from ..reports.rows import Row

_LISTED = 50
_DEMO_MARK = ".tokengrade-demo"


def _grade(week: "Week", source: Path, out: Path, jobs: int | None, *, one: bool, unconfined: bool) -> None:
    from ..grading.batch import Batch
    from ..grading.pool import Pool, default_jobs
    from ..grading.store import Store
    from ..intake.entry import entry_at
    from ..intake.folder import read_class
    from ..reports.write import write_reports

    if not source.exists():
        raise InputError(f"{source} does not exist.")
    source = source.resolve()
    entries = (
        [entry_at(source, week.package)] if one else read_class(source, week.package, ignore=out.resolve())
    )
    store, faults = Store(out), 0
    with (
        Pool(week, min(jobs or default_jobs(), len(entries))) as pool,
        progress(f"Grading {week.name}") as advance,
    ):
        batch = Batch(pool, [source, out], unconfined=unconfined)
        if batch.weakness:
            typer.echo(f"Student code is not confined here: {batch.weakness}.", err=True)
        for done, result in enumerate(batch.grade(entries), 1):
            store.save(result)
            faults += result.our_fault
            advance(done, len(entries))
    _summarise(write_reports(week, store), out)
    if faults:
        typer.echo(
            f"{faults} could not be graded, through a fault of the grader. Run the command again.", err=True
        )
        raise typer.Exit(1)


def _summarise(rows: "list[Row]", out: Path) -> None:
    from ..reports.failures import number
    from ..testing.mismatch import clip, visible

    shown = rows if len(rows) <= _LISTED else [row for row in rows if row.score is None][:_LISTED]
    lines = []
    for row in shown:
        remarks = [*row.concerns, *row.diagnoses.values(), *row.notes, ""]
        lines.append(
            [row.student, number(row.score) or row.status, clip(visible(remarks[0]).replace("\n", " "), 64)]
        )
    if lines:
        table(["student", "score", "remark"], lines, range(1, 2))
    scores = [row.score for row in rows if row.score is not None]
    mean = f", mean {sum(scores) / len(scores):.1f}" if scores else ""
    print(f"\n{len(scores)} of {len(rows)} graded{mean}.\nReport: {out / 'report.html'}")


def grade(
    week: Annotated[str, typer.Argument(help=WEEK_HELP)],
    source: Annotated[Path, typer.Argument(help="A folder with an entry for each student.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where results and reports go.")],
    jobs: JobsOption = None,
    one: Annotated[bool, typer.Option("--one", help="SOURCE is a single submission.")] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Go on even if files cannot be hidden.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Grade a class."""
    from ..course import find_course

    _grade(find_course(course).week(week), source, out, jobs, one=one, unconfined=unconfined)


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
    _grade(chosen, out / "class", out / "graded", jobs, one=False, unconfined=True)


COMMANDS = (demo, grade)
