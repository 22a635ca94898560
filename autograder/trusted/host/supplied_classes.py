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
        found = vars(importlib.import_module(module)).get(name)
    except Exception:
        return None
    return found if isinstance(found, type) and found.__module__ == module else None


def can_inherit(copy: type, real: type) -> bool:
    """Whether a proxy class, whose data type is `real`, can have it as a base."""
    data = next((base for base in DATA_BASES.values() if issubclass(copy, base)), object)
    return type(copy) is type and data is real


def with_tests_methods(space: dict[str, Any], copy: type, owner: list[type]) -> dict[str, Any]:
    """The namespace of the proxy class. Comparisons run here, or the worker would see what a test expects."""
    comparing = {
        name: method
        for name in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__hash__")
        if type(method := getattr(copy, name)) is FunctionType
    }
    if issubclass(copy, BaseException | enum.Enum):
        return space
    exact = property(lambda self: copy if type(self) is owner[0] else type(self))
    return space | comparing | {"__class__": exact}


def register(copy: type, proxy: type) -> None:
    if isinstance(copy, abc.ABCMeta):
        copy.register(proxy)
