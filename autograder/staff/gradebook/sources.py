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
# What a browser or a file manager adds to the name of a copy, and a plural that was added or left out.
_COPY = r"s?( ?\(\d+\)|( -)? copy( \d+)?)?"
Paths = tuple[Path, ...]


class InstructorFile(NamedTuple):
    path: Path
    shared: bool  # it lies in the course under its usual name, and so serves every week


class Sources(Document):
    """The files that were named on the command line. The others are looked for in the course and beside the policy."""

    folder: Path
    policy: Paths = ()
    roster: Paths = ()
    marks: Paths = ()
    overrides: Paths = ()

    def files(self, kind: Kind) -> list[InstructorFile]:
        named: tuple[Path, ...] = getattr(self, kind)
        if named:
            return [
                InstructorFile(path, path.parent == self.folder and _has_standard_name(path, kind))
                for path in named
            ]
        return self._by_standard_name(kind)

    def passed_over(self, kind: Kind) -> list[InstructorFile]:
        """The course's own file of this kind, if others were named in its place."""
        named = getattr(self, kind)
        if not named or not self.folder.is_dir():
            return []
        return [
            InstructorFile(path, True)
            for path in sorted(self.folder.iterdir())
            if _has_standard_name(path, kind) and path not in named
        ]

    def _by_standard_name(self, kind: Kind) -> list[InstructorFile]:
        paths = []
        for folder in dict.fromkeys([self.folder, *(path.parent for path in self.policy)]):
            if folder.is_dir():
                paths += sorted(folder.iterdir())
        standard = [path for path in paths if _has_standard_name(path, kind)]
        if len(standard) > 1:
            names = ", ".join(map(str, standard))
            raise InputError(
                f"There are several files of {kind}: {names}. Keep one, or name it with --{kind}."
            )
        if standard:
            return [InstructorFile(standard[0], True)]
        for path in paths:
            if _has_standard_name(path, kind, _COPY):
                name = kind + (".yaml" if kind == "policy" else path.suffix)
                raise InputError(f"{path} is not read under that name. Rename it to {name}, or move it away.")
        return []

    def policy_path(self) -> Path | None:
        return next((file.path for file in self.files("policy")), None)

    def paths(self) -> list[Path]:
        return [file.path for kind in KINDS for file in self.files(kind)]

    def named(self) -> dict[str, Paths]:
        return {kind: paths for kind in KINDS if (paths := getattr(self, kind))}

    def moved(self, folder: Path, old_home: Path | None, home: Path) -> "Sources":
        """After the course has moved to `folder`, or the results from `old_home` to `home`."""

        def follow(path: Path) -> Path:
            if path.is_relative_to(self.folder):
                inside = folder / path.relative_to(self.folder)
                if inside.exists():
                    return inside
            return first_of(path, old_home, home, Path.exists) or path

        named = {kind: tuple(map(follow, getattr(self, kind))) for kind in KINDS}
        return self.model_copy(update=named | {"folder": folder})


def _has_standard_name(path: Path, kind: Kind, addition: str = "") -> bool:
    """Whether the file is called `roster.csv` or the like. `addition` is a pattern for what may follow the word."""
    stem = kind.removesuffix("s") + addition if addition else kind
    return bool(re.fullmatch(stem + (_YAML if kind == "policy" else _TABLE), path.name, re.IGNORECASE))
