"""Say what went wrong in a test, in words and values that a beginner can act on."""

import hashlib
import linecache
import re
from pathlib import Path
from typing import Any

from hypothesis.errors import HypothesisException

from ..display import clip, show, visible
from ..sandbox.faults import Fault, Frame
from ..sandbox.remote import Remote
from ..sandbox.standins import place_of
from ..testing.mismatch import ABSENT, Mismatch
from .calls import Script, relevant
from .properties import Failure
from .records import Outcome, Record, TestKey
from .suite import Broken, FailedAssert

MAX_DETAIL = 4000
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
        return Mismatch(message, got=got, expected=expected)
    if message:
        return Mismatch(message)
    if failed.operator in _SHOULD:
        return Mismatch(
            f"{clip(show(left), 200)} should {_SHOULD[failed.operator]} {clip(show(right), 200)}."
        )
    wanted = "false" if failed.operator == "Not" else "true"
    return Mismatch(f"What the test checks here should be {wanted}.", got=left)


def _raised(error: BaseException, frames: tuple[Frame, ...]) -> tuple[Outcome, str]:
    """An exception from the student's code."""
    text, name = vars(error)["student_text"], type(error).__name__
    if type(error) is NotImplementedError:
        return "unwritten", f"{frames[-1].function if frames else 'This'} is not written yet."
    if isinstance(error, SystemExit):
        return (
            "crashed",
            "Your code called exit(), which ends the program. Return a value or raise an exception.",
        )
    if isinstance(error, RecursionError):
        return "failed", "Your code raised RecursionError: it calls itself too deeply, perhaps without end."
    if type(error) is EOFError:
        return (
            "failed",
            "Your code asked for input, and nobody is there to type. Use the function's arguments.",
        )
    if type(error) is AttributeError and not frames:
        return "failed", text
    if type(error) is AssertionError and not text:
        return "failed", "An assert in your own code failed."
    problem = f"Your code raised {name}{': ' if text else '.'}{clip(text, 500)}"
    if isinstance(error, PermissionError):
        problem += (
            "\nGraded code may not use the network, start processes, or open files outside its own folder."
        )
    return "failed", problem


def _where(frames: tuple[Frame, ...], code: Path) -> list[str]:
    lines = []
    for frame in list(dict.fromkeys(frames))[-3:]:
        inside = f", in {frame.function}" if frame.function.isidentifier() else ""
        file = (code / frame.file.replace("\0", "")).resolve()
        source = (
            linecache.getline(str(file), frame.line).strip() if file.is_relative_to(code.resolve()) else ""
        )
        lines.append(f"at {frame.file}, line {frame.line}{inside}")
        lines += [f"  | {clip(source, 120)}"] if source else []
    return lines


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8]


def explain(key: TestKey, rule: str, failure: Failure, remote: Remote) -> Record:
    """The record of a failed test. Showing a value may run the student's `__repr__`, which may fail in turn."""
    try:
        return _explain(key, rule, failure, remote)
    except (Fault, Exception, SystemExit):
        return Record(key, "failed", rule, "The result is wrong, and is not of a kind that can be shown.")


def _explain(key: TestKey, rule: str, failure: Failure, remote: Remote) -> Record:
    error, calls = failure.error, failure.calls
    if isinstance(error, Broken):
        error, calls = error.error, []
    if isinstance(error, FailedAssert):
        error = _as_mismatch(error, [call.result for call in calls])
    frames: tuple[Frame, ...] = getattr(error, "student_frames", ())
    outcome: Outcome = "failed"
    got = expected = ABSENT
    if isinstance(error, Fault):
        outcome, problem = error.outcome, error.problem
    elif "student_text" in vars(error):
        outcome, problem = _raised(error, frames)
        problem += "".join(f"\n{note}" for note in vars(error).get("__notes__", ()) if outcome == "failed")
    elif isinstance(error, Mismatch):
        problem, got, expected = str(error).lstrip("\n"), error.got, error.expected
    elif isinstance(error, HypothesisException):
        problem = f"The test could not settle on a result ({type(error).__name__}): {clip(str(error), 300)}"
    elif isinstance(error, AssertionError) or not isinstance(error, Exception):
        text = clip(str(error), 1000).replace("DID NOT RAISE", "It raised nothing, but should raise")
        problem = (
            re.sub(r"<class '(?:\w+\.)*(\w+)'>", r"\1", text) or "The result is not what the rule asks for."
        )
    else:
        problem = f"The test could not use the result ({type(error).__name__}: {clip(str(error), 300)})."
        if calls:
            problem += f"\ngot       {clip(show(calls[-1].result), 300)}"
    launcher = remote.session.launcher
    shown = [] if outcome == "unwritten" else relevant(calls, got, expected)
    script = Script(remote.stand_ins.loans.yielded).write(shown)
    places = _where(frames[-1:] if outcome == "unwritten" else frames, launcher.code)
    detail = "\n".join([*(f"    {line}" for line in script), problem, *places])
    # Addresses and temporary folders differ from run to run.
    detail = re.sub(r" at 0x[0-9a-fA-F]+", "", detail).replace(str(launcher.scratch), ".")
    detail = clip(visible(detail.replace(str(launcher.code), ".")), MAX_DETAIL)
    by_code = isinstance(error, Fault) or "student_text" in vars(error)
    cause = f"{outcome} {type(error).__name__} {frames[-1:] or problem}" if by_code else detail
    # Names of variables and kinds of exception depend on how the code is written, not on what is wrong with it.
    question = re.sub(r"my_\w+", "", "".join(script[-1:]))
    # So does whatever comes back from a call that should have raised.
    answer = outcome if by_code else problem.partition("but it raised nothing")[0]
    fingerprint = _digest(f"{key} {question} {re.sub(r'<[^<>]* (object|at 0x)[^<>]*>', '<object>', answer)}")
    place = (frames[-1].file, frames[-1].line) if frames else _entry(shown)
    return Record(key, outcome, rule, detail, _digest(cause), place, fingerprint, by_code)


def _entry(calls: list[Any]) -> tuple[str, int] | None:
    frames = place_of(calls[-1].operation, tuple(calls[-1].arguments())) if calls else ()
    return (frames[0].file, frames[0].line) if frames else None
