"""Start the server's grading process, and start it again if it dies."""

import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Self

from autograder.errors import InputError
from autograder.staff.grading.cluster import is_protected
from autograder.staff.workflows.graders import GraderOptions
from autograder.staff.workflows.term import Term
from autograder.writing import OWN_FOLDER

from .grading import Grading

_RESTART_SECONDS = 2
_STOP_SECONDS = 10  # after which the process is killed


def _grade(root: Path, home: Path, options: GraderOptions, parent: int) -> None:
    from autograder.staff.confinement.guards import die_with_parent  # which imports what only Unix has

    die_with_parent(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends this process
    grading = Grading(root, home, options)
    signal.signal(signal.SIGTERM, lambda *details: grading.stop())
    try:
        grading.run()
    except InputError as error:
        print(error, file=sys.stderr, flush=True)
    finally:
        grading.exit()


class GradingProcess:
    """Use it in a `with` block. A term has only one at a time, so that each upload is graded once."""

    def __init__(self, term: Term, options: GraderOptions) -> None:
        self._home = term.record.home
        self._arguments = (term.course.root, term.record.home, options, os.getpid())
        self._options = options
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self._process: BaseProcess | None = None
        self._watcher = threading.Thread(target=self._keep_running, daemon=True)

    def __enter__(self) -> Self:
        import fcntl

        scheduler = self._options.scheduler
        if scheduler and not (self._options.unencrypted or is_protected(scheduler)):
            raise InputError(
                f"The connection to {scheduler} is not encrypted. Use a tls:// address, or pass --unencrypted "
                "if the network is yours alone."
            )
        self._lock = os.open(self._home / OWN_FOLDER, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(self._lock)
            raise InputError(f"A course server is already running in {self._home}. Stop it first.") from None
        self._watcher.start()
        return self

    def _keep_running(self) -> None:
        while True:
            with self._starting:
                if self._stopping.is_set():
                    return
                self._process = multiprocessing.get_context("spawn").Process(
                    target=_grade, args=self._arguments
                )
                self._process.start()
            self._process.join()
            if not self._stopping.wait(_RESTART_SECONDS):
                print("The grading process stopped, and is started again.", file=sys.stderr, flush=True)

    def __exit__(self, *details: object) -> None:
        with self._starting:
            self._stopping.set()
        if self._process:
            self._process.terminate()
            self._watcher.join(_STOP_SECONDS)
            self._process.kill()
        os.close(self._lock)
