"""Turn a failure to read or write a file into one of the errors that the API documents."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from autograder.errors import InputError

P = ParamSpec("P")
R = TypeVar("R")


def reports_file_errors(function: Callable[P, R]) -> Callable[P, R]:
    """Report a file that cannot be read or written as an InputError."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(f"{error.filename or 'Stopped'}: {error.strerror or error}") from error

    return call
