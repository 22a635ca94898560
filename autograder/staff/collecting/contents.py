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


class ChosenFiles(NamedTuple):
    paths: dict[str, bytes]  # git's path for each path under which a file is stored
    left_out: list[str]

    def objects(self, listing: Listing) -> dict[str, str]:
        return {name: blob for name, path in self.paths.items() if (blob := listing[path])}


def file_id(mode: bytes, object_id: bytes) -> str | None:
    return object_id.decode() if mode.startswith(b"100") else None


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
    paths = (line.partition(b"\t")[2] for line in lines if line.startswith(b"160000"))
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
    choice, folders = ChosenFiles({}, []), set[str]()
    # Two paths can have one spelling, such as a/b and a\b. The one that needs no change comes first.
    for path in sorted(paths, key=lambda path: names[path].encode() != path):
        name, storable = _name(path)
        parents = list(accumulate(name.split("/")[:-1], "{}/{}".format)) if storable else []
        taken = name in folders or any(each in choice.paths for each in (name, *parents))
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
        """None for a commit that is too large, alone or with what those before it in the list add."""
        limit = self._git.megabytes * 2**20
        lines = self._ask("--batch-check", {blob for commit in commits for blob in commit.values()})
        sizes = {
            line.split()[0]: int(line.split()[2]) for line in lines.decode().splitlines() if " blob " in line
        }
        new, fits = set[str](), []
        for commit in commits:
            with_this = new | {blob for blob in commit.values() if blob not in self._content}
            fits.append(
                len(commit) <= MAX_ENTRIES
                and all(blob in sizes for blob in commit.values())
                and sum(sizes[blob] for blob in commit.values()) <= limit
                and sum(sizes[blob] for blob in with_this) <= limit
            )
            if fits[-1]:
                new = with_this
        data, end = self._ask("--batch", new), -1
        for blob in sorted(new):  # each object comes as a line about it, its content and a line end
            start = data.index(b"\n", end + 1) + 1
            end = start + sizes[blob]
            self._content[blob] = data[start:end]
        return [
            {name: self._content[blob] for name, blob in commit.items()} if fit else None
            for commit, fit in zip(commits, fits, strict=True)
        ]

    def _ask(self, option: str, blobs: Iterable[str]) -> bytes:
        given = "".join(f"{blob}\n" for blob in sorted(blobs))
        return self._git("cat-file", option, given=given) if given else b""
