"""Find the branches that have files which the default branch has never had. They are named, and never graded."""

from typing import NamedTuple

from autograder.trusted.intake.tree import Unreadable, printable

from .contents import Blobs, Wanted, choose, list_commit
from .process import Git

MAX_BRANCHES = 50
_MAX_NAME = 100  # characters


class Branch(NamedTuple):
    name: str
    files: dict[str, bytes] | None  # None if they could not be read
    new: frozenset[str] = frozenset()  # the files whose content the default branch has never had


def branch_name(ref: str) -> str:
    return printable(ref.removeprefix("refs/heads/"))[:_MAX_NAME]


def read_branches(git: Git, tips: dict[str, str], head: str, wanted: Wanted) -> list[Branch]:
    """`tips` has the commit of each fetched branch. After a squash or a rebase, a merged branch has nothing new."""
    merged = set(git("rev-list", "--objects", "--no-object-names", head, "--").decode().split())
    branches, commits = [], []
    for ref, commit in list(tips.items())[:MAX_BRANCHES]:
        listing = list_commit(git, commit)
        try:
            objects = choose(listing, wanted).objects(listing)
        except Unreadable:  # it is the course itself, and not a student's work
            continue
        if new := frozenset(path for path, blob in objects.items() if blob not in merged):
            branches.append(Branch(branch_name(ref), None, new))
            commits.append(objects)
    read = [
        branch._replace(files=files) for branch, files in zip(branches, Blobs(git).read(commits), strict=True)
    ]
    return read + [Branch(branch_name(ref), None) for ref in list(tips)[MAX_BRANCHES:]]
