"""Several jobs at once, each in a process of its own."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from multiprocessing.connection import Pipe
from pathlib import Path
from typing import Any, Self, TypeVar

from autograder.errors import GraderError, InputError
from autograder.trusted.course import Week
from autograder.trusted.host.scratch import empty
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.runner.plan import Plan, Selection

T = TypeVar("T")
R = TypeVar("R")
_SECRETS = ("TOKENGRADE_SMTP",)


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _lower_priority(pid: int, niceness: int) -> None:
    """Linux may share the processors between sessions first. Then only the session's own niceness has an effect."""
    os.setpriority(os.PRIO_PROCESS, pid, os.nice(0) + niceness)
    for _ in range(10):
        try:
            Path(f"/proc/{pid}/autogroup").write_text(str(niceness))
        except BlockingIOError:  # ordinary users may do this only ten times a second
            time.sleep(0.1)
            continue
        except OSError:  # this system has no such file
            pass
        return


class JobProcess:
    """The parent's end of a job. A fault of ours, or the job's death, is a GraderError."""

    def __init__(self, week: Week, guards: frozenset[str], home: Path, niceness: int = 0) -> None:
        self.plan: Plan | None = None
        self._connection, theirs = Pipe()
        # The hash seed is fixed, or a test that loops over a set would differ from run to run.
        settings = {
            "PYTHONHASHSEED": "0",
            "OPENBLAS_NUM_THREADS": "1",
            "OMP_NUM_THREADS": "1",
            "JOBLIB_MULTIPROCESSING": "0",
            "TORCHINDUCTOR_CACHE_DIR": str(home / "torch"),  # a folder that confined tests may write in
            "HYPOTHESIS_STORAGE_DIRECTORY": str(home.with_name("hypothesis")),
        }
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.job", str(theirs.fileno()), str(os.getpid())],
                env={name: value for name, value in os.environ.items() if name not in _SECRETS} | settings,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )
        if niceness:
            _lower_priority(self._process.pid, niceness)
        self.ask("start", week, guards, home)

    def ask(self, method: str, *arguments: Any) -> Any:
        try:
            self._connection.send((method, arguments))
            answer = self._connection.recv()
        except (EOFError, OSError):
            self.kill()
            raise GraderError("a grading process was killed, perhaps for lack of memory") from None
        if isinstance(answer, GraderError):
            raise answer
        return answer

    def alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


class Pool:
    niceness = 0  # how far the jobs' priority is below this process's

    def __init__(self, week: Week, jobs: int, guards: frozenset[str] | None = None) -> None:
        if not hasattr(os, "fork"):
            raise InputError("Grading needs Linux or macOS. On Windows, run it in WSL.")
        from .probe import available  # which imports what only Unix has

        self.week = week
        self.guards = available() if guards is None else guards
        self._size = jobs
        self._name = f"pool-{id(self)}"
        # The threads last as long as the pool, since a job dies with the one that started it.
        self._threads = ThreadPoolExecutor(jobs, self._name)
        self._of_thread = threading.local()
        self._started: list[JobProcess] = []
        self._home = tempfile.TemporaryDirectory(prefix="tokengrade-", ignore_cleanup_errors=True)
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._closed = True
        for job in self._started:
            job.kill()
        self._threads.shutdown(cancel_futures=True)
        for scratch in list(Path(self._home.name).glob("*/scratch")):
            empty(scratch)
        self._home.cleanup()

    def _job(self) -> JobProcess:
        if self._closed:
            raise GraderError("grading was stopped")
        if not (hasattr(self._of_thread, "job") and self._of_thread.job.alive()):
            home = Path(tempfile.mkdtemp(dir=self._home.name))
            self._of_thread.job = JobProcess(self.week, self.guards, home, self.niceness)
            self._started.append(self._of_thread.job)
        job: JobProcess = self._of_thread.job
        return job

    def _with_job(self, work: Callable[[JobProcess], R]) -> R:
        """Do the work with this thread's job, or with any free job if this is not one of the pool's threads."""
        if threading.current_thread().name.startswith(self._name):
            return work(self._job())
        return self._threads.submit(self._with_job, work).result()

    def weakness(self, secrets: list[Path]) -> str | None:
        """Why student code would not be confined, or None if it is."""
        reason: str | None = self._with_job(lambda job: job.ask("weakness", secrets))
        return reason

    def import_failures(self, modules: list[str]) -> list[str]:
        """Why student code could not import some of these."""
        failures: list[str] = self._with_job(lambda job: job.ask("import_failures", modules))
        return failures

    def reference_run(self, files: Mapping[str, bytes], *, health_checks: bool = False) -> Plan:
        def work(job: JobProcess) -> Plan:
            job.plan = None
            plan: Plan = job.ask("reference_run", files, health_checks)
            return plan

        return self._with_job(work)

    def run(self, plan: Plan, files: Mapping[str, bytes], selection: Selection) -> Evidence:
        """Run the tests on one submission."""

        def work(job: JobProcess) -> Evidence:
            if job.plan is not plan:
                job.ask("adopt", plan)
                job.plan = plan
            evidence: Evidence = job.ask("run", files, selection)
            return evidence

        return self._with_job(work)

    def each(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return as_they_come(self._threads, task, items, 2 * self._size)


def as_they_come(
    threads: ThreadPoolExecutor, task: Callable[[T], R], items: Iterable[T], most: int
) -> Iterator[R]:
    """The results of `task`. No more than `most` items are in hand at once, so memory does not grow with a class."""
    pending: set[Future[R]] = set()
    for item in items:
        pending.add(threads.submit(task, item))
        if len(pending) >= most:
            finished, pending = wait(pending, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)
    yield from (future.result() for future in as_completed(pending))
