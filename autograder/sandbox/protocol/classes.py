"""What both sides know about classes whose instances stay in one process and have a proxy in the other."""

import dataclasses
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from typing import Any

# Most specific first. An instance of a subclass of one of these crosses with its data.
DATA_BASES: dict[str, Any] = {
    kind.__name__: kind
    for kind in (Counter, OrderedDict, defaultdict, dict, list, set, deque, tuple, frozenset, str, bytes, int, float)
}  # fmt: skip
CHANGING = (dict, list, set, deque)
PROTOCOLS = ("Mapping", "MutableMapping", "Sequence", "MutableSequence", "Set", "MutableSet")
_BARE: dict[type, Callable[[Any], Any]] = {
    str: str.__str__,
    bytes: lambda value: bytes(memoryview(value)),
    int: int.__int__,
    float: float.__float__,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    frozenset: lambda value: frozenset(frozenset.__iter__(value)),
}
_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
_OTHERS = """call next reversed getitem setitem delitem missing enter exit neg pos abs invert
int float complex index round trunc floor ceil bytes sizeof aiter anext aenter aexit"""


def special(names: str, prefixes: tuple[str, ...] = ("",)) -> set[str]:
    """The names of special methods: "eq ne" gives `__eq__` and `__ne__`."""
    return {f"__{prefix}{name}__" for name in names.split() for prefix in prefixes}


# A test's verdict rests on the answers of these methods.
JUDGING = special("eq ne lt le gt ge hash len iter contains bool")
TEXT = special("str format")
FORWARDED = special(_ARITHMETIC, ("", "r", "i")) | special(_OTHERS) | JUDGING | TEXT


def data_base(kind: type) -> Any:
    return next((base for base in DATA_BASES.values() if issubclass(kind, base)), None)


def bare(value: Any) -> Any:
    """An instance of a subclass of an immutable data type, as that type itself."""
    return _BARE[data_base(type(value))](value)


def dataclass_fields(fields: list[tuple[str, bool]]) -> Any:
    """What makes `asdict`, `fields` and `replace` work on a proxy. Each field has its name and its `init`."""
    described = [(name, object, dataclasses.field(init=bool(init))) for name, init in fields]
    model = dataclasses.make_dataclass("Model", described, init=False, repr=False, eq=False)
    return vars(model)["__dataclass_fields__"]
