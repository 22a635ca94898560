"""Replace a name in a library for the length of a run, without it counting as a test's patch."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from autograder.sandbox.protocol.patches import ABSENT


@contextmanager
def replaced(owner: ModuleType | type, name: str, value: Any) -> Iterator[None]:
    original = vars(owner).get(name, ABSENT)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if original is ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, original)
