"""While the tests run on the reference, refuse those that would silently pass wrong code.

These ways of testing look at the tests' own process or at the course's own files, where the student's code is not.
"""

import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from autograder.sandbox.protocol.faults import Unsupported
from autograder.trusted.course import Week
from autograder.trusted.host.proxy_classes import READS_SOURCE, link_of
from autograder.trusted.host.session import Session

from .suite_text import suite_source

_MEMORY = "Give the code an input so large that a wasteful solution passes the week's `memory_mb`."
_TIME = "Use `@pytest.mark.speed`."
_SCRIPT = (
    "Run the student's file with `subprocess.run([sys.executable, PATH, ...])`, with no shell and no `-c`, "
    "or use `fresh_import`."
)
_BY_PATH = "Import the module by its name, or run it with `runpy`, and test what the code does."
_OF_THE_PROCESS = {
    "tracemalloc": ("start", "measures memory", _MEMORY),
    "resource": ("getrusage", "measures memory or CPU time", f"{_TIME} {_MEMORY}"),
    "gc": ("get_objects get_referrers", "looks at the objects in memory", _MEMORY),
    "time": ("process_time process_time_ns thread_time", "measures CPU time", _TIME),
    "sys": ("settrace setprofile", "traces the code", "Patch the function whose calls you want to count."),
    "numpy": (
        "shares_memory may_share_memory",
        "asks whether arrays share memory",
        "Change one array, and check the other.",
    ),
}
_OF_AN_OBJECT = {
    "inspect": "getsource getsourcelines getsourcefile getfile isfunction ismethod isgeneratorfunction",
    "dis": "dis get_instructions",
    "sys": "getrefcount",
}
_PROCESSES = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn")
_SHOW_SOURCE = ("hypothesis", "warnings", "traceback", "_pytest")  # they read source for their own messages


def install(week: Week, session: Session) -> None:
    """This cannot be undone, so it is for a process that ends with the reference's run."""

    _refuse_functions(week, session)
    _refuse_files_and_processes(week, session)


def _refuse(session: Session, what: str, advice: str) -> NoReturn:
    session.fault = session.fault or Unsupported(what, advice)
    raise Unsupported(what, advice)


def _refuse_functions(week: Week, session: Session) -> None:
    def guard(
        module: str, name: str, what: str, advice: str, applies: Callable[[tuple[Any, ...]], bool]
    ) -> None:
        original = getattr(importlib.import_module(module), name)

        def guarded(*args: Any, **kwargs: Any) -> Any:
            if session.is_own_file(sys._getframe(1).f_code.co_filename) and applies(args):
                _refuse(session, f"{what} with {module}.{name}", advice)
            return original(*args, **kwargs)

        vars(sys.modules[module])[name] = guarded

    source = suite_source(week)
    for module, (names, what, advice) in _OF_THE_PROCESS.items():
        for name in names.split():
            if name in source and module in source and importlib.util.find_spec(module):
                guard(module, name, what, advice, lambda args: True)
    for module, names in _OF_AN_OBJECT.items():
        for name in names.split():
            if name in source and module in source:
                guard(
                    module,
                    name,
                    "looks inside the code",
                    READS_SOURCE,
                    lambda args: any(map(link_of, args[:1])),
                )


def _refuse_files_and_processes(week: Week, session: Session) -> None:
    packages = tuple(
        f"{folder}{os.sep}{start}"
        for folder in (week.public, week.private)
        for start in (f"{week.package}.py", f"{week.package}{os.sep}", f"__pycache__{os.sep}{week.package}.")
    )

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and type(arguments[0]) in (str, type(Path())):
            path = os.path.abspath(arguments[0])
            if (
                path.endswith((".py", ".pyc"))
                and path.startswith(packages)
                and _is_by_test(sys._getframe(1), session)
            ):
                _refuse(
                    session,
                    f"opens {os.path.basename(path)} by its path, and so would see the course's own copy",
                    _BY_PATH,
                )
        elif (
            event in _PROCESSES
            and re.search(rf"(?i)python|\b{week.package}\.py\b", repr(arguments[:2]))
            and _is_by_test(sys._getframe(1), session)
        ):
            _refuse(session, "starts another Python in a way that the grader cannot follow", _SCRIPT)

    sys.addaudithook(audit)


def _is_by_test(frame: FrameType | None, session: Session) -> bool:
    """Whether a test led to this frame, and no tool that may read the course's source lies between them."""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        loading = frame.f_locals.get("fullname") if "importlib" in module else module
        if module.partition(".")[0] in (*_SHOW_SOURCE, "autograder") or str(loading).startswith(
            "_reference_"
        ):
            return False
        if session.is_own_file(frame.f_code.co_filename):
            return True
        frame = frame.f_back
    return False
