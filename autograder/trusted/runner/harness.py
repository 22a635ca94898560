"""Start pytest, either for each run or once for all of a job's forks."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from _pytest.config import _prepareconfig

from autograder.trusted.course import Week

from .suite_text import suite_source

_UNUSED_PLUGINS = """terminal terminalprogress cacheprovider stepwise doctest pastebin faulthandler
unraisableexception threadexception setuponly setupplan"""
_PLUGINS_OF_FIXTURES = {
    "logging": r"\bcaplog\b",
    "junitxml": r"\brecord_(property|testsuite_property|xml_attribute)\b",
}


@contextlib.contextmanager
def quiet(scratch: Path) -> Iterator[None]:
    """Ignore the user's pytest settings, discard what tests print, and put their temporary files in `scratch`."""
    user_settings = {
        name: os.environ.pop(name) for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS") if name in os.environ
    }
    previous_folder = tempfile.tempdir
    tempfile.tempdir = str(scratch)
    try:
        with (
            open(os.devnull, "w", encoding="utf-8", errors="replace") as sink,
            contextlib.redirect_stdout(sink),
            contextlib.redirect_stderr(sink),
            contextlib.chdir(scratch),
        ):
            yield
    finally:
        tempfile.tempdir = previous_folder
        os.environ.update(user_settings)


def as_argument(week: Week, folder: Path) -> str:
    """pytest reads `[` and `::` in an argument as its own signs, so it starts near the tests and gets a short path."""
    return os.path.relpath(folder, week.public.parent)


class _LeaveTheCourse:
    """A plugin that goes back to `folder` when pytest has read its arguments, before any conftest is imported."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self) -> None:
        os.chdir(self._folder)


def command_line(week: Week, folder: Path, scratch: Path) -> list[str]:
    """pytest's arguments, with the first folder of tests. Hidden tests are collected after the public ones have run."""
    unused = [
        name for name, words in _PLUGINS_OF_FIXTURES.items() if not re.search(words, suite_source(week))
    ]
    return [
        *(f"-pno:{name}" for name in (*_UNUSED_PLUGINS.split(), *unused)),
        f"--config-file={Path(__file__).with_name('pytest.ini')}",
        "--capture=no",
        "--assert=plain",
        "--import-mode=importlib",
        "--disable-plugin-autoload",
        "--continue-on-collection-errors",
        f"--basetemp={scratch / 'tests'}",
        f"--rootdir={week.public.parents[1]}",
        f"--confcutdir={folder}",
        as_argument(week, folder),
    ]


class PreparedSession:
    """A session that has been configured but has collected nothing. That is half of a small suite's time."""

    def __init__(self, arguments: list[str]) -> None:
        self.arguments = arguments
        config = _prepareconfig(list(arguments))
        self._session = pytest.Session.from_config(config)
        config._do_configure()
        config.hook.pytest_sessionstart(session=self._session)

    @classmethod
    def of(cls, week: Week, scratch: Path) -> "PreparedSession | None":
        folders = list(week.test_folders().values())
        # pytest imports a conftest as it starts, and that may import the student's code.
        if not folders or week.conftests_above() or any(any(top.rglob("conftest.py")) for top in folders):
            return None
        with quiet(scratch), contextlib.chdir(week.public.parent):
            return cls(command_line(week, folders[0], scratch))

    def finish(self, plugin: object) -> pytest.ExitCode:
        """The rest of what `pytest.main` does. A process can do this once."""
        session = self._session
        config = session.config
        self.arguments = []
        os.environ["PYTEST_VERSION"] = pytest.__version__
        config.pluginmanager.register(plugin)
        try:
            config.hook.pytest_collection(session=session)
            config.hook.pytest_runtestloop(session=session)
        except (KeyboardInterrupt, pytest.exit.Exception):
            return pytest.ExitCode.INTERRUPTED
        except BaseException:
            return pytest.ExitCode.INTERNAL_ERROR
        finally:
            config.hook.pytest_sessionfinish(session=session, exitstatus=pytest.ExitCode.OK)
            config._ensure_unconfigure()
        return pytest.ExitCode.OK


def run_pytest(week: Week, arguments: list[str], plugin: object, prepared: PreparedSession | None) -> None:
    if prepared and prepared.arguments == arguments:
        status = prepared.finish(plugin)
    else:
        leave = _LeaveTheCourse(Path.cwd())
        with contextlib.chdir(week.public.parent):
            status = pytest.ExitCode(pytest.main(arguments, plugins=[plugin, leave]))
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
