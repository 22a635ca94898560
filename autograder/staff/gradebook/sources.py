"""Find the instructor's files for a folder of results, also after a move."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from autograder.errors import InputError
from autograder.staff.record.places import first_of
from autograder.trusted.course.documents import Document

Kind = Literal["policy", "roster", "marks", "overrides"]
KINDS: tuple[Kind, ...] = ("policy", "roster", "marks", "overrides")
_TABLE = r"(\.(csv|tsv|txt|xlsx|xlsm|xls|ods|numbers))+"
_YAML = r"(\.ya?ml)+(\.txt)?"
_COPY = r"s?( ?\(\d+\)|( -)? copy( \d+)?)?"
Paths = tuple[Path, ...]


class File(NamedTuple):
    path: Path
    shared: bool  # it lies in the course under its usual name, and so serves every week


class Sources(Document):
    """The files that were named on the command line. The others are looked for in the course and beside the policy."""

    folder: Path
    policy: Paths = ()
    roster: Paths = ()
    marks: Paths = ()
    overrides: Paths = ()

    def files(self, kind: Kind) -> list[File]:
        named: tuple[Path, ...] = getattr(self, kind)
        if named:
            return [File(path, path.parent == self.folder and _is_usual(path, kind)) for path in named]
        return self._found(kind)

    def passed_over(self, kind: Kind) -> list[File]:
        """The course's own file of this kind, if others were named in its place."""
        named = getattr(self, kind)
        found = sorted(self.folder.iterdir()) if named and self.folder.is_dir() else []
        return [File(path, True) for path in found if _is_usual(path, kind) and path not in named]

    def _found(self, kind: Kind) -> list[File]:
        folders = dict.fromkeys([self.folder, *(path.parent for path in self.policy)])
        paths = [path for folder in folders if folder.is_dir() for path in sorted(folder.iterdir())]
        found = [path for path in paths if _is_usual(path, kind)]
        if len(found) > 1:
            raise InputError(
                f"There are several files of {kind}: {', '.join(map(str, found))}. Keep one, or name it with --{kind}."
            )
        if not found and (near := next((path for path in paths if _is_usual(path, kind, _COPY)), None)):
            usual = kind + (".yaml" if kind == "policy" else near.suffix)
            raise InputError(f"{near} is not read under that name. Rename it to {usual}, or move it away.")
        return [File(path, True) for path in found]

    def policy_path(self) -> Path | None:
        return next((file.path for file in self.files("policy")), None)

    def paths(self) -> list[Path]:
        return [file.path for kind in KINDS for file in self.files(kind)]

    def named(self) -> dict[str, Paths]:
        return {kind: paths for kind in KINDS if (paths := getattr(self, kind))}

    def moved(self, folder: Path, old_home: Path | None, home: Path) -> "Sources":
        """After the course has moved to `folder`, or the results from `old_home` to `home`."""

        def follow(path: Path) -> Path:
            if (
                path.is_relative_to(self.folder)
                and (inside := folder / path.relative_to(self.folder)).exists()
            ):
                return inside
            return first_of(path, old_home, home, Path.exists) or path

        named = {kind: tuple(map(follow, getattr(self, kind))) for kind in KINDS}
        return self.model_copy(update=named | {"folder": folder})


def _is_usual(path: Path, kind: Kind, addition: str = "") -> bool:
    stem = kind.removesuffix("s") + addition if addition else kind
    return bool(re.fullmatch(stem + (_YAML if kind == "policy" else _TABLE), path.name, re.IGNORECASE))
