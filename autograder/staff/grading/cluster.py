"""Grade on a dask.distributed cluster. Each worker gets the week by message, and runs a local grader of its own."""

import atexit
import ipaddress
import logging
import pickle
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from autograder.errors import GraderError, InputError
from autograder.files import write_files
from autograder.trusted.course import Course, Week, find_course
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.runner.plan import Selection

from .graders import LocalGrader, versions
from .libraries import installed_version, public
from .materials import course_of_one_week, reference_files
from .pool import as_they_come
from .reads import CurrentInputs, files_read, library_versions, with_libraries
from .reference import check_machine

T = TypeVar("T")
R = TypeVar("R")
WAIT_SECONDS = 30  # for the scheduler, and for a worker
_MOST_THREADS = 1024
_ENCRYPTED = ("tls://", "wss://")
_EXPOSED = (
    "Others on the network could read the solutions, the hidden tests and the seed. "
    "Use a tls:// address, or pass --unencrypted if the network is yours alone."
)


def _host(address: str) -> str:
    return urlsplit(address if "://" in address else f"tcp://{address}").hostname or ""


def is_protected(address: str) -> bool:
    """Whether what is sent there is encrypted, or stays on this machine. No name is looked up."""
    try:
        host = _host(address)
        return address.startswith(_ENCRYPTED) or host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class _Order:
    """All that a worker needs."""

    batch: str
    week: str
    files: dict[str, bytes]
    versions: dict[str, str]


# A worker's guards, and why they do not confine student code if they do not. The scheduler passes this on, and may
# not have Tokengrade, so it holds no class of ours.
_Confinement = tuple[frozenset[str], str | None]
_running: dict[str, tuple[ExitStack, LocalGrader]] = {}  # on a worker, by batch


def _prepare(order: _Order, threads: int) -> _Confinement:
    """This runs on a worker, as `_grade` and `_finish` do."""
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tokengrade-")))
        write_files(order.files, root)
        week = find_course(root).week(order.week)
        here = versions(week)
        for name, wanted in order.versions.items():
            installed = here.get(name) or installed_version(name) or "no"
            parts = 2 if name == "python" else None  # Python's patch releases grade alike
            if public(installed).split(".")[:parts] != public(wanted).split(".")[:parts]:
                raise GraderError(f"a worker has {name} {installed}, and this machine {wanted}")
        grader = stack.enter_context(LocalGrader(week, threads))
        check_machine(grader)
        weakness = grader.weakness([root])
        _running[order.batch] = stack.pop_all(), grader
        atexit.register(_finish, order.batch)
    return grader.guards, weakness


def _grade(batch: str, files: Mapping[str, bytes], selection: Selection) -> Evidence:
    grader = _running[batch][1]
    (evidence,) = grader.each(lambda submission: grader.grade(submission, selection), [files])
    return evidence


def _finish(batch: str) -> None:
    if batch in _running:
        _running.pop(batch)[0].close()


