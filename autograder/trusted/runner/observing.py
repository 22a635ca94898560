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
_MOST_VALUES = 1000  # of one experiment
_LONGEST_TEXT = 1000  # characters


def observe(session: Session, experiments: Sequence[Experiment]) -> list[Observation | None]:
    """None for each experiment that cannot be followed by hand, or that ends its worker."""
    observations: list[Observation | None] = []
    for _ in range(_MOST_WORKERS):
        if len(observations) == len(experiments):
            break
        with closing(Remote(session)) as remote, suppress(Fault, Exception):
            remote.ask("probes", session.launcher.rules.package, PROBES)
            import_from(remote, session.launcher.rules.package)
            for experiment in experiments[len(observations) :]:
                observations.append(None)  # this stays if the experiment ends the worker
                seconds = _SECONDS + session.import_limit if experiment.fresh else _SECONDS
                remote.begin(seconds, str(len(observations)))
                reply = remote.ask(
                    "observe", experiment.lines, experiment.names, experiment.change, experiment.fresh
                )
                observations[-1] = _checked(reply)
    return observations + [None] * (len(experiments) - len(observations))


def _checked(reply: Any) -> Observation | None:
    """The worker is not trusted, so each field is made plain here."""
    if reply is None:
        return None
    seen, functions, changes, steps, result, raised, lazy = reply
    return Observation(
        tuple((int(probe), _text(value)) for probe, value in seen[:_MOST_VALUES]),
        frozenset(map(int, functions)),
        frozenset(map(int, changes)),
        int(steps),
        _text(result),
        raised is True,
        lazy is True,
    )


def _text(value: Any) -> str | None:
    return value[:_LONGEST_TEXT] if type(value) is str else None
