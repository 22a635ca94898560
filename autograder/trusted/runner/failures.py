"""Turn the error that ended a test into a record, with the calls and the lines that led to it."""

import hashlib
import json
import linecache
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.display import clip, visible
from autograder.sandbox.protocol.faults import Fault, Frame
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.testing.mismatch import Mismatch
from autograder.trusted.host.launch import Launcher
from autograder.trusted.host.proxies import place_of
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call
from autograder.trusted.results.evidence import TEST_DIGITS, Failure, Outcome, Place, Record, TestKey

from .calls import ScriptWriter, givers, latest_of_each, leading_to, question, script
from .differences import difference
from .properties import Caught
from .verdicts import ErrorVerdict, is_from_the_code, unwrapped, verdict_of

_UNSURE = "# These are among the test's last calls. It is not known which one gave the wrong result."


def _place(frame: Frame, code: Path) -> Place:
    file = (code / frame.file.replace("\0", "")).resolve()
    source = linecache.getline(str(file), frame.line).strip() if file.is_relative_to(code.resolve()) else ""
    function = frame.function if frame.function.isidentifier() else ""
    return Place(frame.file, frame.line, function, clip(source, 120))


def _steady(value: Any, launcher: Launcher) -> Any:
    """The value with its texts safe to print, and without the addresses and folders that differ from run to run."""
    if isinstance(value, dict):
        return {name: _steady(item, launcher) for name, item in value.items()}
    if isinstance(value, tuple):
        items = [_steady(item, launcher) for item in value]
        return tuple(items) if type(value) is tuple else type(value)(*items)
    if type(value) is not str:
        return value
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", clip(value, 4000))
    return visible(text.replace(str(launcher.scratch), ".").replace(str(launcher.code), "."))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:8]


def failed_record(key: TestKey, rule: str, caught: Caught, remote: Remote) -> Record:
    """Showing a value may run the student's `__repr__`, which may fail too."""
    try:
        return _record(key, rule, caught, remote)
    except (Fault, Exception, SystemExit):
        return Record(key, "failed", rule, Failure(problem(Kind.UNSHOWABLE)))


def _suspects(error: BaseException, calls: list[Call], kind: Kind) -> list[Call]:
    """The calls that may have given the wrong value, or raised. There are none if the test worked the value out."""
    if isinstance(error, Fault):
        return calls[-1:]
    if calls and calls[-1].error is error:
        return calls[-1:]
    if "student_text" in vars(error):
        return givers(calls, error)
    if isinstance(error, Mismatch) and kind != Kind.CHANGED_ARGUMENT:
        return givers(calls, *error.originals)
    return []


def _blamed(
    error: BaseException,
    calls: list[Call],
    kind: Kind,
    callees: tuple[str, ...],
    yielded: dict[int, list[Any]],
) -> list[Call]:
    """If several calls gave an equal value, the last one is at fault where the check that failed made it."""
    suspects = _suspects(error, calls, kind)
    if len(suspects) > 1 and suspects[-1] is calls[-1]:
        latest = ScriptWriter(yielded).write(calls[-1:])[-1]
        is_asserted = len(callees) == 1 and callees[0] in re.findall(r"(\w+)\(", latest)
        if is_asserted or kind == Kind.NO_ERROR:
            return calls[-1:]
    return suspects


def _shown(calls: list[Call], blamed: list[Call], expected: Any) -> tuple[list[Call], bool]:
    """The calls to show, and whether they are all that the failure can depend on."""
    if not calls:
        return [], True
    if len(blamed) == 1:
        return leading_to(calls, blamed[0], expected), True
    chain = leading_to(calls, calls[-1], expected)
    if len(chain) == len(calls):
        return chain, True
    needed: set[int] = set()
    for call in latest_of_each(blamed or calls):
        needed.update(map(id, leading_to(calls, call, expected)))
    return [call for call in calls if id(call) in needed], False


def _starts(calls: list[Call], code: Path) -> list[Place]:
    """Where the functions that were called start."""
    frames = (frame for call in calls for frame in place_of(call.operation, tuple(call.arguments()))[:1])
    return [_place(frame, code)._replace(source="") for frame in frames]