class _Call:
    """A call that is made when it is unpickled. The scheduler sees only bytes, and so needs no Tokengrade."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> Any:
        return self._call

    def task(self) -> tuple[Any, bytes]:
        return pickle.loads, pickle.dumps(self)


class ClusterGrader:
    """Only checked workers get any work. One that joins later is checked then, and left out if it fails."""

    def __init__(
        self, course: Course, week: Week, address: str, *, unconfined: bool, unencrypted: bool
    ) -> None:
        if not (unencrypted or is_protected(address)):
            raise InputError(f"The connection to {address} is not encrypted. {_EXPOSED}")
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--scheduler needs the extra `cluster`: pip install ".[cluster]" in the clone of Tokengrade.'
            ) from None
        self.week = week
        self._address = address
        self._unencrypted = unencrypted
        with LocalGrader(week, 1) as local:  # only a run shows which files and libraries the tests need
            check_machine(local)
            self._reads = with_libraries(local.reference_run(reference_files(week)).evidence.reads)
        self.inputs = CurrentInputs(week)
        self.inputs.take(self._reads)
        files = course_of_one_week(course, week, self._reads)
        self._order = _Order(
            uuid.uuid4().hex, week.name, files, library_versions(self._reads) | versions(week)
        )
        self._checked: dict[str, _Confinement | Exception] = {}
        self._lock = threading.Lock()
        self._usable: list[str] = []
        self._listed = 0.0  # when the scheduler was last asked for its workers
        self._lost: InputError | None = None
        self._accepts_weak = unconfined
        dask: Any = distributed
        try:
            self._client = dask.Client(address, timeout=WAIT_SECONDS)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"The scheduler at {address} cannot be reached: {error}") from None
        logging.getLogger("distributed").setLevel(logging.ERROR)
        threads = self._check_first_workers()
        workers = [worker for worker in self._checked.values() if not isinstance(worker, Exception)]
        self.guards: frozenset[str] = frozenset()
        if workers:
            self.guards = frozenset.intersection(*(guards for guards, _ in workers))
        self._weakness = next((f"on a worker, {weakness}" for _, weakness in workers if weakness), None)
        # If all of these confine the code, the results will say so. Then a weaker worker must not join later.
        self._accepts_weak = unconfined and bool(self._weakness)
        self._size = min(2 * max(1, threads), _MOST_THREADS)  # each thread has its next submission waiting
        self._threads = ThreadPoolExecutor(self._size)

    def _check_first_workers(self) -> int:
        """Stop unless all of them can grade. Gives how many threads they have."""
        from distributed.comm import CommClosedError

        try:
            # An adaptive cluster starts a worker only when a task is waiting. It keeps its last worker while that
            # holds a result, even if the worker seems idle, as it does while it is being checked.
            self._held_result = self._client.submit(int, pure=False)
            self._held_result.result(timeout=WAIT_SECONDS)
            threads = self._check_new_workers()
            for outcome in self._checked.values():
                has_left = isinstance(outcome, CommClosedError)
                if isinstance(outcome, Exception) and not has_left:
                    raise outcome
        except Exception as error:
            self._close()
            cause = str(error)
            if isinstance(error, TimeoutError):
                cause = f"it has had no worker for {WAIT_SECONDS} seconds"
            raise InputError(f"The cluster at {self._address} cannot grade: {cause}") from None
        return threads

    def _check_new_workers(self) -> int:
        """Gives how many threads the cluster has."""
        threads: dict[str, int] = self._client.nthreads()
        new = [name for name in threads if name not in self._checked]
        for name in new:
            if not (self._unencrypted or is_protected(name)):
                self._checked[name] = InputError(
                    f"the connection to the worker {name} is not encrypted. {_EXPOSED}"
                )
        if new := [name for name in new if name not in self._checked]:
            task = _Call(_prepare, self._order, max(threads.values())).task()
            self._checked |= self._client.run(*task, workers=new, on_error="return")
        self._usable = list(filter(self._can_grade, threads))
        return sum(threads.values())

    def _can_grade(self, worker: str) -> bool:
        outcome = self._checked.get(worker)
        if not isinstance(outcome, tuple):
            return False
        _, weakness = outcome
        return not weakness or self._accepts_weak

    def _workers(self) -> list[str]:
        """Those that can grade now. If there is none for long, the run stops."""
        with self._lock:
            start = time.monotonic()
            waiting = None  # a task that makes an adaptive cluster start a worker
            while not self._lost and (time.monotonic() > self._listed + 1 or not self._usable):
                try:
                    self._check_new_workers()
                except Exception:  # the scheduler has gone
                    self._usable = []
                self._listed = time.monotonic()
                if self._listed > start + WAIT_SECONDS and not self._usable:
                    self._lost = InputError(
                        f"The cluster at {self._address} has had no worker that can grade for {WAIT_SECONDS} seconds. "
                        "The results so far are kept: run the command again when it has one."
                    )
                elif not self._usable:
                    with suppress(Exception):
                        waiting = waiting or self._client.submit(int, pure=False)
                    time.sleep(0.5)
            if self._lost:
                raise self._lost
            return self._usable

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._lost = self._lost or InputError("Grading was stopped.")
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._close()

    def _close(self) -> None:
        with suppress(Exception):
            self._client.run(*_Call(_finish, self._order.batch).task(), on_error="ignore")
        self._client.close()

    def weakness(self, secrets: list[Path]) -> str | None:
        return self._weakness

    def each(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return as_they_come(self._threads, task, items, self._size)

    def grade(self, files: Mapping[str, bytes], selection: Selection) -> Evidence:
        task = _Call(_grade, self._order.batch, dict(files), selection).task()
        while True:
            workers = self._workers()
            future = self._client.submit(*task, workers=workers, pure=False)
            while set(workers) & set(self._workers()):
                with suppress(TimeoutError):
                    return self._as_read_here(future.result(timeout=1))
            future.cancel()

    def _as_read_here(self, evidence: Evidence) -> Evidence:
        """A test may read a file for some answers only, and then the workers were not sent it."""
        further = {
            read for read in evidence.reads - self._reads if not read.partition(":")[2].startswith("/")
        }
        if unsent := files_read(self.week, with_libraries(further)).keys() - self._order.files.keys():
            raise GraderError(
                f"the tests read {min(unsent)} only for some answers, so the cluster does not have it. "
                "Move it into the week's folder"
            )
        return replace(evidence, reads=self._reads | further)
