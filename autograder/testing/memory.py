"""Work that is the same for every student, done once for a batch."""

import functools
import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


@dataclass
class Memory:
    answers: dict[bytes, bytes] | None = None
    recording: bool = False


memory = Memory()  # the grader fills it in; under plain pytest it stays empty


def _pickled(value: object) -> bytes | None:
    try:
        return pickle.dumps(value)
    except Exception:  # a generator, say, or a proxy
        return None


def _key_of_call(name: object, args: object, kwargs: object) -> bytes | None:
    """A key that is equal for equal arguments. An ordinary pickle would also depend on which parts are identical."""
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream)
    pickler.fast = True
    try:
        pickler.dump((name, args, kwargs))
    except Exception:
        return None
    return stream.getvalue()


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
        if memory.answers is None:
            return function(*args, **kwargs)
        key = _key_of_call(name, args, kwargs)
        if not key:
            return function(*args, **kwargs)
        if key in memory.answers:
            known: R = pickle.loads(memory.answers[key])
            return known
        # What this call asks of other remembered functions will never be asked again.
        answers, memory.answers = memory.answers, None
        try:
            result = function(*args, **kwargs)
        finally:
            memory.answers = answers
        if memory.recording:
            answer = _pickled(result)
            # A function that has changed its arguments must run each time, to change them again.
            if answer and key == _key_of_call(name, args, kwargs):
                answers[key] = answer
        return result

    return recall
