"""One week's tests, kept ready for the server's uploads. This is the engine that `grade` uses."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from autograder.staff.authoring.release.kit import brief
from autograder.staff.grading.batch import Batch, Graded, Task
from autograder.staff.grading.materials import scoring_digest, week_digest
from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reads import CurrentInputs
from autograder.staff.workflows.graders import GraderOptions, grader_for
from autograder.trusted.course import Course, Week
from autograder.trusted.feedback.score import score
from autograder.trusted.intake.submission import Submission
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.unreachable import note_unreachable
from autograder.trusted.intake.unwritten import mark_empty_functions
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.result import Reads, Result
from autograder.trusted.runner.examples import on_own_code
from autograder.trusted.runner.plan import Selection

# The jobs get a low priority, so that students get their receipts quickly when the processors are busy. This process
# keeps its priority, because uploads must wait while it writes to the record.
_NICENESS = 10


class _OverBudget(Exception):
    """The code needs more time than its lane gives."""


class Engine:
    """Making one raises InputError if the week cannot be graded, or if students' code cannot be confined."""

    def __init__(
        self, course: Course, week: Week, options: GraderOptions, secrets: list[Path], jobs: int
    ) -> None:
        self.week = week
        self._digests = _digests(week)
        self.target = Target.of(week)
        self._reads: dict[str, Reads] = {}
        with ExitStack() as stack:
            grader = grader_for(course, week, replace(options, jobs=jobs), jobs)
            self._grader = grader
            stack.enter_context(grader)
            if isinstance(grader, Pool):
                grader.niceness = _NICENESS
            self._batch = Batch(grader, secrets, unconfined=options.unconfined)
            self._batch.require_confinement()
            self._briefing = brief(week)
            # Each job starts now, so that no student waits for that.
            nothing = Selection(exercises=frozenset(), hidden=False)
            for evidence in grader.each(lambda _: grader.grade(self.target.stub, nothing), range(jobs)):
                reads = grader.inputs.take(evidence.reads)
                self._reads[grader.inputs.digest(reads)] = reads
            self.close = stack.pop_all().close

    def is_current(self, week: Week) -> bool:
        return _digests(week) == self._digests and CurrentInputs(week).unchanged(self._reads) == self._reads

    def public_result(self, submission: Submission, budget: float) -> Result | None:
        """The public tests alone, scored as `check` does. None if the code needs more than `Selection.budget`."""

        def run(files: Mapping[str, bytes], selection: Selection) -> Evidence:
            evidence = self._grader.grade(files, replace(selection, budget=budget))
            if evidence.is_over_budget:
                raise _OverBudget
            return evidence

        try:
            evidence = run(submission.files, Selection(hidden=False))
            examples = on_own_code(self.week, run, submission.files)
        except _OverBudget:
            return None
        mark_empty_functions(evidence, submission.files)
        note_unreachable(evidence, submission.files, self._briefing.unreachable)
        evidence.records += examples
        return score(self.week, evidence, self._briefing.known(), self._briefing.hidden)

    def full_result(self, submission: Submission) -> Graded:
        (graded,) = self._batch.grade([Task(lambda: submission)])
        return graded


def _digests(week: Week) -> tuple[str, str]:
    return week_digest(week), scoring_digest(week)
