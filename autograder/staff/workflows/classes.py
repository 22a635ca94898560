"""The steps of grading a class into a results folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autograder.display import counted
from autograder.errors import InputError
from autograder.staff.gradebook.sources import Kind
from autograder.staff.grading.batch import Batch
from autograder.staff.grading.cluster import ClusterGrader
from autograder.staff.grading.fingerprints import Fingerprints, fingerprints_path
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.pool import default_jobs
from autograder.staff.reports.pages import feedback_name
from autograder.staff.reports.view import View, result_name
from autograder.trusted.course import Course, Week
from autograder.writing import OWN_FOLDER

from .common import PathLike, Paths, Progress, existing, optional_path, own_errors, path_list, silent
from .opening import open_term
from .publishing import Published, forget_deleted, write, write_others
from .receiving import Received, folder_to_grade_into, receive
from .running import Runner, Tally, versions_to_grade


@dataclass(frozen=True)
class Where:
    """Where the tests run."""

    jobs: int | None = None
    unconfined: bool = False
    scheduler: str | None = None
    unencrypted: bool = False


@dataclass(frozen=True)
class GradedClass:
    """All that a run of `grade` found. The results stay in the record, so that a class of any size fits."""

    published: Published
    submissions: list[str]
    faults: int  # submissions that were not graded through a fault of the grader
    weakness: str | None  # why students' code was not confined, if it was not


@own_errors
def grade_class(
    course: Course,
    week_name: str | int,
    submissions: PathLike | None,
    out: PathLike | None,
    files: Mapping[Kind, Paths],
    where: Where,
    *,
    one: bool = False,
    home: Path | None = None,
    progress: Progress = silent,
) -> GradedClass:
    """`home` holds the record and the instructor's files, if the course does not."""
    week, source = course.week(str(week_name)), None if submissions is None else existing(submissions)
    named = {kind: path_list(paths) for kind, paths in files.items()}
    _check_options(source, optional_path(out), named, where, one=one)
    term = open_term(course, home)
    folder, path = folder_to_grade_into(term, week, optional_path(out))
    with View(path) as view:
        view.check()
        if folder.id:
            forget_deleted(term, folder := term.latest(folder), view)
        received = receive(term, week, (folder, path), source, named, one=one)
        results = received.results
        view.check([*map(result_name, results.submissions), *map(feedback_name, results.cases.cases)])
        versions = versions_to_grade(results, received.names if one else None)
        runner, cache = Runner(term, results, view), path / OWN_FOLDER / "fingerprints.json"
        with grader_for(course, week, where, len(versions)) as grader:
            fingerprints = Fingerprints(week, [fingerprints_path(week), cache])
            secrets = [term.record.path, path, *filter(None, [source])]
            batch = Batch(
                grader,
                secrets,
                unconfined=where.unconfined,
                fingerprints=fingerprints,
                unchanged=results.folder.reads,
            )
            if not results.contents.runs:  # a refusal then leaves nothing half done
                batch.require_confinement()
            runner.run(batch, versions, partial(progress, week.name))
            if fingerprints.rebuilt:
                view.writer.replace(cache, fingerprints.text().encode())
        grades = term.grades([term.results(runner.folder, path)])
        published = write(term, grades.asked[0], grades.book(grades.asked[0]), view)
    published.book.remarks += [
        *write_others(term, grades),
        *_remarks(published, received, runner.tally, source),
    ]
    return GradedClass(published, received.names, runner.tally.faults, batch.weakness)


def _check_options(
    source: Path | None, out: Path | None, named: Mapping[Kind, list[Path]], where: Where, *, one: bool
) -> None:
    if len(named.get("policy", ())) > 1:
        raise InputError("Give --policy once. One file holds the whole policy.")
    if where.jobs is not None and where.jobs < 1:
        raise InputError("`jobs` must be at least 1.")
    if one and not source:
        raise InputError("--one needs the submission to grade. Name it after the week.")
    if out and source == out.resolve():
        raise InputError(f"{out} cannot take the results. Give --out a folder of its own.")


def _remarks(published: Published, received: Received, tally: Tally, source: Path | None) -> list[str]:
    remarks, results = [], published.results
    if unchanged := (tally.reused - tally.ran).intersection(received.names):
        remarks.append(f"{len(unchanged)} had not changed, and were not graded again.")
    if source and (others := results.submissions.keys() - received.names):
        remarks.append(
            f"Kept from earlier runs, and not in {source.name}: {counted(len(others), 'submission')}."
        )
    if stale := sum(row.grade.status == "stale" for row in published.book.rows):
        remarks.append(f"{stale} of the grades are stale, and are not exported.")
    for student, newer in received.kept.items():
        remarks.append(
            f"{student}: kept the newer work from {newer}, since this source holds the work that it replaced. "
            f"To go back, delete {results.path / result_name(student)} and grade again."
        )
    return remarks


def grader_for(course: Course, week: Week, where: Where, submissions: int) -> LocalGrader | ClusterGrader:
    if where.scheduler:
        return ClusterGrader(
            course, week, where.scheduler, unconfined=where.unconfined, unencrypted=where.unencrypted
        )
    return LocalGrader(week, max(1, min(where.jobs or default_jobs(), submissions)))
