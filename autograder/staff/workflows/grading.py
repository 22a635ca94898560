"""Grade a class, or one submission.

A class is graded in three steps. `receiving` adds the hand-ins to the record, `running_tests` adds what the tests find,
and `results_folders` writes the grades and the feedback.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autograder.display import counted
from autograder.errors import GraderError, InputError
from autograder.staff.gradebook.sources import Kind
from autograder.staff.grading.batch import Batch, Task
from autograder.staff.grading.fingerprints import Fingerprints, fingerprints_path
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.reports.pages import feedback_name
from autograder.staff.reports.results_files import shown_result, shown_works
from autograder.staff.reports.view import View, result_name
from autograder.trusted.course import Course, Week
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.target import Target
from autograder.trusted.results.result import Result
from autograder.writing import OWN_FOLDER

from .arguments import PathLike, Paths, Progress, existing, open_course, optional_path, path_list, silent
from .file_errors import reports_file_errors
from .graders import GraderOptions, grader_for
from .opening import Opened, open_term
from .receiving import Received, folder_to_grade_into, receive
from .results_folders import WrittenResults, forget_deleted, write_folder, write_other_weeks
from .running_tests import Runner, RunTally, versions_to_grade
from .term import Term
from .uploads import uploads_since


@dataclass(frozen=True)
class GradedClass:
    """All that a run of `grade` found. The results stay in the record, so that a class of any size fits in memory."""

    written: WrittenResults
    submissions: list[str]
    faults: int  # submissions that were not graded through a fault of the grader
    weakness: str | None  # why students' code was not confined, if it was not


@reports_file_errors
def grade(
    week: str | int,
    submissions: PathLike | None = None,
    *,
    out: PathLike | None = None,
    course: PathLike | None = None,
    jobs: int | None = None,
    one: bool = False,
    unconfined: bool = False,
    scheduler: str | None = None,
    unencrypted: bool = False,
    policy: PathLike | None = None,
    roster: Paths = None,
    marks: Paths = None,
    overrides: Paths = None,
    progress: Progress = silent,
) -> list[Result]:
    """Grade a download or a folder of submissions, as `autograder grade` does.

    With neither, it grades what was collected, and the hand-ins on the course server.

    Gives each submission's result, in the order of their ids. A result's score is the tests' alone; the final grades
    are in `grades.csv`.
    """
    files: dict[Kind, Paths] = {"policy": policy, "roster": roster, "marks": marks, "overrides": overrides}
    options = GraderOptions(jobs, unconfined, scheduler, unencrypted)
    graded = grade_class(
        open_course(course), week, submissions, out, files, options, one=one, progress=progress
    )
    results = graded.written.results
    works = shown_works(graded.written.book, results.submissions)
    return [
        shown_result(results.contents.record, works[name]) for name in graded.submissions if name in works
    ]


@reports_file_errors
def grade_one(
    week: str | int, submission: PathLike, *, course: PathLike | None = None, unconfined: bool = False
) -> Result:
    """Grade one folder, file or archive. Nothing is written, and no policy, marks or overrides apply."""
    chosen = open_course(course).week(str(week))
    source = existing(submission)
    with LocalGrader(chosen, 1) as grader:
        task = Task(lambda: open_entry(entry_at(source, chosen.package), Target.of(chosen)))
        (graded,) = Batch(grader, [source], unconfined=unconfined).grade([task])
    if graded.result.our_fault:
        raise GraderError(graded.result.notes[-1])
    return graded.result


@reports_file_errors
def grade_class(
    course: Course,
    week_name: str | int,
    submissions: PathLike | None,
    out: PathLike | None,
    files: Mapping[Kind, Paths],
    options: GraderOptions,
    *,
    one: bool = False,
    home: Path | None = None,
    progress: Progress = silent,
) -> GradedClass:
    """`home` is the folder with the record and the instructor's files. By default that is the course."""
    week = course.week(str(week_name))
    source = None if submissions is None else existing(submissions)
    named_files = {kind: path_list(paths) for kind, paths in files.items()}
    _check_options(source, optional_path(out), named_files, options, one=one)
    term = open_term(course, home)
    destination = folder_to_grade_into(term, week, optional_path(out))
    with View(destination.path) as view:
        destination = _with_deletions(term, destination, view)
        received = receive(term, week, destination, source, named_files, one=one)
        runner = _run_tests(term, week, received, view, options, progress)
        grades = term.grades([term.results(runner.folder, view.path)])
        (results,) = grades.asked
        written = write_folder(term, results, grades.book(results), view)
    written.book.remarks += write_other_weeks(term, grades)
    written.book.remarks += _remarks(written, received, runner.tally)
    if uploads := uploads_since(term.record, written.results.folder):
        written.book.remarks.append(
            f"Newer work has arrived at the course server, so these grades lack {counted(len(uploads), 'hand-in')}. "
            f"Run `autograder grade {week.name}` again."
        )
    return GradedClass(written, received.names, runner.tally.faults, runner.weakness)


