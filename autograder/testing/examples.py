"""Make Hypothesis draw the same examples for everyone."""

import zlib
from functools import cache
from typing import Any

from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

PUBLIC_SEED = 0
_NEVER_CHECKED = (HealthCheck.too_slow, HealthCheck.function_scoped_fixture, HealthCheck.differing_executors)
_NO_CONSTANTS = Constants()


def configure(max_examples: int) -> None:
    """Call before tests are imported."""
    # Hypothesis would otherwise mix in literals from the source of every local module, the student's too.
    providers._get_local_constants = lambda: _NO_CONSTANTS
    settings.load_profile(_profile(max_examples))


@cache
def _profile(max_examples: int) -> str:
    name = f"tokengrade-{max_examples}"
    settings.register_profile(
        name,
        settings.get_profile("default"),
        max_examples=max_examples,
        database=None,
        deadline=None,
        derandomize=True,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    return name


def is_property(function: Any) -> bool:
    return hasattr(function, "hypothesis")


def undecorated(function: Any) -> Any:
    """The function that `@given` made, without the decorators above it."""
    function = getattr(function, "__func__", function)
    while is_property(getattr(function, "__wrapped__", None)):
        function = function.__wrapped__
    return function


def pin(function: Any, seed: int, *, health_checks: bool = False) -> None:
    """Seed a `@given` test by its name, and override those of its settings that would make a grade vary."""
    function = undecorated(function)
    declared = function._hypothesis_internal_use_settings
    function._hypothesis_internal_use_seed = seed * 2**32 + zlib.crc32(function.__qualname__.encode())
    function._hypothesis_internal_use_settings = settings(
        declared,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        phases=[phase for phase in declared.phases if phase is not Phase.explain],
        suppress_health_check=_NEVER_CHECKED if health_checks else list(HealthCheck),
    )