def _places(
    frames: tuple[Frame, ...], shown: list[Call], outcome: Outcome, code: Path
) -> tuple[tuple[Place, ...], Place | None]:
    """The end of the student's stack, and the best line to open."""
    if not frames:
        return (), next(iter(_starts(shown[-1:], code)), None)
    depth = 2 if outcome == "unwritten" else 3
    stack = tuple(_place(frame, code) for frame in list(dict.fromkeys(frames))[-depth:])
    return stack, _place(frames[-1], code)._replace(source="")


def _failure(
    verdict: ErrorVerdict, frames: tuple[Frame, ...], calls: list[Call], blamed: list[Call], remote: Remote
) -> Failure:
    """The failure as it is shown, still without its `cause`."""
    launcher = remote.session.launcher
    asked = [] if verdict.outcome == "unwritten" else calls
    shown, is_whole = _shown(asked, blamed, verdict.expected)
    lines = tuple(script(calls, shown, remote.proxies.callbacks.yielded, launcher.code))
    if not is_whole:
        lines = (_UNSURE, *lines)
    lines = _steady(lines, launcher)
    stack, place = _places(frames, shown, verdict.outcome, launcher.code)
    called: tuple[Place, ...] = ()
    if not frames and len(blamed) != 1:
        called = tuple(dict.fromkeys(_starts(shown, launcher.code)))
    output = ""
    if remote.session.keeps_output:
        output = "".join(dict.fromkeys(call.output for call in shown or calls[-1:])).expandtabs()
    return Failure(
        problem=_steady(verdict.problem, launcher),
        calls=lines,
        values=_steady(verdict.values, launcher),
        remarks=_steady(verdict.remarks, launcher),
        stack=_steady(stack, launcher),
        place=_steady(place, launcher),
        printed=any(call.output for call in shown[-1:]),
        output=_steady(output, launcher),
        call=lines[-1] if len(blamed) == 1 else "",
        called=_steady(called, launcher),
        difference=_steady(difference(verdict.got, verdict.expected), launcher),
    )


def _record(key: TestKey, rule: str, caught: Caught, remote: Remote) -> Record:
    launcher = remote.session.launcher
    yielded = remote.proxies.callbacks.yielded
    error, calls, callees = unwrapped(caught)
    frames: tuple[Frame, ...] = getattr(error, "student_frames", ())
    verdict = verdict_of(error, calls)
    asked = [] if verdict.outcome == "unwritten" else calls
    blamed = _blamed(error, asked, verdict.problem.kind, callees, yielded)
    failure = _failure(verdict, frames, calls, blamed, remote)
    if is_from_the_code(error):
        ending = verdict.outcome
        cause = _digest(ending, type(error).__name__, frames[-1:] or failure.problem)
    else:
        ending = None
        cause = _digest(failure.problem, failure.calls, failure.values)
    last = script(calls, question(asked, verdict.got, verdict.expected), yielded, launcher.code)[-1:]
    fingerprint = _fingerprint(key, ending, _steady("".join(last), launcher), failure)
    return Record(
        key, verdict.outcome, rule, replace(failure, cause=cause), fingerprint, raised=ending is not None
    )


def fingerprint_prefix(key: TestKey) -> str:
    """The digits that every fingerprint of this test starts with."""
    return _digest(key)[:TEST_DIGITS]


def _fingerprint(key: TestKey, ending: Outcome | None, call: str, failure: Failure) -> str:
    """A digest of the call and its wrong answer. `ending` says how the call ended if it gave no answer.

    It leaves out what depends on how the code is written: the names of variables and classes, the kind of an
    exception, and the value that came from a call that should have raised.
    """
    asked = re.sub(r"my_\w+", "", call)
    values = None if failure.problem.kind == Kind.NO_ERROR else failure.values[:2]
    answer = json.dumps(ending or (failure.problem, values), sort_keys=True)
    answer = re.sub(r"<[^<>]* object[^<>]*>", "<object>", answer)
    return fingerprint_prefix(key) + _digest(key, asked, answer)
