"""Make short calls of code that has probes in it, without pytest, and say what the probes saw."""

from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from autograder.sandbox.protocol.faults import Fault
from autograder.trusted.host.imports import import_from
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Session
from autograder.trusted.results.observations import Experiment, Observation

PROBES = "__viva__"  # the builtin that the probes call
_SECONDS = 1.0  # for one call. Steps are limited by their count, so only a loop inside a library meets this.
_MOST_WORKERS = 3


def observe(session: Session, experiments: Sequence[Experiment]) -> list[Observation | None]:
    """None for each experiment that cannot be followed by hand, or that ends its worker."""
    found: list[Observation | None] = []
    for _ in range(_MOST_WORKERS):
        if len(found) == len(experiments):
            break
        with closing(Remote(session)) as remote, suppress(Fault, Exception):
            remote.ask("probes", session.launcher.rules.package, PROBES)
            import_from(remote, session.launcher.rules.package)
            for each in experiments[len(found) :]:
                found.append(None)
                remote.begin(_SECONDS + session.import_limit if each.fresh else _SECONDS, str(len(found)))
                found[-1] = _checked(remote.ask("observe", each.lines, each.names, each.change, each.fresh))
    return found + [None] * (len(experiments) - len(found))


def _checked(reply: Any) -> Observation | None:
    """The worker is not trusted, so each field is made plain here."""
    if reply is None:
        return None
    seen, functions, changes, steps, result, raised, lazy = reply
    return Observation(
        tuple((int(probe), _text(value)) for probe, value in seen[:1000]),
        frozenset(map(int, functions)),
        frozenset(map(int, changes)),
        int(steps),
        _text(result),
        raised is True,
        lazy is True,
    )


def _text(value: Any) -> str | None:
    return value[:1000] if type(value) is str else None
