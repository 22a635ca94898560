"""Make the calls of some scripts in a worker, without pytest, and say what each gave."""

import copy
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.faults import Fault
from autograder.testing.mismatch import Mismatch
from autograder.testing.shapes import plain
from autograder.trusted.host.imports import import_from
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Session
from autograder.trusted.results.scripts import Answer, Made, Script, Step, Stream

from .recording import require_data

SCRIPT_SECONDS = 0.25
_UNKNOWN = Answer(known=False)


def replay(session: Session, scripts: Sequence[Script], seconds: float | None = None) -> list[list[Answer]]:
    """An answer for each step. Once the worker has been stopped, no further answer is known."""
    answers = [[_UNKNOWN] * len(script) for script in scripts]
    with closing(Remote(session)) as remote:
        try:
            import_from(remote, session.launcher.rules.package)
        except (Fault, Exception):
            return answers
        for script, of_script in zip(scripts, answers, strict=True):
            remote.begin(seconds or SCRIPT_SECONDS)
            made: dict[Made, Any] = {}
            for number, step in enumerate(script):
                of_script[number] = _answer(remote, step, made, Made(number))
            if remote.death:
                break
    return answers


def _answer(remote: Remote, step: Step, made: dict[Made, Any], place: Made) -> Answer:
    def argument(value: Any) -> Any:
        if isinstance(value, Made):
            return made[value]
        return iter(copy.deepcopy(value.items)) if isinstance(value, Stream) else copy.deepcopy(value)

    needed = (step.target, *(step.args or ()), *step.kwargs.values())
    if any(isinstance(value, Made) and value not in made for value in needed):
        return _UNKNOWN
    try:
        target = import_from(remote, step.target) if isinstance(step.target, str) else made[step.target]
        if step.args is None:
            made[place] = remote.ask("get", target, step.name)
        else:
            kwargs = {name: argument(value) for name, value in step.kwargs.items()}
            made[place] = remote.ask("method", target, step.name, tuple(map(argument, step.args)), kwargs)
        value = plain(made[place])
    except (Fault, Mismatch):
        return _UNKNOWN
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        classes = tuple(kind.__name__ for kind in type(error).__mro__)
        return Answer(error=classes[0], error_classes=classes)
    try:
        require_data(value)
    except WireError:
        return Answer(is_object=True)
    return Answer(value)
