"""A process that loads pytest once, and grades each submission in a fork of itself. Run with `-m`."""

import contextlib
import gc
import importlib
import os
import pickle
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from autograder.errors import GraderError
from autograder.files import write_files
from autograder.sandbox.protocol import chance, settings
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.staff.confinement import guards
from autograder.testing import examples
from autograder.trusted.course import Week
from autograder.trusted.course.declared import imported_names
from autograder.trusted.results.evidence import Evidence, Failure, Record
from autograder.trusted.runner.harness import PreparedSession
from autograder.trusted.runner.kinds import kinds_in
from autograder.trusted.runner.limits import REFERENCE_FACTOR
from autograder.trusted.runner.plan import Plan, Selection
from autograder.trusted.runner.rewriting import compiled
from autograder.trusted.runner.run import NeedsNewProcess, Workplace, reference_run, rules_of, run
from autograder.trusted.runner.schedule import Planned
from autograder.trusted.runner.suite_text import suite_source
from autograder.trusted.runner.supplied import week_data

from . import probe
from .confining import Confinement
from .forked import Forker
from .supervising import Interrupted, Patience, Report, in_fork
from .unpickling import read_report
from .watching import Watch

T = TypeVar("T")
_TEST_MEMORY = 4 * 2**30
_MOST_ROUNDS = 10
_START_AGAIN = "start again"  # what a fork answers in place of its evidence
# Python can be built without the system's libraries that these need.
_OPTIONAL = {"bz2", "ctypes", "gzip", "lzma", "sqlite3", "ssl", "zlib"}


class _TimeIsUp(Exception):
    def __init__(self, done: list[Record]) -> None:
        self.done = done


