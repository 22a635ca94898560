"""Read what a confined fork reports. Unpickling could run any code, so only classes of plain data are found."""

import enum
import io
import pickle
from typing import Any

_DATA = {
    "builtins": """object type bool int float complex str bytes bytearray list tuple dict set frozenset range slice
        Ellipsis NotImplemented""",
    "collections": "Counter OrderedDict defaultdict deque",
    "datetime": "date time datetime timedelta timezone",
    "zoneinfo": "ZoneInfo",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "pathlib": "PosixPath PurePosixPath",
    "pathlib._local": "PosixPath PurePosixPath",
    "numpy": "dtype ndarray",
    "numpy._core.multiarray": "_reconstruct scalar",
    "numpy._core.numeric": "_frombuffer",
    "autograder.display": "Values",
    "autograder.errors": "GraderError",
    "autograder.sandbox.protocol.problems": "Kind Problem",
}


def _member(kind: Any, name: str) -> Any:
    """In the place of `getattr`, with which a time zone is pickled, and under some versions of Python an enum."""
    if isinstance(kind, enum.EnumType):
        return kind[name]
    if (getattr(kind, "__name__", ""), name) == ("ZoneInfo", "_unpickle"):
        return kind._unpickle
    raise pickle.UnpicklingError(f"{name} is not plain data")


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("builtins", "getattr"):
            return _member
        if name in _DATA.get(module, "").split():
            return super().find_class(module, name)
        if module.startswith("autograder.trusted.results.") and name.isidentifier():
            kind = super().find_class(module, name)
            if isinstance(kind, type) and kind.__module__ == module:
                return kind
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def read_report(data: bytes) -> Any:
    return _Unpickler(io.BytesIO(data)).load()
