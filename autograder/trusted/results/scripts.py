"""The calls that a test made, as plain data that can be replayed against any code."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Made:
    """The object that an earlier step of the same script gave."""

    step: int


@dataclass(frozen=True)
class Stream:
    """An argument that is an iterator over these items."""

    items: tuple[Any, ...]


@dataclass(frozen=True)
class Step:
    """`target.name(*args, **kwargs)`, or `target.name` if `args` is None. A text as the target names a module."""

    target: str | Made
    name: str
    args: tuple[Any, ...] | None = None  # each is plain data, `Made` or `Stream`
    kwargs: dict[str, Any] = field(default_factory=dict)


Script = tuple[Step, ...]


@dataclass(frozen=True)
class Answer:
    """What one step gave."""

    value: Any = None  # as `autograder.testing.plain` gives it
    is_object: bool = False  # it was not plain data, so there is no value
    error: str = ""  # the name of the exception that it raised
    error_classes: tuple[str, ...] = ()  # that name, and those of the exception's base classes
    known: bool = True  # False if the code was stopped in this step, or if the step could not be made
