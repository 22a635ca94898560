"""Encode values that have no parts, such as numbers, dates and arrays of numbers."""

import datetime
import math
import pathlib
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

MAX_INT_BITS = 2**20
MAX_FRACTION_BITS = 2**16  # reducing a fraction takes quadratic time
MAX_RANGE = 10**6
MAX_DIMENSIONS = 64  # of an array, as in NumPy
_LONGEST_DTYPE = 12  # characters

# A test may call whatever it is given, so these are the only functions that cross by name.
_NAMED: dict[str, Any] = {
    kind.__name__: kind
    for kind in (object, bool, int, float, complex, str, bytes, list, tuple, dict, set, frozenset, type(None))
} | {"NotImplemented": NotImplemented, "Ellipsis": ...}
_NAMES = {id(value): name for name, value in _NAMED.items()}


class WireError(Exception):
    """A value that cannot cross, or a message that makes no sense. The text completes "The value ..."."""


def _int(value: int, bits: int = MAX_INT_BITS) -> int:
    if value.bit_length() > bits:
        raise WireError(f"holds a number of more than {bits:,} bits")
    return value


def write_zone(zone: datetime.tzinfo | None) -> Any:
    """A zone's key, or its offset with any name of its own. False for a zone of another kind."""
    if type(zone) is datetime.timezone:
        name = zone.tzname(None)
        offset = zone.utcoffset(None)
        if name == datetime.timezone(offset).tzname(None):
            return [offset.total_seconds()]
        return [offset.total_seconds(), name]
    if type(zone).__module__ == "zoneinfo":
        return getattr(zone, "key", None) or False
    return None if zone is None else False


def read_zone(zone: Any) -> datetime.tzinfo | None:
    if type(zone) is str:
        import zoneinfo

        return zoneinfo.ZoneInfo(zone)
    return zone and datetime.timezone(datetime.timedelta(seconds=zone[0]), *zone[1:])


def _write_moment(value: datetime.datetime | datetime.time) -> list[Any] | None:
    zone = write_zone(value.tzinfo)
    if zone is False:
        return None
    return [type(value).__name__, value.replace(tzinfo=None).isoformat(), value.fold, zone]


def _moment_reader(kind: Any) -> Callable[..., Any]:
    return lambda text, fold, zone: kind.fromisoformat(text).replace(fold=fold, tzinfo=read_zone(zone))


def _range(start: str, stop: str, step: str) -> range:
    value = range(*(_int(int(part, 16), 64) for part in (start, stop, step)))
    if value[MAX_RANGE:]:
        raise WireError("is too long a range")
    return value


def _array(kind: str, shape: list[int], data: str, writeable: bool = True) -> Any:
    import numpy

    # A comma or a bracket would make a structured dtype, which may hold pointers.
    if (
        type(kind) is not str
        or len(kind) > _LONGEST_DTYPE
        or kind[1] not in "biufcSUMm"
        or "," in kind
        or "(" in kind
    ):
        raise WireError("is a kind of array that the grader cannot read")
    if math.prod(max(1, size) for size in shape[:MAX_DIMENSIONS]) > max(len(data), MAX_RANGE):
        raise WireError("is an array of an impossible shape")
    array = numpy.frombuffer(data.encode("latin-1"), numpy.dtype(kind)).reshape(shape)
    if (
        kind[1] == "U"
        and array.size
        and numpy.frombuffer(array.tobytes(), f"{kind[0]}u4").max() > sys.maxunicode
    ):
        raise WireError("holds impossible characters")
    array = array.copy()
    array.setflags(write=bool(writeable))
    return array


def _dtype(kind: str) -> Any:
    import numpy

    return numpy.dtype(object) if kind == "|O" else _array(kind, [0], "").dtype


def write_view(array: Any) -> list[Any] | None:
    """Where an array lies in the memory of its base, if the other side's copy of the base has the same layout."""
    base = array.base
    if (
        type(base) is not type(array)
        or not base.flags.c_contiguous
        or base.dtype != array.dtype
        or not array.size
    ):
        return None
    offset = array.__array_interface__["data"][0] - base.__array_interface__["data"][0]
    return [offset, list(array.shape), list(array.strides), array.flags.writeable]


