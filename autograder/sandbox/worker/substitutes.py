"""Functions that take the place of a student's own, and ask the trusted process for the reference's answer."""

import collections
import pickle
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, ValuesView
from itertools import islice
from typing import Any

_MAX_ITEMS = 1_000_000  # of one iterator; the trusted side has a lower limit for a whole call
_SCALARS = frozenset({str, bytes, int, float, bool, type(None)})


def _plain(value: Any) -> Any:
    """An argument as plain data, since the trusted side takes nothing else."""
    kind = type(value)
    if kind in _SCALARS or (kind in (tuple, list) and _SCALARS.issuperset(map(type, value))):
        return value
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | Iterator | KeysView | ValuesView | ItemsView | collections.deque | range):
        return list(map(_plain, islice(value, _MAX_ITEMS)))
    for container in (tuple, set, frozenset):
        if isinstance(value, container):
            return container(map(_plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def substitute(name: str, ask: Callable[..., Any]) -> Callable[..., Any]:
    answers: dict[bytes, bytes] = {}

    def function(*args: Any, **kwargs: Any) -> Any:
        arguments = _plain(args), _plain(kwargs)
        key = pickle.dumps(arguments)
        if key not in answers:
            answer = ask("substitute", name, *arguments)
            # The student's own version may be a Counter, in which a missing key reads as 0.
            is_counts = type(answer) is dict and all(type(item) is int for item in answer.values())
            answers[key] = pickle.dumps(collections.Counter(answer) if is_counts else answer)
        return pickle.loads(answers[key])

    function.__name__ = name
    function.__qualname__ = name
    return function
