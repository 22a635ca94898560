"""Let the student's code open a file of the course when a test gives it the path.

The course's folders are hidden from the worker. So the file is copied into the scratch folder, and the path is changed
on its way there and changed back on its way here.
"""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from autograder.sandbox.protocol.faults import Unsupported

from .scratch import size
from .session import Session


def _in_json(text: str) -> bytes:
    return json.dumps(text, ensure_ascii=False)[:-1].encode("utf-8", "surrogatepass")


class GivenPaths:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._scratch = str(session.launcher.scratch)
        self._places = {
            folder: str(Path(self._scratch, f".course{number}")) + folder[-1]
            for number, folder in enumerate(session.own_folders)
        }
        self.mark = _in_json(os.path.commonprefix([*self._places]) or "\0")  # how any such path starts
        self.scratch_mark = _in_json(self._scratch)
        self.any_given = False

    def outward(self, node: Any) -> Any:
        if type(node) is list:
            return [*map(self.outward, node)]
        if type(node) is str and not node.startswith(self._scratch):
            for folder, place in self._places.items():
                if node.startswith(folder):
                    copy = place + node.removeprefix(folder)
                    self._copy(Path(node), Path(copy))
                    return copy
        return node

    def inward(self, node: Any) -> Any:
        if type(node) is list:
            return [*map(self.inward, node)]
        if type(node) is str:
            for folder, place in self._places.items():
                if node.startswith(place) and ".." not in node:
                    return folder + node.removeprefix(place)
        return node

    def restored(self, printed: bytes) -> bytes:
        """Output with the course's paths in the place of their copies'."""
        if not self.any_given:
            return printed
        for folder, place in self._places.items():
            printed = printed.replace(os.fsencode(place), os.fsencode(folder))
        return printed

    def shortened(self, text: str) -> str:
        """A path of the course as students would type it, and any other text as it is."""
        folders = (f"{self._session.week_folder}{os.sep}", *self._places)
        return next((text.removeprefix(folder) for folder in folders if text.startswith(folder)), text)

    def _is_for_the_code(self, source: Path) -> bool:
        """A test may pass on a path that the code made up, so the code gets only those that the reference got."""
        reference = self._session.reference
        name = os.path.relpath(source, self._session.week_folder)
        if self._session.is_reference:
            reference.given_paths = {name, *(reference.given_paths or ())}
        return reference.given_paths is None or name in reference.given_paths

    def _copy(self, source: Path, target: Path) -> None:
        self.any_given = True
        if source.suffix == ".py" or not target.resolve().is_relative_to(self._scratch):
            raise Unsupported(
                f"gives the student's code the path of {source.name}", "Give it the path of a data file."
            )
        if target.exists() or not self._is_for_the_code(source):
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            staff_files = shutil.ignore_patterns(
                "*.py", "__pycache__", "*.ipynb", "answers.md", "mistakes.yaml"
            )
            shutil.copytree(source, target, ignore=staff_files, copy_function=shutil.copyfile)
            self._session.scratch_allowance += size(target, 2**40)
        elif source.is_file():
            self._session.scratch_allowance += shutil.copyfile(source, target).stat().st_size