def read_view(base: Any, offset: int, shape: list[int], strides: list[int], writeable: bool) -> Any:
    import numpy

    if type(base) is not numpy.ndarray or base.dtype.hasobject or not base.size:
        raise WireError("is not a value")
    reach = [(size - 1) * step for size, step in zip(shape, strides, strict=True)]
    first = offset + sum(min(0, part) for part in reach)
    last = offset + sum(max(0, part) for part in reach)
    if first < 0 or last >= base.nbytes or any(part % base.itemsize for part in (offset, *strides)):
        raise WireError("is not a value")
    view = numpy.ndarray(shape, base.dtype, numpy.ascontiguousarray(base), offset, strides)
    view.setflags(write=bool(writeable) and view.flags.writeable)
    return view


_WRITERS: dict[type, Callable[[Any], list[Any] | None]] = {
    int: lambda v: ["int", hex(_int(v))],
    bytes: lambda v: ["bytes", v.decode("latin-1")],
    complex: lambda v: ["complex", v.real, v.imag],
    Fraction: lambda v: ["fraction", *(hex(_int(part, MAX_FRACTION_BITS)) for part in v.as_integer_ratio())],
    Decimal: lambda v: ["decimal", str(v)],
    datetime.date: lambda v: ["date", v.isoformat()],
    datetime.datetime: _write_moment,
    datetime.time: _write_moment,
    datetime.timedelta: lambda v: ["timedelta", v.days, v.seconds, v.microseconds],
    datetime.timezone: lambda v: ["timezone", write_zone(v)],
    type(pathlib.Path()): lambda v: ["path", str(v)],
    pathlib.PurePosixPath: lambda v: ["posix", str(v)],
}

READERS: dict[str, Callable[..., Any]] = {
    "int": lambda text: _int(int(text, 16)),
    "bytes": lambda text: text.encode("latin-1"),
    "complex": lambda real, imag: complex(float(real), float(imag)),
    "fraction": lambda top, bottom: Fraction(*(_int(int(p, 16), MAX_FRACTION_BITS) for p in (top, bottom))),
    "decimal": lambda text: Decimal(str.strip(text)),
    "date": datetime.date.fromisoformat,
    "datetime": _moment_reader(datetime.datetime),
    "time": _moment_reader(datetime.time),
    "timedelta": lambda days, seconds, micro: datetime.timedelta(days, seconds, micro),
    "timezone": read_zone,
    "path": lambda text: pathlib.Path(text),
    "posix": lambda text: pathlib.PurePosixPath(text),
    "range": _range,
    "named": _NAMED.__getitem__,
    "array": _array,
    "dtype": _dtype,
    "scalar": lambda kind, data: _array(kind, [], data)[()],
}


def write(value: Any) -> list[Any] | None:
    """The node for `value`, or None if it is no atom."""
    kind = type(value)
    if writer := _WRITERS.get(kind):
        return writer(value)
    if id(value) in _NAMES:
        return ["named", _NAMES[id(value)]]
    if (
        kind is range
        and not value[MAX_RANGE:]
        and max(map(abs, (value.start, value.stop, value.step))) < 2**63
    ):
        return ["range", hex(value.start), hex(value.stop), hex(value.step)]
    numpy = sys.modules.get("numpy")
    if numpy and issubclass(kind, numpy.generic) and value.dtype.kind in "biufcMm":
        return ["scalar", value.dtype.str, value.tobytes().decode("latin-1")]
    if numpy and issubclass(kind, numpy.dtype) and value.kind in "biufcMmO":
        return ["dtype", value.str]
    return None


def write_array(value: Any) -> list[Any]:
    return [
        "array",
        value.dtype.str,
        list(value.shape),
        value.tobytes().decode("latin-1"),
        value.flags.writeable,
    ]
