"""Turn the error that ended a test into data: the problem, the calls, the values and the lines."""

import hashlib
import json
import linecache
import re
import traceback
from pathlib import Path
from typing import Any

from hypothesis.errors import HypothesisException

from autograder.display import Values, clip, show, shown_alone, visible
from autograder.sandbox.protocol.faults import Fault, Frame
from autograder.sandbox.protocol.problems import Kind, Problem, problem
from autograder.testing.mismatch import ABSENT, Mismatch
from autograder.trusted.host.launch import Launcher
from autograder.trusted.host.proxies import place_of
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call
from autograder.trusted.results.evidence import Failure, Outcome, Place, Record, TestKey

from .calls import Script, givers, latest_of_each, leading_to, question, script
from .differences import difference
from .properties import Caught
from .suite import Broken, FailedAssert

_UNSURE = "# These are among the test's last calls. It is not known which one gave the wrong result."
_SHOULD = {
    "NotEq": "differ from",
    "Lt": "be less than",
    "LtE": "be at most",
    "Gt": "be greater than",
    "GtE": "be at least",
    "In": "be in",
    "NotIn": "not be in",
    "IsNot": "not be",
}


def _as_mismatch(failed: FailedAssert, results: list[Any]) -> Mismatch:
    left, right = failed.left, failed.right
    message = "" if failed.message is None else str(failed.message)
    if failed.operator in ("Eq", "Is"):
        gave_right, gave_left = (any(side is result for result in results) for side in (right, left))
        got, expected = (right, left) if gave_right and not gave_left else (left, right)
        if failed.attribute and not (message or gave_left or gave_right):
            return Mismatch(
                Kind.QUANTITY, got=got, expected=expected, name=f"The value of {failed.attribute}"
            )
        return Mismatch(Kind.MESSAGE, got=got, expected=expected, text=message)
    if message:
        return Mismatch(Kind.MESSAGE, text=message)
    if relation := _SHOULD.get(failed.operator):
        return Mismatch(
            Kind.COMPARISON, left=clip(show(left), 200), relation=relation, right=clip(show(right), 200)
        )
    return Mismatch(Kind.TRUTH, got=left, wanted="false" if failed.operator == "Not" else "true")


def _of_unittest(error: BaseException) -> BaseException:
    """A failed `assertEqual` as a failed `assert`. unittest's own text does not say which value was expected."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if (frame.f_globals.get("__name__"), frame.f_code.co_name) == ("unittest.case", "assertEqual"):
            names = frame.f_locals
            return FailedAssert("Eq", (), names["first"], names["second"], names["msg"])
    return error


def _raised(error: BaseException, frames: tuple[Frame, ...]) -> tuple[Outcome, Problem]:
    """For an exception from the student's code."""
    text = vars(error)["student_text"]
    if type(error) is NotImplementedError:
        return "unwritten", problem(Kind.UNWRITTEN, function=frames[-1].function if frames else "This")
    if isinstance(error, SystemExit):
        return "crashed", problem(Kind.CALLED_EXIT)
    if isinstance(error, RecursionError):
        return "failed", problem(Kind.RECURSION)
    if type(error) is EOFError:
        return "failed", problem(Kind.ASKED_FOR_INPUT)
    if type(error) is AttributeError and not frames:
        return "failed", problem(Kind.MISSING_NAME, text=text)
    if type(error) is AssertionError and not text:
        return "failed", problem(Kind.OWN_ASSERT)
    kind = Kind.DENIED if isinstance(error, PermissionError) else Kind.RAISED if text else Kind.RAISED_BARE
    return "failed", problem(kind, error=type(error).__name__, text=clip(text, 500))


def _of_the_test(error: BaseException, results: list[Any]) -> tuple[Problem, Values]:
    """For an exception from the test's own code."""
    name, text = type(error).__name__, str(error)
    if isinstance(error, HypothesisException):
        return problem(Kind.UNSTEADY, error=name, text=clip(text, 300)), Values()
    if isinstance(error, Exception) and not isinstance(error, AssertionError):
        return problem(Kind.UNUSABLE, error=name, text=clip(text, 300)), shown_alone(
            results[-1]
        ) if results else Values()
    text = re.sub(r"<class '(?:\w+\.)*(\w+)'>", r"\1", clip(text, 1000))
    if text.startswith("DID NOT RAISE "):  # pytest's words
        return problem(Kind.NO_ERROR, error=text.removeprefix("DID NOT RAISE ")), Values()
    return problem(Kind.MESSAGE, text=text) if text else problem(Kind.WRONG), Values()


def _place(frame: Frame, code: Path) -> Place:
    file = (code / frame.file.replace("\0", "")).resolve()
    source = linecache.getline(str(file), frame.line).strip() if file.is_relative_to(code.resolve()) else ""
    return Place(
        frame.file, frame.line, frame.function if frame.function.isidentifier() else "", clip(source, 120)
    )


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


def _blamed(error: BaseException, calls: list[Call], found: Problem) -> list[Call]:
    """The calls that may have given the wrong value, or raised. There are none if the test worked the value out."""
    if isinstance(error, Fault):
        return calls[-1:]
    if calls and calls[-1].error is error:
        return calls[-1:]
    if "student_text" in vars(error):
        return givers(calls, error)
    if isinstance(error, Mismatch) and found.kind != Kind.CHANGED_ARGUMENT:
        return givers(calls, *error.originals)
    return []


