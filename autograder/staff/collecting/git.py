"""Read the files of a repository's default branch, without running anything that the repository says.

The branch is fetched into an empty bare repository, and its files are read as objects. Nothing is checked out, so no
hook, filter, attribute, link or submodule has any effect.
"""

import os
import random
import tempfile
import threading
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from autograder.trusted.intake.tree import MAX_ENTRIES, MAX_MB, Unreadable, printable

from .branches import Branch, branch_name, read_branches
from .causes import Temporary, without_password
from .contents import Blobs, Wanted, choose, list_commit, submodules
from .history import CommitHistory
from .process import Git, Stopped

__all__ = ["Commit", "FetchedRepository", "Stopped", "fetch", "without_password"]

MAX_SECONDS = 120  # for each of these: an attempt to fetch, a fetch of the tip alone, and reading what came
PAUSES = (2.0, 6.0, 18.0)  # seconds before each further attempt, on average
# git refuses a folder that another user owns, because its settings can name commands. upload-pack runs none of them,
# unless it fetches missing objects, and here it may use no protocol for that.
_LOCAL_UPLOAD_PACK = "--upload-pack=GIT_ALLOW_PROTOCOL=none git -c 'safe.directory=*' upload-pack"
_SHA256_DIGITS = 64
_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--update-shallow")


class Commit(NamedTuple):
    id: str
    date: datetime | None  # the committer's date of the commit that gave the wanted files this form
    files: dict[str, bytes]
    left_out: list[str]  # links, submodules, and files whose paths cannot be stored


class FetchedRepository(NamedTuple):
    head: Commit
    earlier: list[Commit]  # oldest first
    history: frozenset[str]  # the ids of the branch's commits that were fetched
    submodules: tuple[str, ...] = ()  # those of the head's `left_out`
    branches: tuple[Branch, ...] = ()


def fetch(
    address: str,
    wanted: Wanted,
    *,
    known: str = "",
    since: datetime | None = None,
    stop: threading.Event | None = None,
) -> FetchedRepository | None:
    """The default branch, or None for an empty repository. `wanted` chooses among the paths of a commit's files.

    With `since`, `earlier` has the states that may have been the tip after the commit `known` and before the head:
    those that are dated after `since`, and the last ones up to then. If the history is too large or cannot be read,
    only the head is given, with no date. Setting `stop` ends the fetch at once, with `Stopped`.
    """
    if address.startswith("-") or "::" in address.partition("[")[0] or not address.isprintable():
        raise Unreadable(f"{without_password(address)!r} is not the address of a repository")
    stop = stop or threading.Event()

    def attempt() -> FetchedRepository | None:
        with tempfile.TemporaryDirectory(prefix="tokengrade-") as folder:
            git = Git(Path(folder), MAX_MB, MAX_SECONDS, stop)
            if not (tips := _download(git, address)):
                return None
            repository = _read(git, wanted, known, since)
            unmerged = {
                ref: tip for ref, tip in tips.items() if tip not in repository.history and ref != "HEAD"
            }
            return repository._replace(branches=_branches(git, address, unmerged, repository.head.id, wanted))

    for pause in PAUSES:
        try:
            return attempt()
        except Temporary:
            stop.wait(pause * random.uniform(0.5, 1.5))
    return attempt()


def _remote(address: str) -> list[str]:
    is_local = address.startswith(("/", "file://"))
    return [_LOCAL_UPLOAD_PACK, "--", address] if is_local else ["--", address]


def _branches(git: Git, address: str, tips: dict[str, str], head: str, wanted: Wanted) -> tuple[Branch, ...]:
    """A branch that is too large or damaged does not cost the default branch its grade."""
    if not tips:
        return ()
    git.restart_clock()
    try:
        git(*_FETCH, *_remote(address), "refs/heads/*:refs/remotes/origin/*")
        return tuple(read_branches(git, tips, head, wanted))
    except Stopped:
        raise
    except Unreadable:
        return tuple(Branch(branch_name(ref), None) for ref in tips)


def _download(git: Git, address: str) -> dict[str, str]:
    """Fetch the default branch. Gives the commit of each branch, or nothing if the repository is empty."""
    remote = _remote(address)
    ids = {}
    for line in git("ls-remote", *remote, "HEAD", "refs/heads/*").splitlines():
        commit, _, name = line.partition(b"\t")
        ids[os.fsdecode(name)] = commit
    branch = _default_branch(list(ids))
    if not branch:
        return {}
    hash_name = "sha256" if len(ids[branch]) == _SHA256_DIGITS else "sha1"
    git.start_empty(hash_name)
    try:
        git(*_FETCH, *remote, branch)
    except (Temporary, Stopped):
        raise
    except Unreadable as error:  # the history may be too large, too slow or damaged where the tip is not
        git.restart_clock()
        git.start_empty(hash_name)
        try:
            git(*_FETCH, "--depth=1", *remote, branch)
        except (Temporary, Stopped):
            raise
        except Unreadable:
            raise error from None
    return {ref: commit.decode() for ref, commit in ids.items()}


def _default_branch(names: list[str]) -> str | None:
    if "HEAD" in names:
        return "HEAD"
    # The repository is empty, or its default branch was never pushed.
    branches = [name for name in names if name.startswith("refs/heads/")]
    if len(branches) > 1:
        listed = ", ".join(printable(branch.removeprefix("refs/heads/")) for branch in branches[:5])
        raise Unreadable(f"the repository has no default branch, and several others: {listed}")
    return branches[0] if branches else None


def _read(git: Git, wanted: Wanted, known: str, since: datetime | None) -> FetchedRepository:
    git.restart_clock()
    commit = git("rev-parse", "--verify", "FETCH_HEAD^{commit}").decode().strip()
    listing = list_commit(git, commit)
    blobs = Blobs(git)
    choice = choose(listing, wanted)
    [files] = blobs.read([choice.objects(listing)])
    if files is None:
        raise Unreadable(f"the repository is larger than the limit of {MAX_MB} MB or {MAX_ENTRIES:,} files")
    head = Commit(commit, None, files, choice.left_out)
    nested = tuple(sorted(submodules(git, commit).intersection(head.left_out))) if head.left_out else ()
    try:
        history = CommitHistory(git, commit, wanted)
        ids = history.earlier(known, since) if since and commit != known else []
        earlier = _read_earlier(ids, history, blobs, wanted)
    except Stopped:
        raise
    except Unreadable:
        return FetchedRepository(head, [], frozenset([commit]), nested)
    return FetchedRepository(head._replace(date=history.date(commit)), earlier, history.ids(), nested)


def _read_earlier(ids: list[str], history: CommitHistory, blobs: Blobs, wanted: Wanted) -> list[Commit]:
    objects, left_out = [], []
    for commit in ids:
        listing = history.listing(commit)
        choice = choose(listing, wanted)
        objects.append(choice.objects(listing))
        left_out.append(choice.left_out)
    return [
        Commit(commit, history.date(commit), files, names)
        for commit, files, names in zip(ids, blobs.read(objects), left_out, strict=True)
        if files is not None
    ]
