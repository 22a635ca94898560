"""The last five minutes before a deadline on the course server, which is killed in the middle.

300 students hand in week 3 twice each, first with a known mistake and then right.
For three of them, `train` loops forever both times.
"""

import argparse
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

from autograder.errors import InputError
from autograder.files import zipped
from autograder.staff.grading.materials import reference_files
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Release
from autograder.staff.record.uploads import Upload, UploadCheck, UploadRun
from autograder.staff.workflows.accounts import Accounts
from autograder.staff.workflows.opening import open_term
from autograder.student.server import Login
from autograder.trusted.course import Week, find_course
from autograder.trusted.course.mistakes import read_mistakes, with_mistake
from autograder.trusted.course.models import SPEED

ROOT = Path(__file__).parents[1]
WEEK = "week03_bpe"
LOOPING = 3  # students whose code loops
IDLE_ROUNDS = 12  # hand-ins that are timed while the server has nothing else to do
LOOP = b"""

def _forever(*arguments, **options):
    while True:
        pass


train = _forever
"""


@dataclass
class Sent:
    code: str
    seconds: float  # until the receipt, on the attempt that got one
    attempts: int
    loops: bool


def work_of(week: Week, student: int, attempt: int, *, loops: bool) -> bytes:
    files = reference_files(week)
    mistakes = [each for each in read_mistakes(week) if each.exercise != SPEED]
    if loops:
        files["bpe/__init__.py"] += LOOP
    elif not attempt:
        files = with_mistake(week, files, mistakes[student % len(mistakes)])
    files["bpe/__init__.py"] += f"\n# Attempt {attempt} of student {student}.\n".encode()
    return zipped(files)


def start(course: Path, address: str) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "autograder", "serve", "--address", address]
    server = subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE)
    assert server.stdout and b"course server" in server.stdout.readline()
    return server


def send(login: Login, data: bytes, *, loops: bool = False) -> Sent:
    """A student who gets no receipt tries again each second."""
    for attempt in range(1, 60):
        began = time.perf_counter()
        with suppress(InputError):
            code = login.hand_in(WEEK, data)["receipt"]
            return Sent(code, time.perf_counter() - began, attempt, loops)
        time.sleep(1)
    raise RuntimeError("A hand-in got no receipt in a minute.")


def wait_for(record: TermRecord, kind: type[UploadCheck | UploadRun], count: int) -> None:
    while len(record.facts(kind)) < count:
        time.sleep(0.1 if count <= IDLE_ROUNDS + 1 else 2)


def waits(record: TermRecord, sent: list[Sent]) -> list[float]:
    """The seconds from each receipt to its public results."""
    uploads = {upload.code: upload for upload in record.facts(Upload)}
    checks = {check.upload: check for check in record.facts(UploadCheck)}
    received = [uploads[hand_in.code] for hand_in in sent]
    return [(checks[upload.id].recorded - upload.recorded).total_seconds() for upload in received]


def report_receipts(record: TermRecord, idle: list[Sent], sent: list[Sent]) -> None:
    alone = median(hand_in.seconds for hand_in in idle)
    busy = [hand_in.seconds for hand_in in sent]
    slowest = quantiles(busy, n=100)[98]
    print(f"A receipt takes {1000 * alone:.1f} ms when idle.")
    print(f"  Busy: median {1000 * median(busy):.1f} ms, 99th percentile {1000 * slowest:.1f} ms.")
    print(f"  That is {slowest / alone:.1f} times an idle one (target: 10).")
    print(f"Sent again because the server was down: {sum(hand_in.attempts > 1 for hand_in in sent)}.")
    lost = {hand_in.code for hand_in in sent} - {upload.code for upload in record.facts(Upload)}
    print(f"Receipts: {len(sent)}. Lost: {len(lost)}.", flush=True)


