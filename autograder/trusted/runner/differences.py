"""Find how a wrong value differs from the right one. It reads only plain data, so no student's code runs."""

from collections import Counter, OrderedDict, defaultdict
from typing import Any

from autograder.display import clip, show
from autograder.trusted.results.evidence import Difference

_DICTS = (dict, Counter, OrderedDict, defaultdict)
_SCALARS = (str, bytes, int, float, bool, type(None))
_MAX_DEPTH = 6
_LONGEST_VALUE = 60  # characters
_LONGEST_RUN = 64  # characters, of several items in a row


def _is_plain(value: Any, depth: int = 0) -> bool:
    if type(value) in _SCALARS:
        return True
    if depth > _MAX_DEPTH or type(value) not in (list, tuple, set, frozenset, *_DICTS):
        return False
    items = value.items() if type(value) in _DICTS else value
    return all(_is_plain(item, depth + 1) for item in items)


def _short(value: Any) -> str:
    return clip(show(value), _LONGEST_VALUE)


def difference(got: Any, expected: Any) -> Difference | None:
    """None if there is nothing to add to the two values."""
    if not (_is_plain(got) and _is_plain(expected)) or got == expected:
        return None
    return _between(got, expected, "")


def _between(got: Any, expected: Any, path: str) -> Difference | None:
    types = {type(got), type(expected)}
    if types <= set(_DICTS):
        return _of_dicts(got, expected, path)
    if types <= {set, frozenset}:
        if missing := expected - got:
            return Difference("missing", path, expected=min(map(_short, missing)))
        return Difference("extra", path, got=min(map(_short, got - expected)))
    if types == {int} and abs(got - expected) == 1:
        return Difference("one-more" if got > expected else "one-less", path)
    if len(types) > 1 and types != {int, float}:
        return Difference("type", path, type(got).__name__, type(expected).__name__)
    if types <= {list, tuple}:
        return _of_lists(got, expected, path)
    if path:
        return Difference("item", path, _short(got), _short(expected))
    return _of_texts(got, expected) if types <= {str, bytes} else None


def _of_dicts(got: Any, expected: Any, path: str) -> Difference | None:
    for key in expected:
        if key not in got:
            return Difference("missing-key", path, expected=_short(key))
    for key in got:
        if key not in expected:
            return Difference("extra-key", path, got=_short(key))
    for key in expected:
        if got[key] != expected[key]:
            return _between(got[key], expected[key], f"{path}[{_short(key)}]")
    return None


def _first_unequal(got: Any, expected: Any) -> int:
    unequal = (index for index, (a, b) in enumerate(zip(got, expected, strict=False)) if a != b)
    return next(unequal, min(len(got), len(expected)))


def _of_length(got: Any, expected: Any, path: str) -> Difference | None:
    """For sequences that are equal but for one run of items, which only one of them has."""
    at = _first_unequal(got, expected)
    more = len(got) - len(expected)
    longer, shorter = (got, expected) if more > 0 else (expected, got)
    end = at + abs(more)
    if not more or longer[end:] != shorter[at:]:
        return None
    run = longer[at:end]
    text = _short(run) if isinstance(run, str | bytes) else ", ".join(map(show, run[:_LONGEST_RUN]))
    if more > 0:
        return Difference("extra", f"{path}[{at}]", got=clip(text, _LONGEST_RUN))
    return Difference("missing", f"{path}[{at}]", expected=clip(text, _LONGEST_RUN))


def _of_lists(got: Any, expected: Any, path: str) -> Difference | None:
    if in_length := _of_length(got, expected, path):
        return in_length
    if Counter(map(show, got)) == Counter(map(show, expected)):
        return Difference("order", path)
    at = _first_unequal(got, expected)
    return _between(got[at], expected[at], f"{path}[{at}]")


def _of_texts(got: Any, expected: Any) -> Difference:
    at = _first_unequal(got, expected)
    first = Difference("item", f"[{at}]", show(got[at : at + 1]), show(expected[at : at + 1]))
    return _of_length(got, expected, "") or first
