"""Choose the files of a commit, and read them as objects."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from autograder.trusted.intake.tree import MAX_ENTRIES, Unreadable, path_parts, printable

from .process import Git

Wanted = Callable[[list[str]], list[str]]
Listing = dict[bytes, str | None]  # the object id for each of git's paths, or None for a link or a submodule
_MAX_PATH_BYTES = 1000
# How git's modes begin.
_REGULAR_FILE = b"100"
_SUBMODULE = b"160000"


class ChosenFiles(NamedTuple):
    paths: dict[str, bytes]  # git's path for each path under which a file is stored
    left_out: list[str]

    def objects(self, listing: Listing) -> dict[str, str]:
        return {name: blob for name, path in self.paths.items() if (blob := listing[path])}


def file_id(mode: bytes, object_id: bytes) -> str | None:
    return object_id.decode() if mode.startswith(_REGULAR_FILE) else None


def list_commit(git: Git, commit: str) -> Listing:
    listing: Listing = {}
    for line in git("ls-tree", "-r", "-z", commit).split(b"\0")[:-1]:
        details, _, path = line.partition(b"\t")
        mode, _, object_id = details.split()
        listing[path] = file_id(mode, object_id)
    return listing


def submodules(git: Git, commit: str) -> set[str]:
    """git stores a repository that was added inside another one in the same way."""
    lines = git("ls-tree", "-r", "-z", commit).split(b"\0")
    paths = (line.partition(b"\t")[2] for line in lines if line.startswith(_SUBMODULE))
    return {printable(path.decode(errors="replace")) for path in paths}


@lru_cache(maxsize=MAX_ENTRIES)
def _name(path: bytes) -> tuple[str, bool]:
    """The path in our spelling, and whether a file can be stored under it."""
    text = path.decode(errors="replace")
    try:
        name = "/".join(path_parts(text, "the repository"))
    except Unreadable:
        return printable(text), False
    return name or text, 0 < len(name.encode()) <= _MAX_PATH_BYTES


def choose(listing: Listing, wanted: Wanted) -> ChosenFiles:
    names = {path: _name(path)[0] for path in sorted(listing)}
    chosen = set(wanted(list(dict.fromkeys(names.values()))))
    paths = [path for path, name in names.items() if name in chosen]
    choice = ChosenFiles({}, [])
    folders: set[str] = set()
    # Two paths can have one spelling, such as a/b and a\b. The one that needs no change comes first.
    for path in sorted(paths, key=lambda path: names[path].encode() != path):
        name, storable = _name(path)
        parents = list(accumulate(name.split("/")[:-1], "{}/{}".format)) if storable else []
        taken = name in folders or any(prefix in choice.paths for prefix in (name, *parents))
        if listing[path] and storable and not taken:
            choice.paths[name] = path
            folders.update(parents)
        else:
            choice.left_out.append(printable(path.decode(errors="replace")))
    return choice


class Blobs:
    """The content of files. Each is read once, however many commits have it."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._content: dict[str, bytes] = {}

    def read(self, commits: list[dict[str, str]]) -> list[dict[str, bytes] | None]:
        """Each commit's files. None for one that is too large, alone or together with those before it in the list."""
        limit = self._git.megabytes * 2**20
        sizes = self._sizes({blob for commit in commits for blob in commit.values()})
        to_load: set[str] = set()
        fits = []
        for commit in commits:
            with_this = to_load | {blob for blob in commit.values() if blob not in self._content}
            fits.append(
                len(commit) <= MAX_ENTRIES
                and all(blob in sizes for blob in commit.values())
                and sum(sizes[blob] for blob in commit.values()) <= limit
                and sum(sizes[blob] for blob in with_this) <= limit
            )
            if fits[-1]:
                to_load = with_this
        self._load(to_load, sizes)
        return [
            {name: self._content[blob] for name, blob in commit.items()} if fit else None
            for commit, fit in zip(commits, fits, strict=True)
        ]

    def _sizes(self, blobs: set[str]) -> dict[str, int]:
        """A blob that the repository lacks is left out."""
        sizes = {}
        for line in self._ask("--batch-check", blobs).decode().splitlines():
            if " blob " in line:
                blob, _, size = line.split()
                sizes[blob] = int(size)
        return sizes

    def _load(self, blobs: set[str], sizes: dict[str, int]) -> None:
        data = self._ask("--batch", blobs)
        end = -1
        for blob in sorted(blobs):  # each object comes as a line about it, its content and a line end
            start = data.index(b"\n", end + 1) + 1
            end = start + sizes[blob]
            self._content[blob] = data[start:end]

    def _ask(self, option: str, blobs: Iterable[str]) -> bytes:
        lines = "".join(f"{blob}\n" for blob in sorted(blobs))
        return self._git("cat-file", option, stdin_text=lines) if lines else b""
