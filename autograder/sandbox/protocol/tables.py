"""How pandas' values cross. See `carried`."""

from typing import Any

import numpy as np
import pandas as pd

from .atoms import MAX_RANGE, WireError, read_zone, write_zone
from .carried import pack_array, unpack_array

_MASKED = {
    "i": pd.arrays.IntegerArray,
    "u": pd.arrays.IntegerArray,
    "f": pd.arrays.FloatingArray,
    "b": pd.arrays.BooleanArray,
}
_ARRAYS = (
    *_MASKED.values(),
    pd.Categorical,
    pd.arrays.DatetimeArray,
    pd.arrays.TimedeltaArray,
    pd.arrays.PeriodArray,
    pd.arrays.IntervalArray,
    pd.arrays.StringArray,
    pd.arrays.ArrowStringArray,
)
_INDEXES = (
    pd.Index,
    pd.RangeIndex,
    pd.MultiIndex,
    pd.CategoricalIndex,
    pd.DatetimeIndex,
    pd.TimedeltaIndex,
    pd.PeriodIndex,
    pd.IntervalIndex,
)
_SCALARS = (pd.Timestamp, pd.Timedelta, pd.Period, pd.Interval)
CHANGING = (pd.DataFrame, pd.Series)
FIXED = (*_ARRAYS, *_INDEXES, *_SCALARS, type(pd.NA), type(pd.NaT))


def _column(values: Any) -> tuple[Any, ...]:
    """The values of a Series, an Index or an array."""
    kind = values.dtype
    if isinstance(kind, np.dtype):
        array = np.asarray(values)
        return ("objects", tuple(array)) if kind.hasobject else ("numpy", pack_array(array))
    array = getattr(values, "array", values)
    if isinstance(kind, pd.CategoricalDtype):
        return "categorical", pack_array(array.codes), _index(array.categories), bool(array.ordered)
    if isinstance(kind, pd.StringDtype):
        texts = array.to_numpy(object, na_value=None)
        return "string", tuple(texts), kind.na_value is pd.NA
    if isinstance(kind, pd.DatetimeTZDtype) and (zone := write_zone(kind.tz)):
        moments = pack_array(np.asarray(array.tz_convert(None)))
        return "zoned", moments, zone if type(zone) is str else tuple(zone)
    if isinstance(kind, pd.PeriodDtype):
        return "period", pack_array(array.asi8), kind.name
    if isinstance(kind, pd.IntervalDtype):
        return "interval", _column(array.left), _column(array.right), array.closed
    if type(array) in _MASKED.values():
        numbers = array.to_numpy(kind.numpy_dtype, na_value=kind.numpy_dtype.type(0))
        return "masked", pack_array(numbers), pack_array(array.isna())
    raise WireError(f"has the pandas dtype {kind}, which cannot cross (convert it with `astype`)")


def _read_column(column: Any) -> Any:
    match column:
        case "objects", tuple(items):
            return np.fromiter(items, object, len(items))
        case "numpy", packed:
            return unpack_array(packed, "biufcSMm")
        case "categorical", codes, categories, bool(ordered):
            return pd.Categorical.from_codes(unpack_array(codes, "i"), _read_index(categories), ordered)
        case "string", tuple(texts), bool(nullable):
            return pd.array(list(texts), dtype="string" if nullable else "str")
        case "zoned", moments, zone:
            return pd.array(unpack_array(moments, "M")).tz_localize("UTC").tz_convert(read_zone(zone))
        case "period", ordinals, str(name):
            return pd.arrays.PeriodArray(unpack_array(ordinals, "i"), dtype=pd.PeriodDtype(name))
        case "interval", left, right, str(closed):
            return pd.arrays.IntervalArray.from_arrays(_read_column(left), _read_column(right), closed)
        case "masked", packed, mask:
            numbers = unpack_array(packed, "biuf")
            return _MASKED[numbers.dtype.kind](numbers, unpack_array(mask, "b"))
    raise WireError("is not a value")


def _index(index: Any) -> tuple[Any, ...]:
    if type(index) is pd.RangeIndex and len(index) <= MAX_RANGE:
        return "range", range(index.start, index.stop, index.step), index.name
    if type(index) is pd.MultiIndex:
        return "multi", tuple(map(_index, index.levels)), tuple(map(pack_array, index.codes)), (*index.names,)
    step = index.freq if type(index) in (pd.DatetimeIndex, pd.TimedeltaIndex) else None
    # The name of a frequency does not hold all of it, such as its holidays.
    has_name = step is not None and type(step) is not pd.DateOffset and not getattr(step, "holidays", None)
    return "plain", _column(index), index.name, index.freqstr if has_name else None


def _read_index(index: Any) -> Any:
    match index:
        case "range", range() as numbers, name:
            return pd.RangeIndex.from_range(numbers, name=name)
        case "multi", tuple(levels), tuple(codes), tuple(names):
            places = [unpack_array(packed, "i") for packed in codes]
            return pd.MultiIndex(list(map(_read_index, levels)), places, names=names, verify_integrity=True)
        case "plain", column, name, str() | None as step:
            values = _read_column(column)
            built = pd.Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
            return type(built)(built, freq=step) if step else built
    raise WireError("is not a value")


def _read_series(column: Any, index: Any, name: Any = None) -> Any:
    values = _read_column(column)
    return pd.Series(values, dtype=values.dtype, name=name).set_axis(index)


def state(value: Any) -> tuple[Any, ...]:
    kind = type(value)
    if kind is pd.DataFrame:
        columns = tuple(_column(column) for _, column in value.items())
        return "frame", columns, _index(value.index), _index(value.columns)
    if kind is pd.Series:
        return "series", _column(value), _index(value.index), value.name
    if kind in _INDEXES:
        return "index", _index(value)
    if kind in _ARRAYS:
        return "array", _column(value)
    if kind in _SCALARS:
        return "scalar", _column(pd.array([value]))
    return "missing", value is pd.NA


def origin(value: Any) -> tuple[Any, ...]:
    return ()


def build(state: Any) -> Any:
    match state:
        case "frame", tuple(columns), index, names:
            rows = _read_index(index)
            places = pd.RangeIndex(len(rows))
            data = {place: _read_series(column, places) for place, column in enumerate(columns)}
            return pd.DataFrame(data, index=places).set_axis(rows).set_axis(_read_index(names), axis=1)
        case "series", column, index, name:
            return _read_series(column, _read_index(index), name)
        case "index", index:
            return _read_index(index)
        case "array", column:
            return pd.array(_read_column(column))
        case "scalar", column:
            return pd.array(_read_column(column))[0]
        case "missing", bool(general):
            return pd.NA if general else pd.NaT
    raise WireError("is not a value")


def update(value: Any, state: Any) -> None:
    new = build(state)
    if type(new) is not type(value):
        raise WireError("is not a value")
    value._update_inplace(new)  # as pandas' own methods do for `inplace=True`
    if type(value) is pd.Series:
        value.name = new.name


def shares_memory(value: Any) -> bool:
    return False
