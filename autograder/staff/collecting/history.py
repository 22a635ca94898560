"""Find out when the wanted files changed in a branch's history.

All parents of a merge count. After a `git pull`, it is the second parent that was the tip on the server.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256

from autograder.trusted.intake.tree import Unreadable

from .contents import Listing, Wanted, choose, file_id
from .process import Git

MAX_EARLIER = 30


@dataclass
class _Node:
    parents: list[str]
    committed: datetime | None
    date: datetime | None = None  # of the commit that gave the wanted files this state
    changed: Listing = field(default_factory=dict)  # since the first parent
    deleted: list[bytes] = field(default_factory=list)
    state: bytes | None = None  # a digest of the wanted files, or None if `wanted` refuses them

    def apply(self, listing: Listing) -> None:
        for path in self.deleted:
            listing.pop(path, None)
        listing.update(self.changed)


class CommitHistory:
    def __init__(self, git: Git, head: str, wanted: Wanted) -> None:
        self._head = head
        self._nodes = _read_commits(git, head)  # parents come before their children
        self._find_states(git, wanted)
        for node in self._nodes.values():
            dates = [self.date(parent) for parent in node.parents if self._nodes[parent].state == node.state]
            dates = dates or [node.committed]
            node.date = None if None in dates else min(filter(None, dates))

    def ids(self) -> frozenset[str]:
        return frozenset(self._nodes)

    def date(self, commit: str) -> datetime | None:
        return self._nodes[commit].date

    def listing(self, commit: str) -> Listing:
        ancestry = [self._nodes[commit]]
        while ancestry[-1].parents:
            ancestry.append(self._nodes[ancestry[-1].parents[0]])
        listing: Listing = {}
        for node in reversed(ancestry):
            node.apply(listing)
        return listing

    def earlier(self, known: str, since: datetime) -> list[str]:
        """The changes that are dated after `since`, and the last ones up to then.

        A commit may have been pushed long after it was made, so the one before it may have been the tip at `since`.
        """
        changes = self._changes_after(known)
        old = {commit for commit in changes if (date := self.date(commit)) and date <= since}
        passed_over = self._with_the_heads_state()
        candidates = [commit for commit in changes if commit not in passed_over]
        candidates.sort(key=lambda commit: self.date(commit) or datetime.max.replace(tzinfo=UTC))
        last_old = [commit for commit in candidates if commit in old][-(MAX_EARLIER // 3) :]
        return [*last_old, *(commit for commit in candidates if commit not in old)][:MAX_EARLIER]

    def _changes_after(self, known: str) -> list[str]:
        """A push only adds to the tip, so a commit that does not come from `known` was no tip after it."""
        tips = {known} if known in self._nodes else set(self._nodes)
        changes = []
        for commit, node in self._nodes.items():
            before = [self._nodes[parent].state for parent in node.parents if parent in tips]
            if before:
                tips.add(commit)
            if commit in tips and commit != known and node.state and node.state not in before:
                changes.append(commit)
        return changes

    def _with_the_heads_state(self) -> set[str]:
        """The head, and the commits from which it has its wanted files with no change in between."""
        commits = {self._head}
        for commit, node in reversed(self._nodes.items()):
            if commit in commits:
                commits.update(parent for parent in node.parents if self._nodes[parent].state == node.state)
        return commits

    def _find_states(self, git: Git, wanted: Wanted) -> None:
        listing: Listing = {}
        previous = ""
        choice = None
        for commit, node in self._nodes.items():
            git.check_time()
            if node.parents[:1] == [previous]:
                only_edits = all(blob and listing.get(path) for path, blob in node.changed.items())
                if node.deleted or not only_edits:
                    choice = (
                        None  # the same paths are wanted for as long as only the content of files changes
                    )
                node.apply(listing)
            else:
                listing = self.listing(commit)
                choice = None
            previous = commit
            try:
                choice = choice or choose(listing, wanted)
            except Unreadable:
                continue
            node.state = sha256(repr(sorted(choice.objects(listing).items())).encode()).digest()


def _read_commits(git: Git, head: str) -> dict[str, _Node]:
    nodes = {}
    lines = git("rev-list", "--timestamp", "--parents", "--topo-order", "--reverse", head, "--")
    for line in lines.decode().splitlines():
        seconds, commit, *parents = line.split()
        nodes[commit] = _Node(parents, _date(int(seconds)))
    for commit in nodes.keys() & git.cut_off():  # its files may be older than it is
        nodes[commit].committed = None
    pairs = "".join(" ".join([commit, *node.parents[:1]]) + "\n" for commit, node in nodes.items())
    differences = git("diff-tree", "--stdin", "-r", "-z", "--root", "--no-renames", stdin_text=pairs)
    fields = iter(differences.split(b"\0")[:-1])
    for text in fields:  # a commit's id, and then ":mode mode id id status" and a path for each change
        if not text.startswith(b":"):
            node = nodes[text.decode()]
        elif text.endswith(b" D"):
            node.deleted.append(next(fields))
        else:
            _, mode, _, object_id, _ = text.split()
            node.changed[next(fields)] = file_id(mode, object_id)
    return nodes


def _date(seconds: int) -> datetime | None:
    """git gives 0 for a date that it cannot read."""
    try:
        return datetime.fromtimestamp(seconds, UTC) if seconds else None
    except (OverflowError, OSError, ValueError):
        return None
