"""Read a result as plain data, whichever of the right shapes it has."""

import math
import numbers
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from collections.abc import Set as AbstractSet
from itertools import islice
from typing import TYPE_CHECKING, Any

from autograder.sandbox.protocol import carried
from autograder.sandbox.protocol.problems import Kind

from .mismatch import Mismatch

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_ITEMS = 1_000_000
_SCALARS = frozenset({str, int, float, bool, bytes, type(None)})
_LISTS: Any = (Sequence, Iterator, type({}.keys()), type({}.items()), ValuesView)


def plain(got: Any) -> Any:
    """`got` with its sequences and generators as lists, its mappings as dicts and its numbers as Python's.

    The result is built from data alone, so no `__eq__` of the student's takes part in comparing it.
    """
    try:
        return _plain(got)
    except RecursionError as error:
        if hasattr(error, "student_frames"):
            raise
        raise Mismatch(Kind.CONTAINS_ITSELF) from None


def _plain(got: Any) -> Any:
    if type(got) in _SCALARS:
        return got
    if type(got) is list or type(got) is tuple:
        return [item if type(item) in _SCALARS else _plain(item) for item in got]
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(got, numpy.ndarray | numpy.generic):
        listed = got.tolist()
        return float(got) if isinstance(listed, numpy.floating) else _plain(listed)
    if tag := carried.tag_of(got):
        return _of_library(tag, got)
    if isinstance(got, str):
        return str.__str__(got)
    if isinstance(got, bytes | bytearray):
        return bytes(memoryview(got))
    if isinstance(got, int):
        return int.__int__(got)
    if isinstance(got, float):
        return float.__float__(got)
    if isinstance(got, dict):
        return {
            _key(key): value if type(value) in _SCALARS else _plain(value) for key, value in dict.items(got)
        }
    if isinstance(got, Mapping):
        return {_key(key): _plain(value) for key, value in _read(got.items())}
    if isinstance(got, _LISTS):
        return [item if type(item) in _SCALARS else _plain(item) for item in _read(got)]
    if isinstance(got, AbstractSet):
        return {_key(item) for item in _read(got)}
    return got


def _of_library(tag: str, got: Any) -> Any:
    if tag == "pandas":
        return _of_pandas(got)
    if tag == "scipy":
        if math.prod(got.shape) > 10 * MAX_ITEMS:
            raise Mismatch(Kind.ENDLESS_RESULT, count=f"{MAX_ITEMS:,}")
        return got.toarray().tolist()
    if isinstance(got, tuple):
        return list(got)
    return got.tolist() if hasattr(got, "tolist") else got


def _of_pandas(got: Any) -> Any:
    """A frame is a dict of its columns. A Series with labels of its own is a list of pairs, so its order counts."""
    pandas = sys.modules["pandas"]
    if type(got) is pandas.DataFrame:
        columns = [[_key(name), _of_pandas(column)] for name, column in got.items()]
        return dict(columns) if got.columns.is_unique else columns
    if not hasattr(got, "tolist"):
        return None if pandas.isna(got) else got
    values = [None if pandas.isna(item) is True else _plain(item) for item in got.tolist()]
    if type(got) is not pandas.Series or got.index.equals(pandas.RangeIndex(len(got))):
        return values
    return [[label, value] for label, value in zip(_of_pandas(got.index), values, strict=True)]


def _read(items: Iterable[Any]) -> list[Any]:
    # A proxy can fetch all its items in one trip to the student's process.
    drain = getattr(type(items), "_proxy_drain", None)
    listed: list[Any] = drain(items, MAX_ITEMS + 1) if drain else list(islice(items, MAX_ITEMS + 1))
    if len(listed) > MAX_ITEMS:
        raise Mismatch(Kind.ENDLESS_RESULT, count=f"{MAX_ITEMS:,}")
    return listed


def _key(key: Any) -> Any:
    if type(key) is str or (type(key) is tuple and _SCALARS.issuperset(map(type, key))):
        return key
    if isinstance(key, tuple):
        return tuple(map(_key, key))
    return key if isinstance(key, frozenset | Iterator) else _plain(key)


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def as_list(got: Any, of: type | None = None) -> list[Any]:
    """`got` as a list, each item of type `of` if that is given. A string is not a list."""
    value = plain(got)
    if not isinstance(value, list):
        raise Mismatch(Kind.WRONG_TYPE, wanted="a list", got=value)
    if of is int:
        value = [int(item) if is_number(item) and item % 1 == 0 else item for item in value]
    if of is None:
        return value
    if of is float:
        all_fit = all(map(is_number, value))
    else:
        plain_type = list if of is tuple else of  # `plain` has turned tuples into lists
        all_fit = all(type(item) is plain_type for item in value)
    if not all_fit:
        raise Mismatch(Kind.WRONG_ITEMS, wanted=of.__name__, got=value)
    return value


def as_dict(got: Any) -> dict[Any, Any]:
    value = plain(got)
    if not isinstance(value, dict):
        raise Mismatch(Kind.WRONG_TYPE, wanted="a dict", got=value)
    return value


def as_number(got: Any) -> float:
    value = plain(got)
    if not is_number(value):
        raise Mismatch(Kind.WRONG_TYPE, wanted="a number", got=value)
    return float(value)


def as_text(got: Any) -> str:
    value = plain(got)
    if not isinstance(value, str):
        raise Mismatch(Kind.WRONG_TYPE, wanted="a string", got=value)
    return value


def as_array(got: Any) -> "NDArray[Any]":
    import numpy

    if not isinstance(got, numpy.ndarray):
        raise Mismatch(Kind.WRONG_TYPE, wanted="a NumPy array", got=plain(got))
    return numpy.asarray(got)
