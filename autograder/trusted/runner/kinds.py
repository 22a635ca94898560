"""Scripts, doctests and coroutines. Each is set up only for a suite that mentions it, so that others pay nothing."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from autograder.trusted.course import Week
from autograder.trusted.course.declared import imported_names
from autograder.trusted.host.remote import Remote

from .suite_text import suite_source

_MENTIONS = {
    "scripts": r"\b(runpy|subprocess)\b",
    "doctests": r"\b(doctest|expect_doctests)\b",
    "coroutines": r"\basyncio\b|\basync +def\b|AsyncioTestCase|AsyncMock|iscoroutinefunction",
}


@cache
def kinds_in(source: str) -> frozenset[str]:
    return frozenset(kind for kind, pattern in _MENTIONS.items() if re.search(pattern, source))


def is_only_a_script(week: Week) -> bool:
    """Whether the tests run the package and never import it. Importing it would then run it with no input."""
    source = suite_source(week)
    return "scripts" in kinds_in(source) and week.package not in imported_names(source)


@contextmanager
def supporting_kinds(week: Week, remote: Remote) -> Iterator[None]:
    kinds = kinds_in(suite_source(week))
    with ExitStack() as stack:
        if "scripts" in kinds:
            from .scripts import running_scripts

            stack.enter_context(running_scripts(week, remote))
        if "doctests" in kinds:
            from .doctests import running_doctests

            stack.enter_context(running_doctests(remote))
        if "coroutines" in kinds:
            from autograder.trusted.host.event_loop import EventLoop

            from .awaitables import telling_kinds_of_function

            remote.event_loop = EventLoop(remote)
            stack.enter_context(telling_kinds_of_function(remote))
        yield
