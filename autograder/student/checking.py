"""Run a week's public tests as the grader will: with its loader, its import rules and its time limits."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from autograder.errors import InputError
from autograder.files import write_files
from autograder.trusted.course import Week
from autograder.trusted.feedback.groups import is_unwritten
from autograder.trusted.feedback.score import score
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.host.spawned import Spawner
from autograder.trusted.intake.entry import Entry, open_entry
from autograder.trusted.intake.submission import Submission
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import Tree, list_folder, on_disk
from autograder.trusted.intake.unreachable import note_unreachable
from autograder.trusted.intake.unwritten import mark_empty_functions
from autograder.trusted.results.evidence import Evidence, Record, TestKey
from autograder.trusted.results.notes import NoteKind, note
from autograder.trusted.results.result import Checked, CheckedExercise, ExerciseResult, Result
from autograder.trusted.runner.locating import confirmed_lines
from autograder.trusted.runner.plan import Selection
from autograder.trusted.runner.supplied import changed_by_student

from . import slips
from .briefing import Briefing, code_digest

_SEARCH_WORK = 500_000  # less than `grade` spends on finding a line, since the student is waiting
_MOST_CHANGED_FILES = 5  # that get a note


class Preparation:
    """The folders of one check. With `ahead`, its worker and pytest are started too, before the code is known."""

    def __init__(self, week: Week, *, ahead: bool = False) -> None:
        from autograder.trusted.runner.harness import PreparedSession
        from autograder.trusted.runner.run import rules_of

        self.week = week
        self._folder = tempfile.TemporaryDirectory(prefix="tokengrade-", ignore_cleanup_errors=True)
        home = Path(self._folder.name).resolve()
        (home / "scratch").mkdir()
        self.launcher = Spawner(rules_of(week), home / "code", home / "scratch")
        self.session: PreparedSession | None = None
        if ahead:
            self.launcher.start_ahead()
            self.session = PreparedSession.of(week, home / "scratch")

    def close(self) -> None:
        self.launcher.close()
        self._folder.cleanup()


def _files_of_work(week: Week, notebooks: list[Path]) -> Tree:
    tree = {path.name: on_disk(path) for path in (*week.public.glob("[!.]*.py"), *notebooks)}
    for folder in week.public.glob("[!.]*/"):
        if not folder.is_dir():
            continue
        if folder.name == week.package or (folder.name != "tests" and any(folder.glob("*.py"))):
            tree |= {f"{folder.name}/{name}": file for name, file in list_folder(folder).items()}
    return tree


def own_work(week: Week) -> Submission:
    """The package, and the modules and packages beside it that it imports; or the cells that `%check` has saved."""
    notebooks = []
    if not week.package_in(week.public):
        notebooks = list(week.public.glob(f"{week.package}.ipynb"))
        if not notebooks:
            raise InputError(
                f"{week.name}/{week.package} is gone. `git restore {week.name}` brings back your last commit."
            )
    work = open_entry(Entry("", lambda: _files_of_work(week, notebooks)), Target(week.package, {}))
    if work.status != "graded":
        last = work.notes[-1]
        cause = f"{last.details['cause']}." if last.kind == NoteKind.UNREADABLE else note_text(last)
        raise InputError(f"{week.name}: {cause}")
    return work


def is_begun(week: Week, briefing: Briefing) -> bool:
    try:
        return code_digest(own_work(week).files) != briefing.stub
    except InputError:
        return True


def _bare_imports(week: Week, work: Submission) -> Iterator[str]:
    """A note on the first import of a module of the package that lacks its dot.

    The grader, pytest and the labs accept such an import, but a program of the student's own does not.
    """
    for path, data in work.files.items():
        if not (path.startswith(f"{week.package}/") and path.endswith(".py")):
            continue
        for name in re.findall(r"(?m)^(?:from|import) +(\w+)", data.decode()):
            is_sibling = f"{week.package}/{name}.py" in work.files and f"{name}.py" not in work.files
            if is_sibling and name not in (week.package, *week.allowed_imports, *sys.stdlib_module_names):
                yield (
                    f"{path} imports {name} with no dot before it. That costs no points, but your own scripts "
                    f"will not find it. Write `from .{name} import ...`."
                )
                return


def _misplaced_work(week: Week, work: Submission, result: Result) -> list[str]:
    if not week.package_in(week.public):
        return []
    unwritten = set()
    for exercise in result.exercises:
        for test in exercise.tests:
            if test.outcome == "unwritten" and test.file and test.function:
                unwritten.add((test.file, test.function))
    return slips.misplaced_work(week, work.files, unwritten)


def _changed_examples(week: Week, briefing: Briefing, work: Submission, result: Result) -> list[str]:
    has_failed = any(test.outcome == "failed" for exercise in result.exercises for test in exercise.tests)
    if not (briefing.docstrings and has_failed and week.package_in(week.public)):
        return []
    if not (names := slips.changed_examples(work.files, briefing.docstrings)):
        return []
    return [
        f"The examples in the docstring of {', '.join(names)} differ from the course's. `check` and the grader use "
        "the course's examples. `pytest` uses yours, so it may pass where they fail."
    ]


def _add_notes_on_files(evidence: Evidence, week: Week, work: Submission) -> None:
    for path in changed_by_student(week, week.public)[:_MOST_CHANGED_FILES]:
        changed = note(NoteKind.COURSES_COPY, path=path)
        if changed not in evidence.notes:
            evidence.notes.append(changed)
    if week.package_in(week.public):
        evidence.notes[:0] = work.notes


def _is_done(exercise: ExerciseResult) -> bool:
    """A bonus exercise may be left out."""
    all_pass = all(test.outcome == "passed" for test in exercise.tests)
    return all_pass or (exercise.bonus and is_unwritten(exercise))


def check(
    week: Week,
    briefing: Briefing,
    exercise: str | None = None,
    report: Callable[[TestKey | Record], None] = lambda event: None,
    preparation: Preparation | None = None,
) -> Checked:
    # These import pytest, which is slow, and `hint` may not need it.
    from autograder.trusted.runner.examples import on_own_code
    from autograder.trusted.runner.run import Workplace, run

    work = own_work(week)
    selection = Selection(hidden=False, exercises=frozenset({exercise}) if exercise else None, output=True)
    chosen = replace(week, exercises=tuple(each for each in week.exercises if exercise in (None, each.id)))
    with closing(preparation or Preparation(week)) as preparation:
        launcher = preparation.launcher
        write_files(work.files, launcher.code)
        workplace = Workplace(week, launcher, report, prepared=preparation.session)
        evidence = run(workplace, briefing.plan(), selection)
        mark_empty_functions(evidence, work.files)
        note_unreachable(evidence, work.files, briefing.unreachable)

        def run_again(files: Mapping[str, bytes], further: Selection) -> Evidence:
            write_files(files, launcher.code)
            return run(Workplace(week, launcher), briefing.plan(), further)

        evidence.lines = confirmed_lines(week, run_again, work.files, evidence, _SEARCH_WORK)
        evidence.records += on_own_code(chosen, run_again, work.files)
    _add_notes_on_files(evidence, week, work)
    return _summarise(week, chosen, briefing, work, evidence)


def _summarise(week: Week, chosen: Week, briefing: Briefing, work: Submission, evidence: Evidence) -> Checked:
    """`chosen` is the week with only the exercises that were checked."""
    result = score(chosen, evidence, briefing.known(), briefing.hidden)
    edited, added = slips.changed_tests(week, briefing.tests) if briefing.tests is not None else ([], [])
    examples = _changed_examples(week, briefing, work, result)
    checked = as_checked(chosen, result)
    checked.passed = checked.passed and not edited
    checked.pytest_differs = bool(examples)
    checked.notes = [
        *edited,
        *slips.hidden_modules(week),
        *_misplaced_work(week, work, result),
        *result.notes,
        *examples,
        *added,
        *_bare_imports(week, work),
    ]
    return checked


def as_checked(week: Week, result: Result) -> Checked:
    """A result of the public tests alone, with what the week says of its exercises. The course server uses it too."""
    return Checked(
        assignment=week.name,
        title=week.title,
        score=result.score or 0,
        max_score=result.max_score,
        hidden_points=round(week.max_score - result.max_score, 6),
        passed=all(map(_is_done, result.exercises)),
        notes=result.notes,
        findings=result.findings,
        exercises=[
            CheckedExercise(
                **dict(scored),
                hidden_points=round(exercise.points - scored.max_score, 6),
                has_hints=bool(exercise.hints),
                is_examples=bool(exercise.examples_of),
            )
            for exercise, scored in zip(week.exercises, result.exercises, strict=True)
        ],
    )
