"""Classes of a helper module that the week supplies.

Each process imports its own copy of the module, so the student's code cannot change the one that the tests use. A class
and its copy in the other process count as one class.
"""

import abc
import enum
import importlib
from types import FunctionType
from typing import Any

from autograder.sandbox.protocol.classes import DATA_BASES

from .session import Session


def tests_copy(session: Session, module: Any, name: Any) -> Any:
    """The tests' class of this name, or None if it is not a supplied one."""
    if type(module) is not str or type(name) is not str or not session.is_supplied(module):
        return None
    try:
        kind = vars(importlib.import_module(module)).get(name)
    except Exception:
        return None
    return kind if isinstance(kind, type) and kind.__module__ == module else None


def can_inherit(copy: type, real: type) -> bool:
    """Whether a proxy class, whose data type is `real`, can have it as a base."""
    data = next((base for base in DATA_BASES.values() if issubclass(copy, base)), object)
    return type(copy) is type and data is real


def with_tests_methods(namespace: dict[str, Any], copy: type, owner: list[type]) -> dict[str, Any]:
    """The namespace of the proxy class. Comparisons run here, or the worker would see what a test expects."""
    if issubclass(copy, BaseException | enum.Enum):
        return namespace
    comparing = {}
    for name in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__hash__"):
        method = getattr(copy, name)
        if type(method) is FunctionType:
            comparing[name] = method
    exact = property(lambda self: copy if type(self) is owner[0] else type(self))
    return namespace | comparing | {"__class__": exact}


def register(copy: type, proxy: type) -> None:
    if isinstance(copy, abc.ABCMeta):
        copy.register(proxy)
