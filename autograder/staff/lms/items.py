"""The files and folders at the top of a class's download, which may itself be a folder or an archive."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autograder.trusted.intake.tree import Tree, Unreadable, is_junk, list_folder, on_disk, printable

MAX_RECORD_MB = 256


@dataclass(frozen=True)
class Item:
    name: str
    is_folder: bool
    files: Callable[[], Tree]  # what a folder holds, or a file alone under its name
    children: "Callable[[], list[Item]]" = list

    def read(self) -> bytes:
        """A file's content."""
        (file,) = self.files().values()
        if file.size > MAX_RECORD_MB * 2**20:
            raise Unreadable(f"{self.name} is larger than {MAX_RECORD_MB} MB")
        return file.read()


def folder_items(folder: Path, ignore: Path | None = None) -> list[Item]:
    def item(path: Path) -> Item:
        name = printable(path.name)
        if path.is_dir() and not path.is_symlink():
            return Item(name, True, partial(list_folder, path), partial(folder_items, path))
        return Item(name, False, lambda: {name: on_disk(path)})

    paths = (path for path in sorted(folder.iterdir()) if not is_junk(path.name))
    return [item(path) for path in paths if path.is_symlink() or path.resolve() != ignore]


def _files_in(tree: Tree) -> Tree:
    return {path: file for path, file in tree.items() if path and not path.endswith("/")}


def tree_items(tree: Tree) -> list[Item]:
    folders: dict[str, Tree] = {}
    items = []
    for path, file in tree.items():
        first, slash, rest = path.partition("/")
        if slash:
            folders.setdefault(first, {})[rest] = file
        elif path:
            items.append(Item(path, False, {path: file}.copy))
    items += [
        Item(name, True, partial(_files_in, inner), partial(tree_items, inner))
        for name, inner in folders.items()
    ]
    return sorted(items, key=lambda item: item.name)


def gathered(parts: Iterable[tuple[Item, str]]) -> Callable[[], Tree]:
    """Several items as one student's files: a folder's as they are, and a file under the name given with it."""
    listed = list(parts)

    def files() -> Tree:
        tree: Tree = {}
        for item, name in listed:
            if item.is_folder:
                tree |= item.files()
            else:
                tree[name or item.name] = item.files()[item.name]
        return tree

    return files
