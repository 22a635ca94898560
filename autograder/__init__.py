"""Tokengrade grades Python packages with ordinary pytest tests. `docs/reference/api.md` describes these names."""

# ruff: noqa: E402
from .shadows import put_libraries_first

put_libraries_first()  # or a student's `typing.py` would break the imports below

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import GraderError, InputError, LeakError, TokengradeError

if TYPE_CHECKING:
    from .api.similarity import similar
    from .staff.workflows.adapting import update
    from .staff.workflows.authoring import release, verify
    from .staff.workflows.collecting import collect
    from .staff.workflows.deciding import forget, settle
    from .staff.workflows.exporting import export
    from .staff.workflows.grading import grade, grade_one
    from .staff.workflows.inviting import invite
    from .staff.workflows.new_term import new_term
    from .staff.workflows.publication import publish
    from .staff.workflows.site import site
    from .staff.workflows.status import status
    from .staff.workflows.term_report import explain, report
    from .staff.workflows.viva import viva
    from .trusted.results.result import Result

__version__ = "0.3.0"
__all__ = [
    "GraderError",
    "InputError",
    "LeakError",
    "Result",
    "TokengradeError",
    "collect",
    "explain",
    "export",
    "forget",
    "grade",
    "grade_one",
    "invite",
    "new_term",
    "publish",
    "release",
    "report",
    "settle",
    "similar",
    "site",
    "status",
    "update",
    "verify",
    "viva",
]
# These are imported when they are first used, so that `import autograder` is quick.
_MODULES = {
    "Result": "trusted.results.result",
    "collect": "staff.workflows.collecting",
    "explain": "staff.workflows.term_report",
    "forget": "staff.workflows.deciding",
    "settle": "staff.workflows.deciding",
    "status": "staff.workflows.status",
    "report": "staff.workflows.term_report",
    "invite": "staff.workflows.inviting",
    "publish": "staff.workflows.publication",
    "new_term": "staff.workflows.new_term",
    "update": "staff.workflows.adapting",
    "export": "staff.workflows.exporting",
    "grade": "staff.workflows.grading",
    "grade_one": "staff.workflows.grading",
    "release": "staff.workflows.authoring",
    "similar": "api.similarity",
    "site": "staff.workflows.site",
    "verify": "staff.workflows.authoring",
    "viva": "staff.workflows.viva",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
