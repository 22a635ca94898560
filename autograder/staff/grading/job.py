"""A process that loads pytest once, and grades each submission in a fork of itself. Run with `-m`."""

import contextlib
import gc
import importlib
import os
import pickle
import select
import signal
import sys
import traceback
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast

from autograder.errors import GraderError
from autograder.files import write_files
from autograder.sandbox.protocol import chance, settings
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.staff.confinement import guards as confine
from autograder.trusted.course import Week
from autograder.trusted.course.declared import imported_names
from autograder.trusted.host.meter import Meter
from autograder.trusted.results.evidence import Evidence, Failure, Record, TestKey
from autograder.trusted.runner.end_time import is_past
from autograder.trusted.runner.harness import PreparedSession
from autograder.trusted.runner.kinds import kinds_in
from autograder.trusted.runner.limits import REFERENCE_FACTOR
from autograder.trusted.runner.plan import Plan, Selection
from autograder.trusted.runner.run import Workplace, reference_run, rules_of, run
from autograder.trusted.runner.schedule import Planned
from autograder.trusted.runner.suite import compiled, suite_source
from autograder.trusted.runner.supplied import week_data

from . import probe as guards
from .confining import Confinement
from .forked import Forker
from .unpickling import read_report
from .watching import Watch

T = TypeVar("T")
_TEST_MEMORY = 4 * 2**30
_TICK_MS = 50
_MOST_ROUNDS = 10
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
        self._week, self._plan, self._to_parent = week, Plan(), to_parent
        self._confinement = Confinement(week, chosen, home)
        self._forker = Forker(rules_of(week), chosen, home)
        self._forker.warm(0)
        chance.load_generators(self._forker.allowed)
        for folder in week.test_folders().values():
            for file in folder.rglob("*.py"):
                with contextlib.suppress(SyntaxError, ValueError):  # the reference run reports it
                    compiled(str(file))
        week_data(week)  # these are cached, and each fork inherits them
        settings.mentioned(suite_source(week))
        kinds_in(suite_source(week))
        self._prepared = PreparedSession.of(week, self._forker.scratch)

    def weakness(self, secrets: list[Path]) -> str | None:
        return guards.weakness(self._forker, secrets)

    def import_failures(self, modules: list[str]) -> list[str]:
        return guards.import_failures(self._forker, modules)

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
        gc.freeze()

    def reference_run(self, files: Mapping[str, bytes], health_checks: bool) -> Plan:
        self._plan = Plan()

        def task(place: Workplace) -> Plan:
            watch = self._watching()
            plan = reference_run(place, health_checks=health_checks)
            watch.note_prepared()
            # A result depends on the versions of the libraries' dependencies too.
            modules = [name for name, origin in self._forker.allowed.items() if origin and "." not in name]
            named = {*self._forker.libraries.named}
            plan.evidence.reads = watch.reads() | {f"import:{name}" for name in modules if name not in named}
            return plan

        # A file that the tests try to read for the reference is allowed from then on, and may name another.
        for _ in range(_MOST_ROUNDS):
            plan = self._complete(files, task, REFERENCE_FACTOR)
            if not self._confinement.allow(plan.evidence.reads):
                break
        return plan

    def run(self, files: Mapping[str, bytes], selection: Selection) -> Evidence:
        def task(place: Workplace) -> Evidence:
            watch = self._watching()
            evidence = run(place, self._plan, selection)
            evidence.reads = watch.reads()
            return evidence

        try:
            evidence = self._complete(files, task, 1, selection.end_time)
        except _TimeIsUp as stop:
            self._forker.close()
            evidence = Planned(self._week, self._plan, selection).cut_short(stop.done)
        evidence.reads |= self._plan.evidence.reads  # with those of the modules that are loaded ahead
        if any(record.outcome != "passed" for record in evidence.records):
            code = b"\n".join(files.values()).decode(errors="replace")
            if failures := self.import_failures(sorted(imported_names(code) & _OPTIONAL)):
                raise GraderError(f"this machine's Python is incomplete: {failures[0]}")
        return evidence

    def _watching(self) -> Watch:
        watch = Watch(self._week, self._forker.home.parent)
        watch.start()
        return watch

    def _complete(
        self,
        files: Mapping[str, bytes],
        task: Callable[[Workplace], T],
        slack: int,
        end_time: float | None = None,
    ) -> T:
        """Do the task in a fork, and go on in another if a test kills it."""
        self._forker.clear()
        write_files(files, self._forker.code)
        done: list[Record] = []
        while True:
            for seed in {0, *self._plan.hash_seeds}:
                self._forker.wait_for(seed)
            outcome = self._fork(task, done, 10 + 2 * self._week.time_limit * slack, end_time)
            if not isinstance(outcome, Record):
                return outcome
            self._forker.close()
            done.append(outcome)

    def _fork(
        self, task: Callable[[Workplace], T], done: list[Record], patience: float, end_time: float | None
    ) -> T | Record:
        """What the task gives, or the record of a test that the fork did not survive."""
        incoming, outgoing = Pipe(duplex=False)
        parent = os.getpid()
        if not (pid := os.fork()):
            self._run_in_fork(parent, task, done, outgoing)
        outgoing.close()
        meter, current = Meter(pid), None
        # Waking for each event would cost more than the event, so only the fork's end cuts a wait short.
        ending = select.poll()
        ending.register(incoming, select.POLLHUP)
        try:
            while meter.used() < patience + 20 * (self._plan.seconds.get(current, 0) if current else 0):
                ending.poll(_TICK_MS)
                while select.select([incoming], [], [], 0)[0]:
                    # A plan holds the tests' own values, and no student's code has run when it is made.
                    event = read_report(incoming.recv_bytes()) if self._plan.rules else incoming.recv()
                    meter.restart()
                    if isinstance(event, TestKey):
                        current = event
                    elif isinstance(event, Record):
                        current = None
                        done.append(event)
                    elif isinstance(event, GraderError):
                        self._forker.close()
                        raise event
                    else:
                        return cast(T, event)
                if is_past(end_time):
                    raise _TimeIsUp(done)
        except EOFError:
            pass
        finally:
            incoming.close()
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        if current is None:
            self._forker.close()
            raise GraderError("the process that runs the tests failed while it was collecting them")
        return Record(
            current,
            "crashed",
            self._plan.rules.get(current.function, ""),
            Failure(problem(Kind.OVERWHELMING)),
        )

    def _run_in_fork(
        self, parent: int, task: Callable[[Workplace], object], done: list[Record], outgoing: Connection
    ) -> NoReturn:
        def report(event: object) -> None:
            outgoing.send_bytes(pickle.dumps(event))

        try:
            confine.die_with_parent(parent)
            confine.stay_on_this_core()
            confine.limit_memory(_TEST_MEMORY)
            if self._to_parent is not None:
                os.close(self._to_parent)
            self._confinement.confine()
            report(task(Workplace(self._week, self._forker, report, tuple(done), self._prepared)))
        except GraderError as error:
            report(error)
        except BaseException:
            report(GraderError(traceback.format_exc(limit=-3)))
        finally:
            os._exit(0)


def serve(descriptor: int, parent: int) -> None:
    confine.die_with_parent(parent)
    sys.dont_write_bytecode = (
        True  # from here on the course's files are imported, and its folders must stay as they are
    )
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
