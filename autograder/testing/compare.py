"""Comparisons that accept every right shape of an answer and explain a wrong one."""

import copy
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from autograder.sandbox.protocol import carried
from autograder.sandbox.protocol.problems import Kind

from .mismatch import Mismatch
from .shapes import as_dict, is_number, plain

__tracebackhide__ = True
_REL_TOL = 1e-9


def expect(got: Any, expected: Any, what: str = "", *, abs_tol: float = 1e-12) -> None:
    """Fail unless `got` holds the same data as `expected`.

    Lists, tuples, arrays and generators are alike, and so are all mappings and all kinds of number.
    Floats agree to a relative 1e-9. `what` names the quantity when it is not simply a call's result.
    """
    if type(got) is type(expected) is float and _same(got, expected, abs_tol):
        return
    if type(expected) is not list and isinstance(expected, Iterator):
        expected = list(expected)
    plain_got, plain_expected = plain(got), plain(expected)
    if not _same(plain_got, plain_expected, abs_tol):
        mismatch = Mismatch(
            Kind.QUANTITY if what else Kind.DIFFERS,
            got=_shaped_like(plain_got, expected, abs_tol),
            expected=_shaped_like(plain_expected, expected, abs_tol),
            name=what[:1].upper() + what[1:],
        )
        mismatch.originals = got, expected
        raise mismatch


def _without_zeros(counts: Any) -> dict[Any, Any]:
    return {key: count for key, count in as_dict(counts).items() if not (is_number(count) and count == 0)}


def expect_counts(got: Any, expected: Any, what: str = "") -> None:
    """`expect` for mappings of counts, in which a zero is as good as no entry."""
    got_counts, expected_counts = _without_zeros(got), _without_zeros(expected)
    try:
        expect(got_counts, expected_counts, what)
    except Mismatch as mismatch:
        mismatch.originals = got, expected
        raise


def expect_error(kind: type[Exception], call: Callable[[], Any]) -> None:
    """Fail unless `call()`, or reading the generator that it returns, raises `kind`."""
    try:
        result = plain(call())
    except kind:
        return
    except Exception as error:
        error.add_note(f"It should raise {kind.__name__}.")
        raise
    raise Mismatch(Kind.NO_ERROR, got=result, error=kind.__name__)


@contextmanager
def unchanged(*arguments: Any) -> Iterator[None]:
    """Fail if the block changes any of `arguments`."""
    before = copy.deepcopy(arguments)
    yield
    for old, new in zip(before, arguments, strict=True):
        if not _same(plain(new), plain(old), 0.0):
            raise Mismatch(Kind.CHANGED_ARGUMENT, got=new, expected=old)


def _same(got: Any, expected: Any, abs_tol: float) -> bool:
    if type(got) is type(expected) is float:
        return math.isclose(got, expected, rel_tol=_REL_TOL, abs_tol=abs_tol)
    if isinstance(expected, list):
        # Lists of only strings or only integers need no tolerance, and `==` is much quicker.
        if type(got) is list and got and set(map(type, got)) == set(map(type, expected)) in ({str}, {int}):
            return got == expected
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and all(_same(a, b, abs_tol) for a, b in zip(got, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(_same(got[key], value, abs_tol) for key, value in expected.items())
        )
    if type(got) is type(expected) and got == expected:
        return True
    if not (is_number(got) and is_number(expected)):
        return False
    try:
        is_close = math.isclose(got, expected, rel_tol=_REL_TOL, abs_tol=abs_tol)
    except OverflowError:
        return False
    if isinstance(got, int) and isinstance(expected, int):
        return is_close and got == expected
    return is_close


def _shaped_like(value: Any, like: Any, abs_tol: float) -> Any:
    """Plain `value` in the shapes and order of `like`, so that the first visible difference is a real one."""
    if carried.tag_of(like):
        like = plain(like)
    elif hasattr(like, "tolist"):
        like = like.tolist()
    if isinstance(value, list) and isinstance(like, list | tuple):
        last = len(like) - 1
        items = [_shaped_like(v, like[min(i, last)], abs_tol) for i, v in enumerate(value)] if like else value
        return tuple(items) if isinstance(like, tuple) else items
    if isinstance(value, dict) and isinstance(like, dict):
        shared = {key: _shaped_like(value[key], like[key], abs_tol) for key in like if key in value}
        return shared | {key: value[key] for key in sorted(value.keys() - shared, key=repr)}
    if is_number(value) and is_number(like):
        if _same(value, like, abs_tol):
            value = like
        if not isinstance(value, int) and abs(value) < 1e300:
            return float(f"{float(value):.12g}")
    return value
