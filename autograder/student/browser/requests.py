"""Answer the page's requests. Each is JSON, and brings the student's saved work with it."""

import json
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

from autograder.errors import GraderError, InputError
from autograder.trusted.course import Week, find_course

from .cells import Cells, LimitTime, Show
from .files import Folder


class Requests:
    """The page has two of these, in separate Web Workers. The one that checks never imports the student's code."""

    def __init__(self, root: str, show: Show, limit_time: LimitTime) -> None:
        sys.path.append(root)
        self._root = Path(root)
        self._show = show
        self._limit_time = limit_time
        weeks = find_course(self._root, for_student=True).weeks()
        self._folders = {week.package: Folder(week) for week in weeks}

    @cached_property
    def _cells(self) -> Cells:
        from autograder.testing.siblings import allow_bare_imports

        sys.dont_write_bytecode = True  # it could outlast an edit that is made within the same second
        allow_bare_imports(self._root)
        return Cells([folder.week for folder in self._folders.values()], self._show, self._limit_time)

    def answer(self, text: str) -> str:
        request = json.loads(text)
        for package, folder in self._folders.items():
            saved = request["work"].get(package, {})
            folder.fill(saved.get("files", {}), saved.get("cells", {}))
        week = self._folders[request["package"]].week
        try:
            return json.dumps({"value": getattr(self, f"do_{request['action']}")(week, **request["details"])})
        except (InputError, GraderError) as error:
            return json.dumps({"error": str(error)})
        except KeyboardInterrupt:
            return json.dumps({"error": "Stopped."})

    def do_prepare(self, week: Week) -> None:
        from .checks import prepare

        prepare(week)

    def do_check(self, week: Week, exercise: str | None) -> dict[str, Any]:
        from .checks import checked

        return checked(week, exercise, lambda name: self._show("progress", name))

    def do_pack(self, week: Week) -> dict[str, Any]:
        return self._folders[week.package].packed()

    def do_load(self, week: Week, chosen: dict[str, str]) -> dict[str, Any]:
        return self._folders[week.package].loaded(chosen)

    def do_call(self, week: Week, source: str) -> None:
        self._cells.forget_code()
        self._cells.try_call(week, source)

    def do_cell(self, week: Week, source: str, afresh: bool) -> None:
        if afresh:
            self._cells.forget_code()
        self._cells.run_lab(week, source, afresh=afresh)
