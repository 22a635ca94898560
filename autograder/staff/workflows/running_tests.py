"""The second step of `grade`: run the tests on each version that may count, and record what they found."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial

from autograder.staff.grading.batch import Batch, Graded, Task
from autograder.staff.record.facts import HandIn, ResultsFolder, Run
from autograder.staff.record.stored import evidence_of, keep_evidence, result_of, result_text, submission_of
from autograder.staff.record.uploads import UploadRun
from autograder.staff.reports.view import USE_OVERRIDES, View, result_name
from autograder.trusted.intake.submission import Submission

from .term import Results, Term

_SECONDS_BETWEEN_SAVES = 1


@dataclass
class RunTally:
    ran: set[str] = field(default_factory=set)  # the names for which tests were run
    reused: set[str] = field(default_factory=set)
    faults: int = 0  # submissions that were not graded through a fault of the grader


def versions_to_grade(results: Results, only: Collection[str] | None) -> dict[tuple[str, str], HandIn]:
    """Each student's newest version, and every other that could count. The keys are a name and a content's id."""
    wanted = {}
    for case in results.cases.cases.values():
        for choice in case.contenders:
            version = choice.timed.version
            wanted[version.work.id, version.graded.content] = version.graded
    for name, submissions in results.submissions.items():
        if submissions.versions:
            newest = submissions.versions[-1].graded
            wanted.setdefault((name, newest.content), newest)
    return {key: hand_in for key, hand_in in sorted(wanted.items()) if only is None or key[0] in only}


class Runner:
    """Saves results as they come, so that a run that was stopped can go on where it was."""

    def __init__(self, term: Term, results: Results, view: View) -> None:
        self._term = term
        self._record = term.record
        self._view = view
        self._runs = results.contents.runs
        self._on_the_server = {
            (run.name, run.content): Run(
                name=run.name, content=run.content, result=run.result, evidence=run.evidence
            )
            for run in term.record.facts(UploadRun, results.folder.week)
        }
        self.folder: ResultsFolder = results.folder
        self._tasks: dict[Task, tuple[str, HandIn]] = {}
        self.tally = RunTally()
        self.weakness: str | None = None  # why students' code was not confined, if it was not

    def run(
        self, batch: Batch, versions: dict[tuple[str, str], HandIn], advance: Callable[[int, int], None]
    ) -> None:
        for (name, _), hand_in in versions.items():
            if hand_in.status != "graded" or hand_in.files:
                self._tasks[self._task(name, hand_in)] = name, hand_in
        unsaved: list[Graded] = []
        last_save = -float("inf")
        try:
            for done, graded in enumerate(batch.grade(list(self._tasks)), 1):
                unsaved.append(graded)
                if time.monotonic() - last_save > _SECONDS_BETWEEN_SAVES:
                    saving, unsaved = unsaved, []
                    last_save = time.monotonic()
                    self._save(saving)
                advance(done, len(self._tasks))
        finally:
            self._save(unsaved)
        self.folder = self._term.update(self.folder, progress="graded")
        self.weakness = batch.weakness

    def _earlier(self, name: str, hand_in: HandIn) -> Run | None:
        return self._runs.get((name, hand_in.content)) or self._on_the_server.get((name, hand_in.content))

    def _task(self, name: str, hand_in: HandIn) -> Task:
        submission: Callable[[], Submission] = partial(submission_of, self._record, hand_in, name)
        if not (run := self._earlier(name, hand_in)):
            return Task(submission)
        return Task(
            submission, partial(result_of, self._record, run), partial(evidence_of, self._record, run)
        )

    def _save(self, finished: list[Graded]) -> None:
        files = {}
        with self._record.writing():
            for task, result, evidence, reads in finished:
                if reads.keys() - self.folder.reads.keys():
                    self.folder = self._term.update(self.folder, reads=self.folder.reads | reads)
                name, hand_in = self._tasks[task]
                text = result_text(result.model_copy(update={"record": hand_in.origin}))
                earlier = self._earlier(name, hand_in)
                earlier_evidence = earlier.evidence if earlier else None
                run = Run(
                    week=self.folder.week,
                    folder=self.folder.folder,
                    name=name,
                    content=hand_in.content,
                    result=self._record.keep(text),
                    evidence=keep_evidence(self._record, evidence) if evidence else earlier_evidence,
                )
                if not run.says_the_same(earlier):
                    self.folder = self._term.update(self.folder, progress="grading")
                    self._record.add(run)
                    files[result_name(name)] = text
                if result.status == "graded":
                    (self.tally.ran if evidence else self.tally.reused).add(name)
                self.tally.faults += result.our_fault
        if files:
            self._view.write_stamp(self._term.stamp(self.folder, self._view.path))
            self._view.writer.write(files, USE_OVERRIDES)
