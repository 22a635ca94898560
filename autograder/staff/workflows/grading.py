"""Grade a class, or one submission."""

from autograder.errors import GraderError
from autograder.staff.gradebook.sources import Kind
from autograder.staff.grading.batch import Batch, Task
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.reports.publish import shown_result, shown_works
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.target import Target
from autograder.trusted.results.result import Result

from .classes import Where, grade_class
from .common import PathLike, Paths, Progress, existing, open_course, own_errors, silent


@own_errors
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
    """Grade a download, a folder of submissions or the collected work, as `autograder grade` does.

    Gives each submission's result, in the order of their ids. A result's score is the tests' alone; the final grades
    are in `grades.csv`.
    """
    named: dict[Kind, Paths] = {"policy": policy, "roster": roster, "marks": marks, "overrides": overrides}
    where = Where(jobs, unconfined, scheduler, unencrypted)
    graded = grade_class(
        open_course(course), week, submissions, out, named, where, one=one, progress=progress
    )
    results = graded.published.results
    works = shown_works(graded.published.book, results.submissions)
    return [
        shown_result(results.contents.record, works[name]) for name in graded.submissions if name in works
    ]


@own_errors
def grade_one(
    week: str | int, submission: PathLike, *, course: PathLike | None = None, unconfined: bool = False
) -> Result:
    """Grade one folder, file or archive. Nothing is written, and no policy, marks or overrides apply."""
    chosen, source = open_course(course).week(str(week)), existing(submission)
    with LocalGrader(chosen, 1) as grader:
        task = Task(lambda: open_entry(entry_at(source, chosen.package), Target.of(chosen)))
        (graded,) = Batch(grader, [source], unconfined=unconfined).grade([task])
    if graded.result.our_fault:
        raise GraderError(graded.result.notes[-1])
    return graded.result
