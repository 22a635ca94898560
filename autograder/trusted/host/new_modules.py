"""Forget modules that were imported within a block."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from types import ModuleType

_numbers = count()


@contextmanager
def forgetting_new_modules(is_chosen: Callable[[str], bool]) -> Iterator[None]:
    """After the block, take the chosen ones of the modules that it imported out of `sys.modules`.

    A marker shows where the new entries begin. Reading all the old names instead would change their reference counts,
    and a fork would then have to copy hundreds of pages of memory.
    """
    marker = f"_tokengrade_marker_{next(_numbers)}"
    sys.modules[marker] = ModuleType(marker)
    try:
        yield
    finally:
        for name in list(takewhile(lambda name: name != marker, reversed(sys.modules))):
            if is_chosen(name):
                del sys.modules[name]
        sys.modules.pop(marker, None)
