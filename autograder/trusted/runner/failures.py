"""Turn the error that ended a test into data: the problem, the calls, the values and the lines."""

import hashlib
import json
import linecache
import re
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hypothesis.errors import HypothesisException

from autograder.display import Values, clip, show, shown_alone, visible
from autograder.sandbox.protocol.faults import Fault, Frame
from autograder.sandbox.protocol.problems import Kind, Problem, problem
from autograder.testing.mismatch import ABSENT, Mismatch
from autograder.trusted.host.launch import Launcher
from autograder.trusted.host.proxies import place_of
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call
from autograder.trusted.results.evidence import TEST_DIGITS, Failure, Outcome, Place, Record, TestKey

from .calls import ScriptWriter, givers, latest_of_each, leading_to, question, script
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


class _Verdict(NamedTuple):
    """What an error says about the test that it ended."""

    outcome: Outcome
    problem: Problem
    values: Values = Values()
    remarks: tuple[str, ...] = ()
    got: Any = ABSENT
    expected: Any = ABSENT


def _is_from_the_code(error: BaseException) -> bool:
    """Whether the student's code raised it or was stopped, and so gave no answer."""
    return isinstance(error, Fault) or "student_text" in vars(error)


def _as_mismatch(failed: FailedAssert, results: list[Any]) -> Mismatch:
    left, right = failed.left, failed.right
    message = "" if failed.message is None else str(failed.message)
    if failed.operator in ("Eq", "Is"):
        gave_left = any(left is result for result in results)
        gave_right = any(right is result for result in results)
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
    kind = Kind.RAISED if text else Kind.RAISED_BARE
    if isinstance(error, PermissionError):
        kind = Kind.DENIED
    return "failed", problem(kind, error=type(error).__name__, text=clip(text, 500))


def _of_the_test(error: BaseException, results: list[Any]) -> tuple[Problem, Values]:
    """For an exception from the test's own code."""
    name = type(error).__name__
    text = str(error)
    if isinstance(error, HypothesisException):
        return problem(Kind.UNSTEADY, error=name, text=clip(text, 300)), Values()
    if isinstance(error, Exception) and not isinstance(error, AssertionError):
        values = shown_alone(results[-1]) if results else Values()
        return problem(Kind.UNUSABLE, error=name, text=clip(text, 300)), values
    text = re.sub(r"<class '(?:\w+\.)*(\w+)'>", r"\1", clip(text, 1000))
    if text.startswith("DID NOT RAISE "):  # pytest's words
        return problem(Kind.NO_ERROR, error=text.removeprefix("DID NOT RAISE ")), Values()
    if text:
        return problem(Kind.MESSAGE, text=text), Values()
    return problem(Kind.WRONG), Values()


def _verdict(error: BaseException, calls: list[Call]) -> _Verdict:
    if isinstance(error, Fault):
        return _Verdict(error.outcome, error.problem)
    if _is_from_the_code(error):
        outcome, cause = _raised(error, getattr(error, "student_frames", ()))
        notes = vars(error).get("__notes__", ()) if outcome == "failed" else ()
        return _Verdict(outcome, cause, remarks=tuple(notes))
    if isinstance(error, Mismatch):
        return _Verdict("failed", error.problem, error.values(), got=error.got, expected=error.expected)
    return _Verdict("failed", *_of_the_test(error, [call.result for call in calls]))


def _unwrapped(caught: Caught) -> tuple[BaseException, list[Call], tuple[str, ...]]:
    """The error that says most, the calls before it, and the functions that a failed `assert` called."""
    error, calls = caught.error, caught.calls
    if isinstance(error, Broken):
        error, calls = error.error, []
    if calls and calls[-1].error and not _is_from_the_code(error):
        error, calls = calls[-1].error, calls[-1:]
    if type(error) is AssertionError and not _is_from_the_code(error):
        error = _of_unittest(error)
    if isinstance(error, FailedAssert):
        return _as_mismatch(error, [call.result for call in calls]), calls, error.callees
    return error, calls, ()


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
    verdict: _Verdict, frames: tuple[Frame, ...], calls: list[Call], blamed: list[Call], remote: Remote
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
    error, calls, callees = _unwrapped(caught)
    frames: tuple[Frame, ...] = getattr(error, "student_frames", ())
    verdict = _verdict(error, calls)
    asked = [] if verdict.outcome == "unwritten" else calls
    blamed = _blamed(error, asked, verdict.problem.kind, callees, yielded)
    failure = _failure(verdict, frames, calls, blamed, remote)
    if _is_from_the_code(error):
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
