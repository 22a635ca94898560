"""Work that is the same for every student, done once for a batch."""

import functools
import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
_WORTH_KEEPING = 1e-4  # seconds


@dataclass
class Memory:
    answers: dict[bytes, bytes] | None = None
    recording: bool = False


memory = Memory()  # the grader fills it in; under plain pytest it stays empty


def _frozen(value: object) -> bytes | None:
    try:
        return pickle.dumps(value)
    except Exception:  # a generator, say, or a stand-in
        return None


def remembered(function: Callable[P, R]) -> Callable[P, R]:
    """For an oracle or a maker of test data, whose result depends on its arguments alone.

    Under `grade` it runs when the tests are tried on the reference. Students' runs get copies of those results.
    """
    if getattr(function, "__closure__", None) or hasattr(function, "__self__"):
        raise TypeError(
            "a closure or bound method depends on more than its arguments, and cannot be remembered"
        )
    name = function.__module__, function.__qualname__, function.__code__.co_firstlineno

    @functools.wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> R:
        if memory.answers is None or not (question := _frozen((name, args, kwargs))):
            return function(*args, **kwargs)
        if question in memory.answers:
            known: R = pickle.loads(memory.answers[question])
            return known
        start = time.process_time()
        result = function(*args, **kwargs)
        slow = memory.recording and time.process_time() - start > _WORTH_KEEPING
        if slow and (answer := _frozen(result)) and question == _frozen((name, args, kwargs)):
            memory.answers[question] = answer
        return result

    return recall
