"""Grade submissions, and use again what earlier runs have found."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from autograder.errors import InputError
from autograder.trusted.feedback.diagnosis import is_distinctive
from autograder.trusted.feedback.score import score
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.intake.submission import Submission
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.unreachable import note_unreachable, unreachable
from autograder.trusted.intake.unwritten import mark_empty_functions
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.notes import NoteKind, note
from autograder.trusted.results.result import Provenance, Reads, Result
from autograder.trusted.runner.examples import on_own_code
from autograder.trusted.runner.locating import confirmed_lines
from autograder.trusted.runner.plan import Selection

from .comparing import Comparer
from .examples import Judge
from .fingerprints import Fingerprints
from .follow_through import with_follow_through
from .graders import Grader, versions
from .matching import undisputed
from .materials import scoring_digest, week_digest


@dataclass(frozen=True, eq=False)
class Task:
    """One submission to grade, with what an earlier run of it found. Each part is read only when it is needed."""

    submission: Callable[[], Submission]
    previous: Callable[[], Result | None] = lambda: None
    evidence: Callable[[], Evidence | None] = lambda: None


class Graded(NamedTuple):
    task: Task
    result: Result
    evidence: Evidence | None  # None unless tests were run just now
    reads: dict[str, Reads]  # what they read, by its digest


class Batch:
    def __init__(
        self,
        grader: Grader,
        secrets: list[Path],
        *,
        unconfined: bool = False,
        fingerprints: Fingerprints | None = None,
        unchanged: Collection[str] = (),
    ) -> None:
        """`unchanged` has the digests of what earlier runs read, where that is still the same."""
        week = grader.week
        self._week = week
        self._grader = grader
        self._unconfined = unconfined
        self._secrets = [path for path in (week.private, *secrets) if path]
        self._fingerprints = fingerprints or Fingerprints(week)
        self._comparer = Comparer(week, grader.grade, self._fingerprints)
        self._judges = [Judge(week, exercise) for exercise in week.exercises if exercise.examples_of]
        self._provenance = Provenance(
            week=week_digest(week), scoring=scoring_digest(week), seed=week.seed, versions=versions(week)
        )
        self._inputs = grader.inputs
        self._unchanged = unchanged
        self._probing = threading.Lock()
        self._probed = False
        self.weakness: str | None = None

    def require_confinement(self) -> None:
        """Called before any student code runs, and not sooner, so that a run with nothing to do is quick."""
        with self._probing:
            if not self._probed:
                self.weakness = self._grader.weakness(self._secrets)
                self._probed = True
        if self.weakness and not self._unconfined:
            raise InputError(
                f"Student code cannot be confined here: {self.weakness}. It could read the solutions and your files.\n"
                "Grade on a recent Linux, or pass --unconfined if you trust this code. Time limits still apply."
            )

    def grade(self, tasks: Iterable[Task]) -> Iterator[Graded]:
        """The results as they come."""
        return self._grader.each(self._grade, tasks)

    def _grade(self, task: Task) -> Graded:
        submission = task.submission()
        evidence = None
        reads = {}
        try:
            if submission.status != "graded":
                result = self._ungraded(submission)
            elif earlier := self._from_earlier_run(task, submission):
                result = earlier
            else:
                self.require_confinement()
                evidence, read = self._evidence(submission)
                result = self._scored(evidence)
                result.produced_by = self._produced_by(submission, confined=not self.weakness)
                result.produced_by.reads = self._inputs.digest(read)
                reads[result.produced_by.reads] = read
        except InputError:
            raise
        except Exception as error:
            notes = [*submission.notes, note(NoteKind.OUR_FAULT, cause=error)]
            result = self._ungraded(replace(submission, notes=notes, status="error"))
            evidence = None
        fields = {
            "student": submission.student,
            "answers": submission.answers,
            "untouched": submission.untouched,
        }
        return Graded(task, result.model_copy(update=fields), evidence, reads)

    def _evidence(self, submission: Submission) -> tuple[Evidence, Reads]:
        files = submission.files
        noted: set[str] = set()

        def run(files: Mapping[str, bytes], selection: Selection) -> Evidence:
            evidence = self._grader.grade(files, selection)
            noted.update(evidence.reads)
            return replace(evidence, reads=set())

        evidence = with_follow_through(self._week, run, files, run(files, Selection(scripts=True)))
        mark_empty_functions(evidence, files)
        note_unreachable(evidence, files, unreachable(Target.of(self._week).stub))
        self._comparer.explain(files, evidence)
        evidence.lines = confirmed_lines(self._week, run, files, evidence)
        evidence.records += on_own_code(self._week, run, files)
        for judge in self._judges:
            judge.add_to(evidence, run, files)
        evidence.notes[:0] = submission.notes
        return evidence, self._inputs.take(noted)

    def _from_earlier_run(self, task: Task, submission: Submission) -> Result | None:
        """The earlier result with today's points, hints and level of feedback, unless the tests must run again."""
        previous = task.previous()
        if not previous or previous.status != "graded" or not previous.produced_by:
            return None
        then = previous.produced_by
        now = self._produced_by(submission, confined=True)
        same = all(
            getattr(then, name) == getattr(now, name)
            for name in ("submission", "repairs", "versions", "week")
        )
        if not same or then.reads not in ("", *self._unchanged) or not (then.confined or self._unconfined):
            return None
        if then.scoring == now.scoring:
            return previous
        evidence = task.evidence()
        if not evidence:
            return None
        result = self._scored(evidence)
        result.produced_by = then.model_copy(update={"scoring": now.scoring})
        return result

    def _scored(self, evidence: Evidence) -> Result:
        wrong = {record.key.function.id for record in evidence.records if record.outcome != "passed"}
        failed = [
            exercise
            for exercise in self._week.exercises
            if any(map(exercise.owns, wrong)) and is_distinctive(exercise, evidence.records)
        ]
        known = self._fingerprints.known(self._grader.grade, failed)
        current = [match for match in evidence.matched if match.stamp == self._fingerprints.stamp(match.id)]
        return score(self._week, replace(evidence, matched=undisputed(current, known)), known)

    def _produced_by(self, submission: Submission, *, confined: bool) -> Provenance:
        files, repairs = submission.digests()
        guards = sorted(self._grader.guards)
        fields = {"submission": files, "repairs": repairs, "confinement": guards, "confined": confined}
        return self._provenance.model_copy(update=fields)

    def _ungraded(self, submission: Submission) -> Result:
        week = self._week
        return Result(
            assignment=week.name,
            title=week.title,
            student=submission.student,
            status=submission.status,
            score=None,
            max_score=week.max_score,
            notes=list(map(note_text, submission.notes)),
            note_data=submission.notes,
            feedback=week.feedback,
            our_fault=any(each.kind == NoteKind.OUR_FAULT for each in submission.notes),
            produced_by=self._produced_by(submission, confined=True),
        )
