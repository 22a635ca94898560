"""Run a week's tests on the reference or on a submission, with a new worker whenever one dies."""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from autograder.errors import GraderError
from autograder.files import read_package
from autograder.sandbox.protocol import chance, settings
from autograder.sandbox.protocol.faults import Fault
from autograder.testing import examples
from autograder.testing.access import import_as
from autograder.testing.memory import memory
from autograder.trusted.course import Week
from autograder.trusted.course.docstrings import examples_in
from autograder.trusted.host.imports import import_from, importing_proxies
from autograder.trusted.host.launch import Launcher, WorkerRules
from autograder.trusted.host.new_modules import forgetting_new_modules
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.scratch import empty
from autograder.trusted.host.session import Session
from autograder.trusted.host.substitutions import Substitutions
from autograder.trusted.results.evidence import Evidence, Record, TestKey
from autograder.trusted.results.notes import Note, NoteKind, note

from . import refusals
from .collected import CollectedTest
from .executor import Executor
from .harness import PreparedSession, command_line, quiet, run_pytest
from .kinds import is_only_a_script, kinds_in, supporting_kinds
from .observing import observe
from .plain import NeedsPytest, collect_plain
from .plan import PlainFile, Plan, Selection
from .plugin import GradingPlugin
from .progress import Progress
from .replaying import replay
from .rewriting import compiled
from .schedule import Discovering, Planned, Schedule
from .suite_text import suite_source
from .supplied import changed_by_student, provide, restorer, supplied_modules, week_data
from .trying import Searching, TrialExecutor

NewExecutor = Callable[[Progress, Remote], Executor]
_MAX_CHANGED_FILES = 5  # that get a note
# A suite that mentions these can tell whether pytest runs it.
_SEES_PYTEST = re.compile("PYTEST_|caplog")


class NeedsNewProcess(Exception):
    """The run must start again without provisional limits, in a process that has run no hidden test.

    The code may have left a hidden input in this process, such as in `os.environ`, for a public test to show.
    """


@dataclass(frozen=True)
class Workplace:
    """Where a run takes place. The launcher's folder holds the code."""

    week: Week
    launcher: Launcher
    report: Callable[[TestKey | Record], None] = lambda event: None  # told of each test's start and end
    done: tuple[Record, ...] = ()  # from an earlier process that did not finish this run
    prepared: PreparedSession | None = None


def forget_tests() -> None:
    """For a process that goes on after the tests' files have changed."""
    for cached in (compiled, suite_source, week_data):
        cached.cache_clear()


def rules_of(week: Week) -> WorkerRules:
    return WorkerRules(week.package, week.allowed_imports, week.memory_mb, week.python)


def reference_run(place: Workplace, *, health_checks: bool = False) -> Plan:
    """Learn the tests by running them on the reference. It changes this process for good, so run it in a fork."""
    schedule = Discovering(place.week, health_checks=health_checks)
    session = _session(place)
    answers: dict[bytes, bytes] = {}
    memory.recording = True
    memory.answers = answers
    session.is_reference = True
    session.reference.given_paths = set()
    if "doctests" in kinds_in(suite_source(place.week)):
        packages = map(place.week.package_in, (place.week.public, place.week.private))
        sources = [read_package(package) if package else {} for package in packages]
        session.reference.docstrings = examples_in(*sources)
    loaded = set(sys.modules)
    refusals.install(place.week, session)
    evidence = _run_all(place, schedule, session)
    counted = [record for record in evidence.records if not record.skipped]
    rules: dict[TestKey, str] = {}
    weights: dict[TestKey, float] = {}
    for record in counted:
        rules.setdefault(record.key.function, record.rule)
        weights[record.key.function] = record.weight * (1 if record.key.hidden else place.week.public_weight)
    return Plan(
        rules=rules,
        weights={key: round(weight, 6) for key, weight in weights.items() if weight != 1},
        uncounted={record.key for record in evidence.records if record.skipped},
        seconds={record.key: record.seconds for record in counted},
        spent=schedule.spent,
        examples=schedule.examples,
        answers=answers,
        reference=session.reference,
        prints=session.printed,
        hash_seeds=session.hash_seeds,
        modules=tuple(name for name in sys.modules if name not in loaded),
        plain_files=_plain_suite(place, schedule.found_plain, evidence),
        evidence=evidence,
    )


def _plain_suite(place: Workplace, files: list[PlainFile], evidence: Evidence) -> tuple[PlainFile, ...]:
    """The files if they hold all the tests, and none otherwise. A suite with a conftest has no prepared session."""
    if not place.prepared or _SEES_PYTEST.search(suite_source(place.week)):
        return ()
    functions = [function for file in files for function in file.functions]
    keys = [key for function in functions for key in function.keys]
    return tuple(files) if keys == [record.key for record in evidence.records] else ()


def run(place: Workplace, plan: Plan, selection: Selection) -> Evidence:
    session = _session(place)
    session.reference = plan.reference
    session.keeps_output = selection.output
    session.budget = selection.budget

    def is_helper(module: str) -> bool:
        return session.is_own_file(str(getattr(sys.modules[module], "__file__", "")))

    # A helper of the tests may remember what this code did, and `check --watch` goes on with other code.
    with forgetting_new_modules(is_helper):
        if selection.substitutions:
            session.substitutions = _substitutions(place.week, selection.substitutions)
        if selection.replay is not None:
            with _ready_for_calls(place):
                answers = replay(session, selection.replay, selection.seconds)
                return Evidence(answers=answers, is_over_budget=session.is_over_budget)
        if selection.observe is not None:
            with _ready_for_calls(place):
                return Evidence(observations=observe(session, selection.observe))
        _prepare_for_tests(plan, selection, session)
        if selection.search:
            return _search(place, Planned(place.week, plan, selection), session, Searching(selection.search))
        return _test(place, plan, selection, session)


