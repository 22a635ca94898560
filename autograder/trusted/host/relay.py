"""Repeat in the tests' process what the student's code has printed, warned of and logged."""

import os
import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.messages import MAX_PRINTED

from .paths import GivenPaths

_MOST_LOG_RECORDS = 1024  # in one message
_MOST_PENDING = 2000


def _log(name: str, level: int, text: str) -> None:
    import logging

    logger = logging.getLogger(name)
    logger.handle(logger.makeRecord(name, level, "", 0, text, (), None))


class Relay:
    def __init__(self, paths: GivenPaths) -> None:
        self._paths = paths
        self.printed = 0  # characters, in the current test
        # The handlers of warnings and log records may raise, so these wait until the request has been answered.
        self.pending: list[Callable[[], None]] = []

    def print(self, descriptor: int, text: str) -> None:
        self.printed += len(text)
        if self._paths.any_given:
            text = os.fsdecode(self._paths.restored(os.fsencode(text)))
        if self.printed <= MAX_PRINTED:
            (sys.stderr if descriptor == 2 else sys.stdout).write(text)

    def queue(self, warned: list[Any], logged: list[list[Any]]) -> None:
        for warning in warned:
            if not issubclass(type(warning), Warning):
                raise WireError("is not a warning")
            self.pending.append(partial(warnings.warn, warning))
        for name, level, text in logged[:_MOST_LOG_RECORDS]:
            self.pending.append(partial(_log, str(name), int(level), str(text)))
        del self.pending[_MOST_PENDING:]