class Job:
    """`to_parent` is the descriptor of the connection to the grader, which no fork may keep."""

    def __init__(
        self, week: Week, chosen: frozenset[str], home: Path, *, to_parent: int | None = None
    ) -> None:
        self._week, self._to_parent = week, to_parent
        self._plan = Plan()
        self._confinement = Confinement(week, chosen, home)
        self._forker = Forker(rules_of(week), chosen, home)
        self._forker.warm(0)
        self._watch = Watch(week, self._forker.home.parent)
        self._load_ahead()
        self._prepared = PreparedSession.of(week, self._forker.scratch)

    def _load_ahead(self) -> None:
        """These steps keep their results, so each fork inherits them."""
        week = self._week
        guards.prepare()
        chance.load_generators(self._forker.allowed)
        examples.configure(week.max_examples)
        for folder in week.test_folders().values():
            for file in folder.rglob("*.py"):
                with contextlib.suppress(SyntaxError, ValueError):  # the reference run reports it
                    compiled(str(file))
        week_data(week)
        settings.mentioned(suite_source(week))
        kinds_in(suite_source(week))

    def weakness(self, secrets: list[Path]) -> str | None:
        return probe.weakness(self._forker, secrets)

    def import_failures(self, modules: list[str]) -> list[str]:
        return probe.import_failures(self._forker, modules)

    def adopt(self, plan: Plan) -> None:
        self._plan = plan
        self._confinement.allow(plan.evidence.reads)
        for seed in plan.hash_seeds:
            self._forker.warm(seed)
        sys.path.append(str(self._week.public.parent))
        for name in plan.modules:
            if name not in sys.modules:
                with contextlib.suppress(Exception), chance.controlled(), chance.seeded(name):
                    importlib.import_module(name)
        sys.path.pop()
        for test in plan.rules:
            self._week.exercises_of(test.id)  # its answers are kept, so no fork has to match the patterns
        gc.freeze()

    def reference_run(self, files: Mapping[str, bytes], health_checks: bool) -> Plan:
        self._plan = Plan()

        def task(place: Workplace) -> Plan:
            plan = reference_run(place, health_checks=health_checks)
            self._watch.note_prepared()
            # A result depends on the versions of the libraries' dependencies too.
            modules = {name for name, origin in self._forker.allowed.items() if origin and "." not in name}
            dependencies = modules - set(self._forker.libraries.named)
            plan.evidence.reads = self._watch.reads() | {f"import:{name}" for name in dependencies}
            return plan

        # A file that the tests try to read for the reference is allowed from then on, and may name another.
        for _ in range(_MOST_ROUNDS):
            # A plan holds the tests' own values, and no student's code has run when it is made.
            plan = self._complete(files, task, pickle.loads, self._patience(REFERENCE_FACTOR))
            if not self._confinement.allow(plan.evidence.reads):
                break
        return plan

    def run(self, files: Mapping[str, bytes], selection: Selection) -> Evidence:
        def task(place: Workplace) -> Evidence | str:
            try:
                evidence = run(place, self._plan, selection)
            except NeedsNewProcess:
                return _START_AGAIN
            evidence.reads = self._watch.reads()
            return evidence

        try:
            evidence = self._complete(files, task, read_report, self._patience(end_time=selection.end_time))
        except _TimeIsUp as stop:
            evidence = Planned(self._week, self._plan, selection).cut_short(stop.done)
        if isinstance(evidence, str):
            return self.run(files, replace(selection, provisional_limits=False))
        evidence.reads |= self._plan.evidence.reads  # with those of the modules that are loaded ahead
        if any(record.outcome != "passed" for record in evidence.records):
            code = b"\n".join(files.values()).decode(errors="replace")
            if failures := self.import_failures(sorted(imported_names(code) & _OPTIONAL)):
                raise GraderError(f"this machine's Python is incomplete: {failures[0]}")
        return evidence

    def _complete(
        self,
        files: Mapping[str, bytes],
        task: Callable[[Workplace], T],
        read: Callable[[bytes], Any],
        patience: Patience,
    ) -> T:
        """Do the task in a fork, and go on in another if a test kills it."""
        self._forker.clear()
        write_files(files, self._forker.code)
        done: list[Record] = []

        def confined_task(report: Report) -> T:
            self._confine_fork()
            return task(Workplace(self._week, self._forker, report, tuple(done), self._prepared))

        while True:
            for seed in {0, *self._plan.hash_seeds}:
                self._forker.wait_for(seed)
            try:
                outcome: T | Interrupted = in_fork(confined_task, read, patience)
            except GraderError:
                self._forker.close()
                raise
            if not isinstance(outcome, Interrupted):
                return outcome
            self._forker.close()
            done += outcome.records
            if outcome.time_is_up:
                raise _TimeIsUp(done)
            if not (key := outcome.running):
                raise GraderError("the process that runs the tests failed while it was collecting them")
            rule = self._plan.rules.get(key.function, "")
            done.append(Record(key, "crashed", rule, Failure(problem(Kind.OVERWHELMING))))

    def _confine_fork(self) -> None:
        guards.stay_on_this_core()
        guards.limit_memory(_TEST_MEMORY)
        if self._to_parent is not None:
            os.close(self._to_parent)
        self._confinement.confine()
        self._watch.start()

    def _patience(self, limit_factor: int = 1, end_time: float | None = None) -> Patience:
        return Patience(10 + 2 * self._week.time_limit * limit_factor, self._plan.seconds, end_time)


def serve(descriptor: int, parent: int) -> None:
    guards.die_with_parent(parent)
    # From here on the course's files are imported, and its folders must stay as they are.
    sys.dont_write_bytecode = True
    gc.set_threshold(50_000)  # a fork does not live long enough to need many collections
    connection = Connection(descriptor)
    job = None
    with contextlib.suppress(EOFError):
        while True:
            method, arguments = connection.recv()
            answer: Any = None
            try:
                if job is None:
                    job = Job(*arguments, to_parent=descriptor)
                else:
                    answer = getattr(job, method)(*arguments)
            except Exception as error:
                answer = GraderError(str(error) or type(error).__name__)
            connection.send(answer)
    os._exit(0)


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
