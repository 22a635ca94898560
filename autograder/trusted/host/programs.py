"""Run one of the student's files as a program, in a worker of its own."""

import os
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from autograder.sandbox.protocol import patches
from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.sandbox.protocol.settings import changed_variables

from .remote import Remote
from .session import Call


class Program(NamedTuple):
    kind: str  # "file" or "module"
    target: str  # the path from the week's folder, or the module's name
    arguments: list[str]


@dataclass(frozen=True)
class ProgramRun:
    program: Program
    input: bytes
    folder: str  # inside the scratch folder
    environment: dict[str, str]
    merges_errors: bool  # into the standard output
    seconds: float | None
    source: str  # Python that repeats it


class Ended(NamedTuple):
    status: int
    output: bytes
    errors: bytes


def run_program(current: Remote, run: ProgramRun) -> Ended:
    """`current` is the test's main worker. The program's time counts towards the test's limit."""
    session = current.session
    active = session.watcher.active()
    patches.suspend(active)  # another process would not have them
    call = Call.written(run.source)
    session.calls.append(call)
    try:
        with ExitStack() as stack:
            streams = [_stream(stack, session.launcher.scratch) for _ in range(3)]
            streams[0].write(run.input)
            remote = stack.enter_context(closing(Remote(session, _hash_seed(run, session.environment))))
            status, call.error = _run(current, remote, run, [str(stream.name) for stream in streams])
            output, errors = (remote.paths.restored(stream.read()) for stream in streams[1:])
        return Ended(status, output, errors)
    finally:
        patches.apply(active)


def _stream(stack: ExitStack, scratch: Path) -> IO[bytes]:
    descriptor, path = tempfile.mkstemp(prefix=".stream-", dir=scratch)
    os.close(descriptor)
    stack.callback(_remove, path)
    return stack.enter_context(open(path, "r+b", buffering=0))


def _remove(path: str) -> None:
    with suppress(OSError):  # the worker has usually done it
        os.unlink(path)


def _hash_seed(run: ProgramRun, starting_environment: dict[str, str]) -> int:
    wanted = run.environment.get("PYTHONHASHSEED", "0")
    if wanted == starting_environment.get("PYTHONHASHSEED"):
        return 0
    return int(wanted) if wanted.isdecimal() else 1


def _run(
    current: Remote, remote: Remote, run: ProgramRun, streams: list[str]
) -> tuple[int, BaseException | None]:
    session = current.session
    if run.merges_errors:
        streams[2] = streams[1]
    # Starting Python is not the program's time.
    remote.ask_aside(
        "become_program", streams, run.folder, changed_variables(run.environment, session.environment)
    )
    current.programs += 1
    limit = current.time_left()
    if run.seconds:
        limit = min(limit, run.seconds)
    remote.begin(limit, f"run {current.programs}")
    try:
        answer = remote.ask_aside("run_program", *run.program)
        current.charge(remote.end())
    except Fault as fault:
        current.fail(fault)
    match answer:
        case (int(status), BaseException() | None as error):
            return status % 256 if os.name == "posix" else status, error
    current.fail(Fault("crashed", problem(Kind.TAMPERED)))
