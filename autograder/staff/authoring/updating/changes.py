"""What an update does to one file."""

import difflib
from dataclasses import dataclass, replace
from typing import Literal

from autograder.files import decode
from autograder.staff.authoring.texts import rewritten
from autograder.staff.authoring.upstream import Files
from autograder.staff.authoring.verify.layout import CONFLICT

from .holding_back import week_of
from .merging import merged

Action = Literal["added", "changed", "merged", "removed", "conflict", "kept"]


@dataclass(frozen=True)
class FileChange:
    path: str
    action: Action  # "kept": one side removed the file and the other changed it, or it is not text
    old: bytes | None
    new: bytes | None

    @property
    def week(self) -> str:
        return week_of(self.path)

    def diff(self) -> str:
        old, new = (
            decode(data or b"", errors="replace").splitlines(keepends=True) for data in (self.old, self.new)
        )
        return "".join(difflib.unified_diff(old, new, self.path, self.path))


def change_of(path: str, yours: bytes | None, base: bytes | None, new: bytes | None) -> FileChange | None:
    """What becomes of one file. A version is None if it does not have the file."""
    with_plain_ends = yours.replace(b"\r\n", b"\n") if yours else yours
    if new in (base, yours, with_plain_ends):
        return None
    if base in (yours, with_plain_ends) or path.endswith("/fingerprints.json"):  # that file is only a cache
        if new is None:
            return FileChange(path, "removed", yours, None)
        return FileChange(path, "added" if yours is None else "changed", yours, new)
    if yours is None or new is None or b"\0" in new:
        return FileChange(path, "kept", yours, yours)
    # If `yours` is not UTF-8, `with_your_line_ends` stops the update.
    text = merged(decode(yours, "replace"), decode(base or b""), decode(new), is_yaml=path.endswith(".yaml"))
    if text.encode() == with_plain_ends:
        return None
    return FileChange(path, "conflict" if CONFLICT in text else "merged", yours, text.encode())


def with_your_line_ends(change: FileChange, yours: Files, base: Files) -> FileChange:
    """The change with the line ends that the lecturer's file has."""
    path = change.path
    if change.new is None or change.action in ("added", "kept") or yours[path] == base.get(path):
        return change
    return replace(change, new=rewritten(path, yours[path], decode(change.new)))


def after_changes(files: Files, changes: list[FileChange], new: Files) -> Files:
    """The files after these changes. Conflict marks are no code, so the installed version stands for them."""
    after = files | {
        change.path: new[change.path] if change.action == "conflict" else change.new for change in changes
    }
    return {path: data for path, data in after.items() if data is not None}