def _shown(calls: list[Call], blamed: list[Call], expected: Any) -> tuple[list[Call], bool]:
    """The calls to show, and whether they are all that the failure can depend on."""
    if not calls:
        return [], True
    if len(blamed) == 1:
        return leading_to(calls, blamed[0], expected), True
    chain = leading_to(calls, calls[-1], expected)
    if len(chain) == len(calls):
        return chain, True
    needed = {
        id(each) for call in latest_of_each(blamed or calls) for each in leading_to(calls, call, expected)
    }
    return [call for call in calls if id(call) in needed], False


def _starts(calls: list[Call], code: Path) -> list[Place]:
    """Where the functions that were called start."""
    frames = (frame for call in calls for frame in place_of(call.operation, tuple(call.arguments()))[:1])
    return [_place(frame, code)._replace(source="") for frame in frames]


def _record(key: TestKey, rule: str, caught: Caught, remote: Remote) -> Record:
    error, calls, launcher = caught.error, caught.calls, remote.session.launcher
    if isinstance(error, Broken):
        error, calls = error.error, []
    if calls and calls[-1].error and not (isinstance(error, Fault) or "student_text" in vars(error)):
        error, calls = calls[-1].error, calls[-1:]
    results = [call.result for call in calls]
    callees: tuple[str, ...] = ()
    if type(error) is AssertionError and "student_text" not in vars(error):
        error = _of_unittest(error)
    if isinstance(error, FailedAssert):
        callees, error = error.callees, _as_mismatch(error, results)
    frames: tuple[Frame, ...] = getattr(error, "student_frames", ())
    outcome: Outcome = "failed"
    values, remarks, got, expected = Values(), (), ABSENT, ABSENT
    by_code = isinstance(error, Fault) or "student_text" in vars(error)
    if isinstance(error, Fault):
        outcome, found = error.outcome, error.problem
    elif by_code:
        outcome, found = _raised(error, frames)
        remarks = tuple(vars(error).get("__notes__", ()) if outcome == "failed" else ())
    elif isinstance(error, Mismatch):
        found, values, got, expected = error.problem, error.values(), error.got, error.expected
    else:
        found, values = _of_the_test(error, results)
    asked = [] if outcome == "unwritten" else calls
    blamed, yielded = _blamed(error, asked, found), remote.proxies.callbacks.yielded
    if len(blamed) > 1 and blamed[-1] is calls[-1]:
        # Earlier calls gave an equal value. The last one is at fault if the check that failed made it.
        latest = Script(yielded).write(calls[-1:])[-1]
        is_asserted = len(callees) == 1 and callees[0] in re.findall(r"(\w+)\(", latest)
        if is_asserted or found.kind == Kind.NO_ERROR:
            blamed = calls[-1:]
    shown, is_whole = _shown(asked, blamed, expected)
    lines = tuple(script(calls, shown, yielded, launcher.code))
    lines = lines if is_whole else (_UNSURE, *lines)
    stack = tuple(
        _place(frame, launcher.code)
        for frame in list(dict.fromkeys(frames))[-2 if outcome == "unwritten" else -3 :]
    )
    ends = [_place(frame, launcher.code)._replace(source="") for frame in frames[-1:]]
    place = next(iter(ends or _starts(shown[-1:], launcher.code)), None)
    called = () if frames or len(blamed) == 1 else tuple(dict.fromkeys(_starts(shown, launcher.code)))
    printing = dict.fromkeys(call.output for call in shown or calls[-1:])
    output = "".join(printing).expandtabs() if remote.session.keeps_output else ""
    parts = found, lines, values, remarks, stack, place, output
    found, lines, values, remarks, stack, place, output = _steady(parts, launcher)
    cause = (
        _digest(outcome, type(error).__name__, frames[-1:] or found)
        if by_code
        else _digest(found, lines, values)
    )
    printed = any(call.output for call in shown[-1:])
    failure = Failure(
        found,
        lines,
        values,
        remarks,
        stack,
        place,
        cause,
        printed,
        output,
        call=lines[-1] if len(blamed) == 1 else "",
        called=_steady(called, launcher),
        difference=_steady(difference(got, expected), launcher),
    )
    last = script(calls, question(asked, got, expected), yielded, launcher.code)[-1:]
    fingerprint = _fingerprint(key, outcome if by_code else None, _steady("".join(last), launcher), failure)
    return Record(key, outcome, rule, failure, fingerprint, by_code)


def fingerprint_prefix(key: TestKey) -> str:
    """The digits that every fingerprint of this test starts with."""
    return _digest(key)[:4]


def _fingerprint(key: TestKey, ending: Outcome | None, call: str, failure: Failure) -> str:
    """A digest of the call and its wrong answer. `ending` says how the call ended if it gave no answer.

    It leaves out what depends on how the code is written: the names of variables and classes, the kind of an
    exception, and the value that came from a call that should have raised.
    """
    asked = re.sub(r"my_\w+", "", call)
    answer = ending or (
        failure.problem,
        None if failure.problem.kind == Kind.NO_ERROR else failure.values[:2],
    )
    return fingerprint_prefix(key) + _digest(
        key, asked, re.sub(r"<[^<>]* object[^<>]*>", "<object>", json.dumps(answer, sort_keys=True))
    )