def report_results(record: TermRecord, idle: list[Sent], sent: list[Sent]) -> None:
    alone = median(waits(record, idle))
    busy = waits(record, sent)
    looping = waits(record, [hand_in for hand_in in sent if hand_in.loops])
    print(f"Public results take {alone:.2f} s when idle.")
    print(f"  Busy: median {median(busy):.2f} s, 90th percentile {quantiles(busy, n=10)[8]:.2f} s.")
    print(f"  The median is {median(busy) / alone:.1f} times an idle one (target: 5).")
    print(f"  For code that loops, the median is {median(looping):.0f} s.", flush=True)


def report_runs(record: TermRecord) -> None:
    uploads = record.facts(Upload)
    checks = Counter(check.upload for check in record.facts(UploadCheck))
    runs = Counter(run.upload for run in record.facts(UploadRun))
    once = sum(checks[upload.id] == runs[upload.id] == 1 for upload in uploads)
    print(f"Graded exactly once: {once} of {len(uploads)}, with the idle ones.")


def set_up(folder: Path, address: str, students: int) -> tuple[Week, TermRecord, list[Login]]:
    """A copy of the course in which the week is released, and a login for each student."""
    for name in ("assignments", "solutions"):
        shutil.copytree(ROOT / name, folder / name)
    names = [f"s{number:03}" for number in range(students)]
    (folder / "roster.csv").write_text("\n".join(["id", *names]))
    (folder / "policy.yaml").write_text(f"timezone: UTC\nweeks: {{{WEEK}: {{due: 2099-01-01 23:59}}}}")
    term = open_term(find_course(folder))
    accounts = Accounts(term)
    term.record.add(Release(path=folder, weeks=(term.ids[WEEK],)))
    accounts.remember_address(address)
    logins = [Login.from_link(accounts.new_link(name)) for name in names]
    return term.course.week(WEEK), term.record, logins


def schedule(week: Week, students: int, seconds: float) -> list[tuple[float, int, bytes]]:
    """The moment, the student and the archive of each hand-in, in the order of time."""
    chance = random.Random(0)
    hand_ins = []
    for student in range(students):
        moments = sorted(chance.uniform(0, seconds) for _ in range(2))
        for attempt, moment in enumerate(moments):
            hand_ins.append((moment, student, work_of(week, student, attempt, loops=student < LOOPING)))
    return sorted(hand_ins)


def send_all(plan: list[tuple[float, int, bytes]], logins: list[Login], began: float) -> list[Sent]:
    with ThreadPoolExecutor(64) as threads:
        futures = []
        for moment, student, data in plan:
            time.sleep(max(0, began + moment - time.monotonic()))
            futures.append(threads.submit(send, logins[student], data, loops=student < LOOPING))
    return [future.result() for future in futures]


def main(students: int, seconds: float, folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"http://127.0.0.1:{free.getsockname()[1]}"
    week, record, logins = set_up(folder, address, students + IDLE_ROUNDS + 1)
    plan = schedule(week, students, seconds)
    servers = [start(folder, address)]

    def kill_and_restart() -> None:
        servers[-1].kill()
        servers[-1].wait()
        servers.append(start(folder, address))

    try:
        idle = []
        for number, login in enumerate(logins[students:]):
            idle.append(send(login, work_of(week, students + number, number % 2, loops=False)))
            wait_for(record, UploadRun, len(idle))
        began = time.monotonic()
        threading.Timer(seconds / 2, kill_and_restart).start()
        sent = send_all(plan, logins, began)
        total = len(record.facts(Upload))
        del idle[0]  # it waited for the engine to start
        report_receipts(record, idle, sent)
        wait_for(record, UploadCheck, total)
        report_results(record, idle, sent)
        wait_for(record, UploadRun, total)
        print(f"The full runs ended {time.monotonic() - began - seconds:.0f} s after the deadline.")
        report_runs(record)
    finally:
        servers[-1].terminate()
        servers[-1].wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(options.students, options.seconds, Path(temporary))
