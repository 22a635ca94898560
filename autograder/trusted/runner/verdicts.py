"""Read the error that ended a test: the outcome, the problem, and the values that were compared."""

import re
import traceback
from typing import Any, NamedTuple

from hypothesis.errors import HypothesisException

from autograder.display import Values, clip, show, shown_alone
from autograder.sandbox.protocol.faults import Fault, Frame
from autograder.sandbox.protocol.problems import Kind, Problem, problem
from autograder.testing.mismatch import ABSENT, Mismatch
from autograder.trusted.host.session import Call
from autograder.trusted.results.evidence import Outcome

from .properties import Caught
from .rewriting import FailedAssert
from .suite import Broken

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


class ErrorVerdict(NamedTuple):
    """What an error says about the test that it ended."""

    outcome: Outcome
    problem: Problem
    values: Values = Values()
    remarks: tuple[str, ...] = ()
    got: Any = ABSENT
    expected: Any = ABSENT


def is_from_the_code(error: BaseException) -> bool:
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


def verdict_of(error: BaseException, calls: list[Call]) -> ErrorVerdict:
    if isinstance(error, Fault):
        return ErrorVerdict(error.outcome, error.problem)
    if is_from_the_code(error):
        outcome, cause = _raised(error, getattr(error, "student_frames", ()))
        notes = vars(error).get("__notes__", ()) if outcome == "failed" else ()
        return ErrorVerdict(outcome, cause, remarks=tuple(notes))
    if isinstance(error, Mismatch):
        return ErrorVerdict("failed", error.problem, error.values(), got=error.got, expected=error.expected)
    return ErrorVerdict("failed", *_of_the_test(error, [call.result for call in calls]))


def unwrapped(caught: Caught) -> tuple[BaseException, list[Call], tuple[str, ...]]:
    """The error that says most, the calls before it, and the functions that a failed `assert` called."""
    error, calls = caught.error, caught.calls
    if isinstance(error, Broken):
        error, calls = error.error, []
    if calls and calls[-1].error and not is_from_the_code(error):
        error, calls = calls[-1].error, calls[-1:]
    if type(error) is AssertionError and not is_from_the_code(error):
        error = _of_unittest(error)
    if isinstance(error, FailedAssert):
        return _as_mismatch(error, [call.result for call in calls]), calls, error.callees
    return error, calls, ()
