"""Run a Hypothesis test: live, or by replaying the examples that it drew for the reference."""

import contextlib
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from hypothesis import Phase, settings
from hypothesis.control import BuildContext, current_build_context
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.escalation import InterestingOrigin

from autograder.sandbox.protocol import chance
from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.faults import Fault
from autograder.testing import examples
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Call

from .recording import require_data

SHRINK_CALLS = 120  # counted, not timed, so that feedback is the same on every run


class Example(NamedTuple):
    arguments: bytes
    choices: tuple[Any, ...]
    valid: bool  # it met the test's assumptions


@dataclass
class Caught:
    """An error that ended a test, with the calls that came before it."""

    error: BaseException
    calls: list[Call]


class Falsified(BaseException):
    """Carries a property's first failure, and the smallest that shrinking found, past Hypothesis."""

    def __init__(self, first: Caught, choices: tuple[Any, ...], args: Any, kwargs: dict[str, Any]) -> None:
        self.first = first
        self.smallest = first
        self.others: list[Caught] = []  # all that shrinking found, the latest first
        self.choices = choices
        self.test_args = args
        self.test_kwargs = kwargs


class Property:
    def __init__(self, test: Any, remote: Remote) -> None:
        self._test = test
        self._remote = remote
        self._body = test.hypothesis.inner_test
        self._strategies = test.hypothesis._given_kwargs
        self.drawn: list[Example] | None = None
        self.draws = 0  # how many examples Hypothesis has drawn live
        self.passed: list[list[Call]] | None = None  # a list gets the calls of each passing example
        undecorated = examples.undecorated(test)
        self._expected_to_fail = [
            example for example in getattr(undecorated, "hypothesis_explicit_examples", ()) if example.raises
        ]
        # Replaying and shrinking call the body directly, so a decorator above `@given` would be left out.
        self.is_plain = undecorated is getattr(test, "__func__", test)

    def _try(self, args: Any, kwargs: dict[str, Any], choices: Callable[[], tuple[Any, ...]]) -> None:
        calls = self._remote.session.calls
        calls.clear()
        try:
            self._body(*args, **kwargs)
        except (UnsatisfiedAssumption, StopTest, KeyboardInterrupt, Fault):
            raise
        except BaseException as error:
            if type(error).__name__ == "Skipped" and not hasattr(error, "student_frames"):
                raise
            raise Falsified(Caught(error, list(calls)), choices(), args, kwargs) from None
        if self.passed is not None:
            self.passed.append(list(calls))

    def _is_expected_to_fail(self, kwargs: dict[str, Any]) -> bool:
        """Whether these are the very arguments of an `@example(...).xfail()`."""
        if not self._expected_to_fail:
            return False
        identities = sorted(id(kwargs[name]) for name in self._strategies if name in kwargs)
        if not identities or current_build_context().data.choices:
            return False
        return any(
            sorted(map(id, (*example.args, *example.kwargs.values()))) == identities
            for example in self._expected_to_fail
        )

    def draw(
        self, fixtures: dict[str, Any], seed: int, *, record: bool = False, health_checks: bool = False
    ) -> None:
        """With `record`, keep the examples in `drawn` if they are plain data that no student code shaped."""
        examples.pin(self._test, seed, health_checks=health_checks)
        self.drawn = [] if record and self.is_plain and not self._expected_to_fail else None
        requests = self._remote.requests

        def body(*args: Any, **kwargs: Any) -> None:
            nonlocal requests
            self.draws += 1
            if self._is_expected_to_fail(kwargs):
                self._body(*args, **kwargs)
                return
            data = current_build_context().data
            choices = data.choices
            generators = None if self.drawn is None else chance.state()
            valid = False
            frozen = b""
            if self.drawn is not None:
                try:
                    drawn = {name: kwargs[name] for name in self._strategies}
                    require_data(drawn)
                    frozen = pickle.dumps(drawn) if requests == self._remote.requests else b""
                except WireError:
                    pass
            try:
                self._try(args, kwargs, lambda: data.choices)
                valid = True
            finally:
                requests = self._remote.requests
                # Hypothesis seeds the global generators for each example, and a replay does not.
                if (
                    self.drawn is not None
                    and frozen
                    and len(data.choices) == len(choices)
                    and generators == chance.state()
                ):
                    self.drawn.append(Example(frozen, choices, valid))
                else:
                    self.drawn = None

        body.__dict__.update(self._body.__dict__, __wrapped__=self._body)
        body.__name__, body.__qualname__ = self._body.__name__, self._body.__qualname__
        self._test.hypothesis.inner_test = body
        try:
            self._test(**fixtures)
        finally:
            self._test.hypothesis.inner_test = self._body

    def replay(self, fixtures: dict[str, Any], drawn: list[Example], seed: int) -> None:
        args = (self._test.__self__,) if hasattr(self._test, "__self__") else ()
        agreed = True
        with BuildContext(ConjectureData.for_choices(()), wrapped_test=self._test) as context:
            for example in drawn:
                context.data.target_observations.clear()
                try:
                    self._try(args, fixtures | pickle.loads(example.arguments), lambda: example.choices)  # noqa: B023
                except UnsatisfiedAssumption:
                    agreed = agreed and not example.valid
        if not agreed:  # an assumption depends on the student's code, so Hypothesis would draw otherwise
            self.draw(fixtures, seed)

    def drawn_for(self, falsified: Falsified) -> dict[str, Any] | None:
        """The example that failed, drawn again since the code may have changed it. None unless it is plain data."""
        if not (self.is_plain and falsified.choices):
            return None
        data = ConjectureData.for_choices(falsified.choices)
        try:
            with BuildContext(data, wrapped_test=self._test):
                drawn = {name: data.draw(strategy) for name, strategy in self._strategies.items()}
            require_data(drawn)
        except (StopTest, Exception):
            return None
        return drawn

    def try_once(self, kwargs: dict[str, Any]) -> None:
        args = (self._test.__self__,) if hasattr(self._test, "__self__") else ()
        context = BuildContext(ConjectureData.for_choices(()), wrapped_test=self._test)
        with context, contextlib.suppress(UnsatisfiedAssumption):
            self._try(args, kwargs, tuple)

    def shrink(self, falsified: Falsified) -> None:
        """Look for a smaller failure of the same kind. The verdict stands whatever happens here."""
        kind = type(falsified.first.error)
        if not falsified.choices or kind is NotImplementedError:
            return
        session = self._remote.session
        tries = 0
        failures: dict[str, Caught] = {}
        origin = InterestingOrigin.from_exception(AssertionError())

        def attempt(data: ConjectureData) -> None:
            nonlocal tries
            tries += 1
            if tries > SHRINK_CALLS:
                raise RunIsComplete
            try:
                with BuildContext(data, wrapped_test=self._test):
                    drawn = {name: data.draw(strategy) for name, strategy in self._strategies.items()}
                    self._try(falsified.test_args, falsified.test_kwargs | drawn, tuple)
            except UnsatisfiedAssumption:
                data.mark_invalid()
            except Falsified as again:
                if type(again.first.error) is kind:
                    failures[repr(data.choices)] = again.first
                    data.mark_interesting(origin)

        runner = ConjectureRunner(attempt, settings=settings(phases=[Phase.shrink]), random=Random(0))
        fault = session.fault
        try:
            self._remote.begin(session.limit)
            start = runner.cached_test_function(falsified.choices)
            if failures:
                runner.shrink(start, lambda result: result.status.name == "INTERESTING")  # type: ignore[arg-type]
        except (RunIsComplete, Fault, Exception):
            session.fault = fault
        falsified.others = list(reversed(failures.values()))
        if best := runner.interesting_test_cases.get(origin):
            falsified.smallest = failures.get(repr(best.choices), falsified.first)
