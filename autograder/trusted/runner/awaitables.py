"""Let `inspect` say whether a student's function is a coroutine function. `mock.patch` asks that too."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from autograder.trusted.host.proxy_classes import in_worker, is_students
from autograder.trusted.host.remote import Remote

from .replacing import replaced


@contextmanager
def telling_kinds_of_function(remote: Remote) -> Iterator[None]:
    # All of `inspect`'s questions of this kind go through this function, however a test has imported them.
    original = vars(inspect)["_has_code_flag"]

    def has_code_flag(function: Any, flag: int) -> Any:
        if is_students(function):
            return remote.ask("has_code_flag", in_worker(function), flag) is True
        return original(function, flag)

    with replaced(inspect, "_has_code_flag", has_code_flag):
        yield
