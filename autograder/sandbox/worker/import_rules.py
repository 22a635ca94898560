"""Find the allowed libraries and their metadata, and refuse all others."""

import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from typing import Any, NoReturn

from ..protocol.messages import Libraries


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


class ImportRules:
    """The last finder: what reaches it is not in the standard library, and must be allowed or be a dependency."""

    def __init__(self, allowed: dict[str, str], libraries: Libraries) -> None:
        self.allowed = allowed
        self._libraries = libraries
        self.refused: BaseException | None = None  # the latest refusal

    def refuse(self, name: str) -> NoReturn:
        others = "".join(f", {other}" for other in sorted(self._libraries.named))
        error = ModuleNotFoundError(
            f"{name} is not an allowed import. You may import your own modules{others} "
            "and the standard library, except what starts processes.",
            name=name,
        )
        self.refused = error
        raise error

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        if name in sys.stdlib_module_names:
            return None
        if origin := self.allowed.get(name):
            if os.path.isdir(origin):
                return ModuleSpec(name, None, is_package=True)
            return importlib.util.spec_from_file_location(name, origin)
        # Libraries ask `importlib.util.find_spec` about their optional dependencies, and expect no exception.
        if path is not None or sys._getframe(2).f_globals is vars(importlib.util):
            return None
        if name not in self.allowed:
            self.refuse(name)
        raise ModuleNotFoundError(
            f"{name} is allowed, but it is not installed on this computer. "
            "Install it with `pip install -r requirements.txt`.",
            name=name,
        )

    def find_distributions(self, context: Any) -> Iterator[Any]:
        """`importlib.metadata` calls this."""
        from importlib.metadata import Distribution

        for folder in self._libraries.metadata:
            name = os.path.basename(folder).partition("-")[0]
            if context.name is None or _normalised(context.name) == _normalised(name):
                yield Distribution.at(folder)
