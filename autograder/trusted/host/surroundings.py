"""Before each call, give the worker the test's patches and the settings of the tests' process."""

import builtins
import sys
from collections.abc import Callable
from typing import Any

from autograder.sandbox.protocol import chance, patches
from autograder.sandbox.protocol.faults import Fault, Unsupported
from autograder.sandbox.protocol.patches import Patch
from autograder.sandbox.protocol.problems import Kind, problem
from autograder.sandbox.protocol.settings import Settings

from .session import Session


class Surroundings:
    """`ask` makes a request that shares nothing and is not logged."""

    def __init__(self, session: Session, ask: Callable[..., Any]) -> None:
        self._session = session
        self._ask = ask
        chance.load_generators(session.launcher.allowed)
        self._settings = Settings(session.settings, str(session.launcher.scratch), session.environment)
        self._sent: list[Patch] = []
        self._builtins: dict[str, Any] = {}
        if session.is_reference:
            self._builtins = {name: value for name, value in vars(builtins).items() if name != "_"}

    def before(self, active: list[Patch]) -> None:
        if (active or self._sent) and self._identities(active) != self._identities(self._sent):
            self._ask("patches", (*map(patches.describe, active),))
            self._sent = active
        if self._settings and (changes := self._settings.changes()):
            self._ask("settings", changes)
        if self._session.is_reference:
            self._refuse_unseen_patches()

    def after(self) -> None:
        if self._settings:
            changes = self._ask("settings", {})
            try:
                self._settings.apply(changes)
            except Exception:
                raise Fault("failed", problem(Kind.BAD_SETTING)) from None

    @staticmethod
    def _identities(active: list[Patch]) -> list[tuple[int, str, int]]:
        return [(id(patch.target), patch.name, id(patch.value)) for patch in active]

    def _refuse_unseen_patches(self) -> None:
        """Known patches are suspended at this point, so a builtin that still differs was patched in an unknown way."""
        advice = "Use `monkeypatch.setattr` or `mock.patch` on the function itself."
        for name, value in self._builtins.items():
            if vars(builtins).get(name) is not value:
                raise Unsupported(
                    f"replaces the builtin {name} in a way that the grader cannot follow", advice
                )
        for name in self._session.launcher.libraries.named:
            if name in sys.modules and not issubclass(type(sys.modules[name]), type(sys)):
                raise Unsupported(f"replaces {name} in sys.modules", advice)
