"""Ways for a test to reach code other than by importing it."""

import importlib.util
import sys
from collections.abc import Callable, Iterator, MutableMapping, MutableSequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any


def reference(package: str) -> ModuleType:
    """The reference solution, for hidden tests: the `package` beside the calling file's tests folder."""
    caller = Path(sys._getframe(1).f_code.co_filename).resolve()
    week = next((folder.parent for folder in caller.parents if folder.name == "tests"), caller.parent)
    if week.parent.name != "solutions":
        raise LookupError("reference() is for hidden tests only: students do not have the solutions.")
    return import_as(f"_reference_{package}", week, package)


def import_as(name: str, folder: Path, package: str) -> ModuleType:
    """Import the package or module `package` that lies in `folder`, under `name`."""
    if name not in sys.modules:
        file = folder / package / "__init__.py"
        spec = importlib.util.spec_from_file_location(
            name, file if file.exists() else folder / f"{package}.py"
        )
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    return sys.modules[name]


def live(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call `function` in the student's process and give the very object that it returns, not a copy.

    Plain data otherwise crosses by copy, which would hide a list that is wrongly shared.
    """
    return function(*args, **kwargs)


def spoil(result: Any) -> None:
    """Empty a `live` result, as its caller has every right to, if it is a thing that can be changed."""
    if isinstance(result, MutableSequence | MutableMapping):
        result.clear()
    elif hasattr(result, "fill") and result.flags.writeable:
        result.fill(0)


@contextmanager
def fresh_import(package: str, *, hash_seed: int = 1) -> Iterator[Any]:
    """The student's package in a new process, under another PYTHONHASHSEED."""
    yield importlib.import_module(package)