def _substitutions(week: Week, names: frozenset[str]) -> Substitutions:
    assert week.private
    solution = import_as(f"_reference_{week.package}", week.private, week.package)
    return Substitutions({name: getattr(solution, name) for name in sorted(names)})


@contextlib.contextmanager
def _ready_for_calls(place: Workplace) -> Iterator[None]:
    provide(place.week, place.launcher.code)
    with quiet(place.launcher.scratch):
        yield


def _prepare_for_tests(plan: Plan, selection: Selection, session: Session) -> None:
    memory.recording = False
    memory.answers = plan.answers if selection.shortcuts and plan.answers else None
    if selection.seconds:
        session.import_limit = min(session.import_limit, selection.seconds)


def _test(place: Workplace, plan: Plan, selection: Selection, session: Session) -> Evidence:
    changed = changed_by_student(place.week, place.launcher.code)
    evidence = _run_all(place, Planned(place.week, plan, selection), session)
    evidence.notes += [note(NoteKind.COURSES_COPY, path=path) for path in changed[:_MAX_CHANGED_FILES]]
    if session.printed and not plan.prints:
        evidence.notes.append(note(NoteKind.PRINTED))
    evidence.substituted = sorted(session.substitutions.called)
    return evidence


def _search(place: Workplace, schedule: Schedule, session: Session, searching: Searching) -> Evidence:
    """An edit that kills the worker counts as failed, and the search goes on with a new worker."""
    silent = Workplace(place.week, place.launcher, prepared=place.prepared)
    done = -1
    while searching.trial and searching.done > done:
        done = searching.done
        _run_all(silent, schedule, session, partial(TrialExecutor, searching=searching))
    return Evidence(cures=searching.found)


def _session(place: Workplace) -> Session:
    week = place.week
    return Session(
        place.launcher,
        week.time_limit,
        own_folders=tuple(f"{folder}{os.sep}" for folder in (week.public.parent, week.private) if folder),
        week_folder=week.public,
        supplied=supplied_modules(week),
        settings=settings.mentioned(suite_source(week)),
    )


def _run_all(
    place: Workplace, schedule: Schedule, session: Session, new_executor: NewExecutor = Executor
) -> Evidence:
    examples.configure(place.week.max_examples)
    progress = Progress(schedule, session, place.report, place.done)
    provide(place.week, place.launcher.code)
    with quiet(place.launcher.scratch), chance.controlled(), session.watcher.installed():
        prepared = place.prepared if schedule.selection.shortcuts else None
        while not _run_with_one_worker(progress, prepared, new_executor) and not session.is_over_budget:
            if progress.needs_new_process:
                raise NeedsNewProcess
    if session.machine_fault:
        raise GraderError(session.machine_fault)
    notes = [Note(NoteKind.LOADING, {"problem": problem}) for problem in session.notes]
    return Evidence(list(progress.records.values()), notes, is_over_budget=session.is_over_budget)


def _run_with_one_worker(
    progress: Progress, prepared: PreparedSession | None, new_executor: NewExecutor
) -> bool:
    """Gives whether the whole run is finished."""
    session = progress.session
    suite = progress.suite
    week = progress.schedule.week
    before = progress.state()
    _reset_scratch(week, session)
    session.test = ""
    session.case = ""
    remote = Remote(session)
    executor = new_executor(progress, remote)

    def blame(file: str, line: int, error: BaseException) -> None:
        """A statement of a test file is skipped from now on, if it is the first thing that killed this worker."""
        if remote.death and progress.state()[1:] == before[1:]:
            suite.fatal[file, line] = error

    suite.on_failure = blame
    with (
        contextlib.closing(remote),
        suite.importable(),
        importing_proxies(remote),
        supporting_kinds(week, remote),
        restorer.guarding(week, session, suite_source(week)),
    ):
        if not is_only_a_script(week):
            with contextlib.suppress(Fault, Exception):
                import_from(remote, week.package)
        if not remote.death and suite.folders:
            progress.begin_tests(remote)
            if not _ran_without_pytest(executor):
                arguments = command_line(week, next(iter(suite.folders.values())), session.launcher.scratch)
                run_pytest(week, arguments, GradingPlugin(executor), prepared)
        ran_all = executor.finished and not progress.must_restart()
        if not (ran_all or progress.state() == before or session.machine_fault):
            return False
        for hidden in suite.folders:
            progress.fail_uncollected(remote, hidden=hidden)
        return True


def _reset_scratch(week: Week, session: Session) -> None:
    scratch = session.launcher.scratch
    os.chdir(scratch)
    empty(scratch)
    # Students run their code from the week's folder, or from the one above.
    session.scratch_allowance = provide(week, scratch) + provide(week, scratch / week.name)


def _ran_without_pytest(executor: Executor) -> bool:
    progress = executor.progress
    if not (files := progress.schedule.plain_files()):
        return False

    def collect(hidden: bool) -> list[CollectedTest]:
        needed = [file for file in files if file.hidden == hidden and progress.needs_file(hidden, file.path)]
        return [test for test in collect_plain(needed, progress.suite) if progress.needs(test.key)]

    try:
        executor.run(collect)
    except NeedsPytest:
        return False
    except (Fault, Exception):
        pass  # as when pytest stops with an error: the tests that are left get a new worker
    return True
