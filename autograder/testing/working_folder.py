"""Under plain pytest, let a week's tests find its files by their plain names, wherever pytest was started."""

import shutil
import sys
import tempfile
from collections.abc import Generator, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

_NOT_COPIED = shutil.ignore_patterns(".*", "__pycache__", "*.ipynb", "venv")


class WorkingFolder:
    """A pytest plugin for a students' repository."""

    def __init__(self, config: pytest.Config) -> None:
        self._root = config.rootpath
        self._home = tempfile.TemporaryDirectory(prefix="tokengrade-", ignore_cleanup_errors=True)
        config.add_cleanup(self._home.cleanup)
        self._week: Path | None = None
        self._modules: dict[Path, dict[str, ModuleType]] = {}  # of the weeks that are not the current one

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        with self._in_week_of(collector.path):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        with self._in_week_of(item.path):
            return (yield)

    @contextmanager
    def _in_week_of(self, path: Path) -> Iterator[None]:
        week = next((folder for folder in path.parents if folder.parent == self._root), None)
        if not (week and (week / "assignment.yaml").is_file() and path.is_relative_to(week / "tests")):
            yield
            return
        if week != self._week:
            self._import_from(week)
        with chdir(self._copy(week)):
            yield

    def _copy(self, week: Path) -> Path:
        """As under the grader, the folder has the week's files twice: directly, and under the week's name."""
        folder = Path(self._home.name, week.name)
        if not folder.exists():
            for copy in (folder, folder / week.name):
                shutil.copytree(week, copy, ignore=_NOT_COPIED, dirs_exist_ok=True)
        return folder

    def _import_from(self, week: Path) -> None:
        """Several weeks may each supply a module of one name, such as `utils`."""
        if self._week:
            top_names = {entry.name.removesuffix(".py") for entry in self._week.iterdir()}
            loaded = [name for name in sys.modules if name.partition(".")[0] in top_names]
            inside = [name for name in loaded if _lies_in(sys.modules[name], self._week)]
            self._modules[self._week] = {name: sys.modules.pop(name) for name in inside}
        sys.modules.update(self._modules.pop(week, {}))
        sys.path[:] = [str(week), *(entry for entry in sys.path if entry != str(week))]
        self._week = week


def _lies_in(module: ModuleType, folder: Path) -> bool:
    places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
    return any(place and Path(place).is_relative_to(folder) for place in places)
