"""Find the week's package among a student's files, as a teaching assistant would."""

import math
import posixpath
import re
from collections.abc import Iterator

from autograder.trusted.results.notes import Note, NoteKind, note

from . import notebook
from .candidates import Files, PackageCandidate, is_test
from .notebook_code import notebook_code
from .target import Target, names_in, same_code
from .tree import MAX_CODE_MB, Tree, Unreadable

MAX_NOTEBOOKS_CODE_MB = 4
_MOST_VERSIONS = 3  # that are kept while looking for the best
_MOST_UNREADABLE = 3  # notebooks that get a note
_BACKUP = re.compile(
    r"(?<![a-z])(backups?|bak|bkp|old|older|copy|copies|archived?|previous|prev|orig|original|drafts?|te?mp)(?![a-z])",
    re.IGNORECASE,
)


class Finder:
    def __init__(self, tree: Tree, target: Target) -> None:
        self._tree = tree
        self._target = target
        self._files = Files(tree, target)
        self._folders = self._files.folders
        self._unreadable: list[Unreadable] = []  # notebooks, which matter only if no other work is found
        self.of_other_weeks: list[Note] = []

    def find(self) -> PackageCandidate | None:
        """The best kind of candidate wins. A copy of the untouched stub counts only if there is nothing else."""
        untouched = None
        for kind in (self._exact, self._renamed, self._loose, self._notebooks, self._lone):
            versions: list[PackageCandidate] = []
            for candidate in filter(self._is_in_this_week, kind()):
                if self._target.is_untouched(candidate.files, is_notebook=kind == self._notebooks):
                    candidate.untouched = True
                    untouched = untouched or candidate
                else:
                    versions = self._add_version(versions, candidate)
            if versions:
                best = self._best(versions)
                if kind == self._exact:
                    self._note_renamed_versions(best)
                for error in self._unreadable[:_MOST_UNREADABLE]:
                    best.notes.append(note(NoteKind.PASSED_OVER, cause=error))
                return best
            if untouched and kind == self._notebooks:
                break
        if self._unreadable:
            raise self._unreadable[0]
        return untouched

    def _note_renamed_versions(self, best: PackageCandidate) -> None:
        for other in filter(self._is_in_this_week, self._renamed()):
            if not same_code(other.files, best.files):
                best.notes.append(note(NoteKind.OTHER_VERSION, path=best.where, other=other.where))

    def _rank(self, candidate: PackageCandidate) -> tuple[bool, float]:
        """The lowest is in the proper place: the week's own folder, and nothing that is named like a backup."""
        folders = candidate.where.split("/")[:-1]
        is_proper = folders[-1:] == [self._target.week]
        return bool(_BACKUP.search(candidate.where)), len(folders) if is_proper else math.inf

    def _add_version(self, versions: list[PackageCandidate], new: PackageCandidate) -> list[PackageCandidate]:
        """The few different versions with the best places. Of the same code, the first copy gives the files."""
        for old in versions:
            if same_code(old.files, new.files):
                old.where = min(old, new, key=self._rank).where
                break
        else:
            versions = [*versions, new]
        return sorted(versions, key=self._rank)[:_MOST_VERSIONS]

    def _best(self, versions: list[PackageCandidate]) -> PackageCandidate:
        best, *others = versions
        if others and self._rank(others[0]) == self._rank(best):
            places = f"{best.where} and {others[0].where}"
            raise Unreadable(f"there are two different versions, {places}; remove one and grade again")
        best.notes += [note(NoteKind.OTHER_VERSION, path=best.where, other=other.where) for other in others]
        return best

    def _is_in_this_week(self, candidate: PackageCandidate) -> bool:
        """Code under another week's name counts only if it defines a name that only this week asks for."""
        target = self._target
        other = target.other_week_at(candidate.where)
        if not other:
            return True
        has_our_name = posixpath.basename(candidate.where).removesuffix(".py") == target.package
        if has_our_name and other.package != target.package.lower():
            return True
        if names_in(candidate.files) & (target.names - other.names):
            candidate.notes.append(
                note(NoteKind.TAKEN_FROM_OTHER_WEEK, path=candidate.where, week=other.name)
            )
            return True
        self.of_other_weeks.append(note(NoteKind.OTHER_WEEK, path=candidate.where, week=other.name))
        return False

    def _named(self, *, exactly: bool) -> Iterator[PackageCandidate]:
        package = self._target.package
        for folder, names in self._folders.items():
            base = posixpath.basename(folder)
            parts = folder.split("/")
            built = "/build/lib/" in f"/{folder}/"  # a copy that pip has left
            if built or any(self._files.is_package("/".join(parts[:end])) for end in range(len(parts))):
                continue
            if self._files.is_package(folder):
                if (base == package) == exactly:
                    notes = [] if exactly else [note(NoteKind.RENAMED_FOLDER, path=folder, name=package)]
                    yield self._files.package(folder, notes)
            # Inside a package, a file of this name is one of that package's modules.
            elif not self._files.has_init(folder):
                for name in names:
                    is_ours = self._target.tidy(name) == f"{package.lower()}.py"
                    if is_ours and (name == f"{package}.py") == exactly:
                        yield self._files.module(posixpath.join(folder, name))

    def _imports_its_modules(self, folder: str) -> bool:
        inits = (
            posixpath.join(folder, name)
            for name in self._folders[folder]
            if self._target.tidy(name) == "__init__.py"
        )
        return any(self._tree[path].size > 0 for path in inits)

    def _exact(self) -> Iterator[PackageCandidate]:
        return self._named(exactly=True)

    def _renamed(self) -> Iterator[PackageCandidate]:
        return self._named(exactly=False)

    def _loose(self) -> Iterator[PackageCandidate]:
        """The package's files without their folder, or in a folder of another name."""
        modules = self._target.modules - {"__init__.py"}
        for folder, names in self._folders.items():
            if self._files.is_package(folder):
                continue
            if not self._imports_its_modules(folder) and modules.isdisjoint(map(self._target.tidy, names)):
                continue
            kind = NoteKind.FILES_IN_FOLDER if folder else NoteKind.LOOSE_FILES
            candidate = self._files.package(folder, [note(kind, path=folder, name=self._target.package)])
            if self._target.fits(names_in(candidate.files)):
                yield candidate

    def _notebooks(self) -> Iterator[PackageCandidate]:
        target = self._target
        size = 0
        for path in sorted(self._tree):
            if not notebook.ENDING.search(path):
                continue
            try:
                cells = notebook.cells(path, self._tree[path].read())
                code = notebook_code(path, cells, target.package, target.definitions)
            except Unreadable as error:
                self._unreadable.append(error)
                continue
            size += len(code.source)
            if size > MAX_NOTEBOOKS_CODE_MB * 2**20:
                raise Unreadable(
                    f"its notebooks hold more than the limit of {MAX_NOTEBOOKS_CODE_MB} MB of code"
                )
            texts = code.files | {f"{target.package}.py": code.source}
            taken = note(NoteKind.NOTEBOOK, path=path, name=f"{target.package}.py")
            candidate = PackageCandidate(
                path, {name: text.encode("utf-8", "replace") for name, text in texts.items()}, [taken]
            )
            if code.package in (None, target.package) and self._is_this_weeks(names_in(candidate.files)):
                yield candidate

    def _is_this_weeks(self, defined: set[str]) -> bool:
        shared = len(defined & self._target.names)
        if not self._target.names or shared == len(self._target.names):
            return True
        return shared > 0 and all(len(defined & other.names) <= shared for other in self._target.other_weeks)

    def _lone(self) -> Iterator[PackageCandidate]:
        """A module of any name that defines what the week asks for."""
        for folder, names in self._folders.items():
            if self._files.is_package(folder):
                continue
            for name in names:
                path = posixpath.join(folder, name)
                if is_test(name) or self._tree[path].size > MAX_CODE_MB * 2**20:
                    continue
                candidate = self._files.module(path)
                main = f"{self._target.package}.py"
                if self._target.fits(names_in({main: candidate.files[main]})):
                    yield candidate
