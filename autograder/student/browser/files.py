"""Put the work that the page has saved into the repository, and take work out of what a student has chosen to load."""

import base64
import json
import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder.errors import InputError
from autograder.files import read_tree, write_files
from autograder.student.checking import own_work
from autograder.student.packing import pack, unwritten
from autograder.trusted.course import Week
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.intake import notebook
from autograder.trusted.intake.archives import open_archives
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.target import Target


def _cell_sources(lab: bytes) -> dict[str, str]:
    return {str(cell.get("id")): cell["source"] for cell in notebook.cells("lab.ipynb", lab)}


class Folder:
    """A week's folder. It keeps the released files, so that each request starts from them."""

    def __init__(self, week: Week) -> None:
        self.week = week
        self._released = read_tree(week.public)
        self._present = self._released

    def fill(self, files: Mapping[str, str | None], cells: Mapping[str, str]) -> None:
        """`files` are the changed files, with None for a deleted one. `cells` are the lab's changed cells."""
        changes = {path: None if text is None else text.encode() for path, text in files.items()}
        if cells and "lab.ipynb" in self._released:
            lab = json.loads(self._released["lab.ipynb"])
            for cell in lab["cells"]:
                cell["source"] = cells.get(cell.get("id"), cell["source"])
            changes["lab.ipynb"] = json.dumps(lab, indent=1).encode()
        wanted = {path: data for path, data in (self._released | changes).items() if data is not None}
        for path in self._present.keys() - wanted.keys():
            file = self.week.public / path
            file.unlink(missing_ok=True)
            with suppress(OSError):  # an empty folder would be taken for a package
                os.removedirs(file.parent)
        new = {path: data for path, data in wanted.items() if self._present.get(path) != data}
        write_files(new, self.week.public)
        self._present = wanted

    def packed(self) -> dict[str, Any]:
        """The zip that `submit` makes."""
        files = own_work(self.week).files
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{self.week.name}.zip")
            held = pack(self.week, files, path)
            data = base64.b64encode(path.read_bytes()).decode()
        return {"name": path.name, "data": data, "held": held, "unwritten": list(unwritten(files))}

    def loaded(self, chosen: Mapping[str, str]) -> dict[str, Any]:
        """The work in a zip or a folder, found as the grader finds it. `chosen` has each file in base 64."""
        self.fill({}, {})
        with tempfile.TemporaryDirectory() as folder:
            write_files({path: base64.b64decode(data) for path, data in chosen.items()}, Path(folder))
            entry = entry_at(next(Path(folder).iterdir()), self.week.package)
            work = open_entry(entry, Target.of(self.week))
            if work.status != "graded":
                raise InputError(" ".join(["Nothing was loaded.", *map(note_text, work.notes)]))
            tree = entry.files()
            if len(chosen) == 1:
                tree = open_archives(tree)
            paths = [path for path in tree if Path(path).name == "lab.ipynb"]
            of_this_week = [path for path in paths if self.week.name in path]
            labs = [tree[path].read() for path in of_this_week or paths]
        notes = list(map(note_text, work.notes))
        files = {}
        for path, data in work.files.items():
            try:
                files[path] = data.decode()
            except UnicodeDecodeError:
                notes.append(f"{path} was left out, because this page holds only text files.")
        return {"files": files, "cells": self._cells(work.answers, labs), "notes": notes}

    def _cells(self, answers: Mapping[str, str], labs: list[bytes]) -> dict[str, str]:
        """The answers, and the other cells that differ from the released lab, such as predictions."""
        changed = {}
        if len(labs) == 1 and "lab.ipynb" in self._released:
            loaded = _cell_sources(labs[0])
            for name, released in _cell_sources(self._released["lab.ipynb"]).items():
                if loaded.get(name, released) != released:
                    changed[name] = loaded[name]
        return changed | {
            f"answer-{question}": f"{notebook.answer_heading(question)}\n\n{text}"
            for question, text in answers.items()
        }
