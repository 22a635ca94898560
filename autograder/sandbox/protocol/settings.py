"""Settings of the whole process that a test may change or look at, such as the environment and NumPy's error handling.

They are copied to the worker before a call, and back after it. That takes time, so it is done only for those that the
suite's source mentions.
"""

import decimal
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from . import chance

_GRADERS_OWN = re.compile("PYTEST_|PYTHON|LD_|HYPOTHESIS_|OPENBLAS_|OMP_|MKL_|JOBLIB_|TORCHINDUCTOR_")
_MENTIONS = {
    "environment": r"\benviron\b|\b(set|del|put)env\b",
    "folder": r"\b(chdir|getcwd|cwd)\b",
    "random": r"random\.(seed|[gs]et_?state)\b|random import .*\b(seed|[gs]et_?state)\b"
    r"|\brandom as\b|\brandom_module\b",
    "numpy": r"\b(errstate|[gs]eterr)\b",
    "torch random": r"\b(manual_seed|[gs]et_rng_state|fork_rng)\b",
    "torch modes": r"\b(no_grad|enable_grad|set_grad_enabled|inference_mode|set_default_dtype)\b",
    "decimal": r"\b([gs]et|local)context\b",
    "recursion": r"\bsetrecursionlimit\b",
    "logging": r"\b(caplog|logging|assert(No)?Logs)\b",
}
_ONE_WAY = ("recursion", "logging")  # these go to the worker, and never come back


@cache
def mentioned(source: str) -> tuple[str, ...]:
    return tuple(name for name, pattern in _MENTIONS.items() if re.search(pattern, source))


def changed_variables(wanted: Mapping[str, str], at_start: Mapping[str, str]) -> dict[str, str]:
    """Only those that were set since the start: the grader's own environment stays secret."""
    return {
        name: value
        for name, value in wanted.items()
        if at_start.get(name) != value and not _GRADERS_OWN.match(name)
    }


@dataclass(frozen=True)
class _Setting:
    read: Callable[[], Any]
    write: Callable[[Any], object]


class Settings:
    """`scratch` is the one folder that the other side may move this process into."""

    def __init__(self, names: Iterable[str], scratch: str, environment: dict[str, str]) -> None:
        self._scratch = scratch
        self._environment = environment
        self._levels: dict[str, int] = {}
        known = {
            "environment": _Setting(self._variables, self._set_variables),
            "folder": _Setting(os.getcwd, self._enter),
            "random": _Setting(chance.state, chance.restore),
            "numpy": _Setting(_numpy_errors, _set_numpy_errors),
            "torch random": _Setting(chance.torch_state, chance.restore_torch),
            "torch modes": _Setting(_torch_modes, _set_torch_modes),
            "decimal": _Setting(
                lambda: (decimal.getcontext().prec, decimal.getcontext().rounding), _set_decimal
            ),
            "recursion": _Setting(sys.getrecursionlimit, sys.setrecursionlimit),
            "logging": _Setting(_log_levels, self._set_log_levels),
        }
        self._settings = {name: known[name] for name in names}
        self._agreed: dict[str, Any] = {}

    def __bool__(self) -> bool:
        return bool(self._settings)

    def changes(self, *, in_worker: bool = False) -> dict[str, Any]:
        """The settings that have changed since they were last sent or received."""
        now = {
            name: setting.read()
            for name, setting in self._settings.items()
            if not (in_worker and name in _ONE_WAY)
        }
        changed = {name: value for name, value in now.items() if value != self._agreed.get(name)}
        self._agreed |= changed
        return changed

    def apply(self, changes: dict[str, Any], *, in_worker: bool = False) -> None:
        for name, value in changes.items():
            if in_worker or name not in _ONE_WAY:
                self._settings[name].write(value)
                self._agreed[name] = self._settings[name].read()

    def _variables(self) -> dict[str, str]:
        return changed_variables(os.environ, self._environment)

    def _set_variables(self, wanted: dict[str, str]) -> None:
        for name in self._variables().keys() - wanted.keys():
            del os.environ[name]
        os.environ.update({name: value for name, value in wanted.items() if not _GRADERS_OWN.match(name)})

    def _enter(self, folder: str) -> None:
        if os.path.join(os.path.abspath(folder), "").startswith(os.path.join(self._scratch, "")):
            os.chdir(folder)

    def _set_log_levels(self, wanted: dict[str, int]) -> None:
        """A logger that the test no longer sets gets back the level that the student gave it."""
        import logging

        for name, level in (self._levels | wanted).items():
            self._levels.setdefault(name, logging.getLogger(name).level)
            logging.getLogger(name).setLevel(level)
        self._levels = {name: level for name, level in self._levels.items() if name in wanted}


def _numpy_errors() -> dict[str, str]:
    return sys.modules["numpy"].geterr() if "numpy" in sys.modules else {}


def _set_numpy_errors(state: dict[str, str]) -> None:
    if "numpy" in sys.modules:
        sys.modules["numpy"].seterr(**state)


def _torch_modes() -> tuple[Any, ...]:
    torch = sys.modules.get("torch")
    return (torch.is_grad_enabled(), torch.get_default_dtype()) if torch else ()


def _set_torch_modes(modes: tuple[Any, ...]) -> None:
    if modes and (torch := sys.modules.get("torch")):
        torch.set_grad_enabled(modes[0])
        torch.set_default_dtype(modes[1])


def _set_decimal(state: tuple[int, str]) -> None:
    decimal.getcontext().prec, decimal.getcontext().rounding = state


def _log_levels() -> dict[str, int]:
    import logging

    loggers = {"": logging.root, **logging.root.manager.loggerDict}
    return {name: level for name, logger in loggers.items() if (level := getattr(logger, "level", 0))}
