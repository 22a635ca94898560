"""Let a module of a package import another by its bare name, as it can under `check` and `grade`."""

import builtins
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def allow_bare_imports(repository: Path) -> Callable[[], None]:
    """In the weeks' packages, `from building import UNK` falls back on `from .building import UNK`.

    Gives a function that undoes this.
    """
    weeks = (manifest.parent for manifest in repository.glob("*/assignment.yaml"))
    packages = {file.parent.name for week in weeks for file in week.glob("*/__init__.py")}
    original_import = builtins.__import__

    def importing(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        __tracebackhide__ = True
        package = globals.get("__package__") if type(globals) is dict else None
        root = name.partition(".")[0]
        if package in packages and not level and not find_spec(root) and find_spec(f"{package}.{root}"):
            level = 1
        return original_import(name, globals, locals, fromlist, level)

    builtins.__import__ = importing
    return lambda: setattr(builtins, "__import__", original_import)
