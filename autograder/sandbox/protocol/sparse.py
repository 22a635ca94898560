"""How SciPy's sparse arrays and matrices cross. See `carried`."""

from typing import Any

import numpy as np
import scipy.sparse

from .atoms import MAX_RANGE, WireError
from .carried import pack_array, unpack_array

_MAX_SIDE = 2**26
_KINDS = {
    f"{layout}_{family}": getattr(scipy.sparse, f"{layout}_{family}")
    for layout in ("csr", "csc", "coo", "bsr", "dia", "dok", "lil")
    for family in ("array", "matrix")
}
_COMPRESSED = ("csr", "csc")
CHANGING = tuple(_KINDS.values())
FIXED = ()


def state(value: Any) -> tuple[Any, ...]:
    if value.format in _COMPRESSED:
        arrays = value.data, value.indices, value.indptr
    else:
        entries = value.tocoo()
        arrays = entries.data, *entries.coords
    return type(value).__name__, tuple(map(int, value.shape)), *map(pack_array, arrays)


def origin(value: Any) -> tuple[Any, ...]:
    return ()


def build(state: Any) -> Any:
    name, shape, packed, *others = state
    data = unpack_array(packed, "biufc")
    places = tuple(unpack_array(indices, "i") for indices in others)
    if max(shape) > _MAX_SIDE or (name.startswith("lil") and shape[0] > MAX_RANGE):
        raise WireError("is a sparse array with too many rows or columns")
    if not name.startswith(_COMPRESSED):
        return _KINDS[name](scipy.sparse.coo_array((data, places), shape=shape))
    # SciPy's compiled code trusts the indices, and its own check passes over an array that claims to be empty.
    _, starts = places
    if (starts[1:] < starts[:-1]).any() or np.any(starts < 0):
        raise WireError("is not a value")
    built = _KINDS[name]((data, *places), shape=shape)
    built.check_format(full_check=True)
    return built


def update(value: Any, state: Any) -> None:
    new = build(state)
    if type(new) is not type(value):
        raise WireError("is not a value")
    vars(value).clear()
    vars(value).update(vars(new))


def shares_memory(value: Any) -> bool:
    return False