def _check_options(
    source: Path | None,
    out: Path | None,
    named_files: Mapping[Kind, list[Path]],
    options: GraderOptions,
    *,
    one: bool,
) -> None:
    if len(named_files.get("policy", ())) > 1:
        raise InputError("Give --policy once. One file holds the whole policy.")
    if options.jobs is not None and options.jobs < 1:
        raise InputError("`jobs` must be at least 1.")
    if one and not source:
        raise InputError("--one needs the submission to grade. Name it after the week.")
    if out and source == out.resolve():
        raise InputError(f"{out} cannot take the results. Give --out a folder of its own.")


def _with_deletions(term: Term, destination: Opened, view: View) -> Opened:
    """Stop if the staff have edited the folder's files, and forget the results that they have deleted from it."""
    view.check()
    if not destination.folder.id:  # the folder is new
        return destination
    folder = term.latest(destination.folder)  # another run may have changed it before we had the lock
    forget_deleted(term, folder, view)
    return Opened(folder, destination.path)


def _run_tests(
    term: Term, week: Week, received: Received, view: View, options: GraderOptions, progress: Progress
) -> Runner:
    """Gives the runner, which has counted what it did."""
    results = received.results
    # A file that is in the way should stop the command before the tests have run, and not after.
    view.check([*map(result_name, results.submissions), *map(feedback_name, results.cases.cases)])
    versions = versions_to_grade(results, received.names if received.is_one_submission else None)
    runner = Runner(term, results, view)
    cache = view.path / OWN_FOLDER / "fingerprints.json"
    secrets = [term.record.path, view.path]
    if received.source:
        secrets.append(received.source)
    with grader_for(term.course, week, options, len(versions)) as grader:
        fingerprints = Fingerprints(week, [fingerprints_path(week), cache])
        batch = Batch(
            grader,
            secrets,
            unconfined=options.unconfined,
            fingerprints=fingerprints,
            unchanged=results.folder.reads,
        )
        # A refusal must come before the first result, so that no folder is left half written.
        if not results.contents.runs:
            batch.require_confinement()
        runner.run(batch, versions, partial(progress, week.name))
        if fingerprints.rebuilt:
            view.writer.replace(cache, fingerprints.text().encode())
    return runner


def _remarks(written: WrittenResults, received: Received, tally: RunTally) -> list[str]:
    remarks = []
    results = written.results
    if unchanged := (tally.reused - tally.ran).intersection(received.names):
        remarks.append(f"{len(unchanged)} had not changed, and were not graded again.")
    if received.source and (others := results.submissions.keys() - received.names):
        remarks.append(
            f"Kept from earlier runs, and not in {received.source.name}: {counted(len(others), 'submission')}."
        )
    if stale := sum(row.grade.status == "stale" for row in written.book.rows):
        remarks.append(f"{stale} of the grades are stale, and are not exported.")
    for student, newer_source in received.newer_work.items():
        remarks.append(
            f"{student}: kept the newer work from {newer_source}, since this source holds the work that it replaced. "
            f"To go back, delete {results.path / result_name(student)} and grade again."
        )
    return remarks
