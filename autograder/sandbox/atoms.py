"""The wire's leaves: values with no parts that the rest of a message could refer to."""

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


def _zone(value: datetime.datetime | datetime.time) -> float | None:
    offset = value.utcoffset()
    return None if offset is None else offset.total_seconds()


def _moment(kind: Any) -> Callable[..., Any]:
    def build(text: str, fold: int, offset: float | None) -> Any:
        zone = None if offset is None else datetime.timezone(datetime.timedelta(seconds=offset))
        return kind.fromisoformat(text).replace(fold=fold, tzinfo=zone)

    return build


def _range(start: str, stop: str, step: str) -> range:
    value = range(*(_int(int(part, 16), 64) for part in (start, stop, step)))
    if value[MAX_RANGE:]:
        raise WireError("is too long a range")
    return value


def _array(kind: str, shape: list[int], data: str) -> Any:
    import numpy

    if type(kind) is not str or len(kind) > 12 or kind[1] not in "biufcSUMm" or "," in kind or "(" in kind:
        raise WireError("is an array of a kind that cannot cross")
    if math.prod(max(1, size) for size in shape[:64]) > max(len(data), MAX_RANGE):
        raise WireError("is an array of an impossible shape")
    array = numpy.frombuffer(data.encode("latin-1"), numpy.dtype(kind)).reshape(shape)
    if kind[1] == "U" and array.size and numpy.frombuffer(array.tobytes(), f"{kind[0]}u4").max() > 0x10FFFF:
        raise WireError("holds impossible characters")
    return array.copy()


_WRITERS: dict[type, Callable[[Any], list[Any]]] = {
    int: lambda v: ["int", hex(_int(v))],
    bytes: lambda v: ["bytes", v.decode("latin-1")],
    complex: lambda v: ["complex", v.real, v.imag],
    Fraction: lambda v: ["fraction", *(hex(_int(part, MAX_FRACTION_BITS)) for part in v.as_integer_ratio())],
    Decimal: lambda v: ["decimal", str(v)],
    datetime.date: lambda v: ["date", v.isoformat()],
    datetime.datetime: lambda v: ["datetime", v.replace(tzinfo=None).isoformat(), v.fold, _zone(v)],
    datetime.time: lambda v: ["time", v.replace(tzinfo=None).isoformat(), v.fold, _zone(v)],
    datetime.timedelta: lambda v: ["timedelta", v.days, v.seconds, v.microseconds],
    datetime.timezone: lambda v: ["timezone", v.utcoffset(None).total_seconds()],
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
    "datetime": _moment(datetime.datetime),
    "time": _moment(datetime.time),
    "timedelta": lambda days, seconds, micro: datetime.timedelta(days, seconds, micro),
    "timezone": lambda seconds: datetime.timezone(datetime.timedelta(seconds=seconds)),
    "path": lambda text: pathlib.Path(text),
    "posix": lambda text: pathlib.PurePosixPath(text),
    "range": _range,
    "named": _NAMED.__getitem__,
    "array": _array,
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
    return None


def write_array(value: Any) -> list[Any]:
    return ["array", value.dtype.str, list(value.shape), value.tobytes().decode("latin-1")]
