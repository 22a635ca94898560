"""Where the CPU time of one right submission goes. Usage: breakdown.py WEEK ...

The process that runs the tests is sampled every millisecond or so of its CPU time. The workers are measured whole.
"""

import gc
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from types import FrameType
from typing import Any

import psutil

from autograder.staff.grading import job as jobs
from autograder.staff.grading.job import Job
from autograder.staff.grading.materials import reference_files
from autograder.staff.grading.pool import Pool
from autograder.staff.grading.probe import available
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import Week, find_course
from autograder.trusted.host.remote import Remote
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.notes import NoteKind, note
from autograder.trusted.runner.plan import Selection
from autograder.trusted.runner.run import run as plain_run

RUNS = 20
# The innermost of these functions that is running names the part.
PARTS = {
    "Remote.ask": "sending calls and reading their results",
    "_PlainTest.run": "the tests' own code",
    "pytest_pyfunc_call": "the tests' own code",
    "Suite.load": "importing the tests",
    "Executor.run": "collecting the tests, and the work around each",
}
_ask = Remote.ask
_counts = Counter[str]()


def _sample(number: int, frame: FrameType | None) -> None:
    while frame and frame.f_code.co_qualname not in PARTS:
        frame = frame.f_back
    _counts[PARTS[frame.f_code.co_qualname] if frame else "the rest"] += 1


def _counted(self: Remote, *args: Any, **kwargs: Any) -> Any:
    _counts["requests"] += 1
    return _ask(self, *args, **kwargs)


def _sampled(*args: Any, **kwargs: Any) -> Evidence:
    """Runs in the fork. The figures travel back as the run's notes."""
    signal.signal(signal.SIGPROF, _sample)
    signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
    run = plain_run(*args, **kwargs)
    signal.setitimer(signal.ITIMER_PROF, 0)
    requests, each = _counts.pop("requests"), time.process_time() / _counts.total()
    figures = {part: count * each for part, count in _counts.items()} | {"requests": requests}
    run.notes = [note(NoteKind.PRINTED, **figures)]
    return run


def _workers_cpu() -> float:
    return float(sum(sum(server.cpu_times()[:4]) for server in psutil.Process().children()))


def breakdown(week: Week, home: Path) -> None:
    with Pool(week, 1) as pool:
        plan = sound_plan(pool)
    job, files = Job(week, available(), home), reference_files(week)
    job.adopt(plan)
    job.run(files, Selection())
    totals: dict[str, float] = {"the workers": -_workers_cpu(), "... of which in speed tests": 0}
    for _ in range(RUNS):
        run = job.run(files, Selection())
        assert all(record.outcome == "passed" for record in run.records)
        totals["... of which in speed tests"] += sum(record.seconds for record in run.records if record.timed)
        for part, amount in run.notes[0].details.items():
            totals[part] = totals.get(part, 0) + float(amount)
    totals["the workers"] += _workers_cpu()
    print(f"{week.name}: {len(run.records)} tests, {totals.pop('requests') / RUNS:.0f} requests")
    for part, seconds in totals.items():
        print(f"  {seconds / RUNS:6.3f} s  {part}")


if __name__ == "__main__":
    if os.environ.get("PYTHONHASHSEED") != "0":  # as in a job
        os.execve(
            sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        )
    gc.set_threshold(50_000)
    vars(jobs)["run"], Remote.ask = _sampled, _counted  # type: ignore[method-assign]
    for name in sys.argv[1:] or ["3", "5"]:
        with tempfile.TemporaryDirectory() as folder:
            breakdown(find_course().week(name), Path(folder))
