"""Grade a class."""

import platform
import sys
import threading
from collections.abc import Callable, Iterator
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from .. import __version__
from ..course import Week
from ..errors import InputError
from ..intake.entry import Entry, open_entry
from ..intake.locate import Target
from ..intake.submission import Submission, digest, read_tree
from .diagnosis import diagnose, known_mistakes
from .pool import Pool
from .records import Options, Plan, Run
from .rehearsal import reference_files, sound_plan
from .result import Provenance, Result
from .score import exercise_results


def week_digest(week: Week) -> str:
    """Changes when anything does that a result depends on."""
    files = {f"reference/{name}": data for name, data in reference_files(week).items()}
    for hidden, folder in week.test_folders().items():
        files |= {f"{hidden}/{name}": data for name, data in read_tree(folder).items()}
    for shared in shared_paths(week.public.parent):
        files |= read_tree(shared, shared.parent) if shared.is_dir() else {shared.name: shared.read_bytes()}
    settings = {key: value for key, value in vars(week).items() if not isinstance(value, Path)}
    return digest(files | {"settings": repr((settings, known_mistakes(week))).encode()})


def shared_paths(public: Path) -> list[Path]:
    """What lies in `assignments/` for all weeks' tests to use."""
    paths = (path for path in sorted(public.iterdir()) if not path.name.startswith((".", "__pycache__")))
    return [path for path in paths if path.name != "course.yaml" and not (path / "assignment.yaml").exists()]


def _versions(week: Week) -> dict[str, str]:
    found = {"tokengrade": __version__, "python": platform.python_version()}
    for name in ("pytest", "hypothesis", *week.allowed_imports):
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            continue
    return found


class Batch:
    """Refuses to start if student code would not be confined, unless `unconfined`."""

    def __init__(self, pool: Pool, secrets: list[Path], *, unconfined: bool = False) -> None:
        self._pool, self._week = pool, pool.week
        week = pool.week
        self.unchanged: set[str] = set()
        self._plan: Plan | InputError | None = None
        self._planning = threading.Lock()
        self.weakness = pool.weakness([path for path in (week.private, *secrets) if path])
        if self.weakness and not unconfined:
            raise InputError(
                f"Student code cannot be confined here: {self.weakness}. It could read the solutions and your files.\n"
                "Grade on a recent Linux, or pass --unconfined if you trust this code. Time limits still apply."
            )
        self._target, self._known = Target.of(week), known_mistakes(week)
        self._provenance = Provenance(
            week=week_digest(week),
            seed=week.seed,
            versions=_versions(week),
            confinement=sorted(pool.guards if sys.platform == "linux" else ()),
            confined=not self.weakness,
        )

    def grade(
        self, entries: list[Entry], previous: Callable[[str], Result | None] = lambda student: None
    ) -> Iterator[Result]:
        """The results as they come. A `previous` one is kept if nothing that it depends on has changed."""
        return self._pool.each(lambda entry: self._grade(entry, previous(entry.student)), entries)

    def _sound_plan(self) -> Plan:
        """Rehearse when the first submission needs it, so that a run with nothing to do is quick."""
        with self._planning:
            if self._plan is None:
                try:
                    self._plan = sound_plan(self._pool)
                except InputError as error:
                    self._plan = error
        if isinstance(self._plan, InputError):
            raise self._plan
        return self._plan

    def _grade(self, entry: Entry, previous: Result | None) -> Result:
        submission = Submission(entry.student)
        try:
            submission = open_entry(entry, self._target)
            if submission.status != "graded":
                return self._result(entry, submission, None)
            if (
                previous
                and previous.status == "graded"
                and previous.produced_by == self._produced_by(submission)
            ):
                self.unchanged.add(entry.student)
                return previous.model_copy(update={"record": entry.record, "answers": submission.answers})
            run = self._pool.run(self._sound_plan(), submission.files, Options())
        except InputError:
            raise
        except Exception as error:
            note = f"Not graded, through a fault of the grader and not the student: {error}"
            failed = Submission(entry.student, submission.files, [*submission.notes, note], "error")
            return self._result(entry, failed, None).model_copy(update={"our_fault": True})
        return self._result(entry, submission, run)

    def _produced_by(self, submission: Submission) -> Provenance:
        files = digest(submission.files) if submission.files else None
        repairs = digest({"": ascii(submission.notes).encode()})[:16]
        return self._provenance.model_copy(update={"submission": files, "repairs": repairs})

    def _result(self, entry: Entry, submission: Submission, run: Run | None) -> Result:
        week = self._week
        exercises = (
            exercise_results(week, run.records, diagnose(week, self._known, run.records)) if run else []
        )
        return Result(
            assignment=week.name,
            title=week.title,
            student=entry.student,
            status=submission.status,
            score=round(sum(exercise.score for exercise in exercises), 6) if run else None,
            max_score=week.max_score,
            notes=[
                note.encode("utf-8", "replace").decode()
                for note in submission.notes + (run.notes if run else [])
            ],
            exercises=exercises,
            feedback=week.feedback,
            answers=submission.answers,
            record=entry.record,
            produced_by=self._produced_by(submission),
        )
