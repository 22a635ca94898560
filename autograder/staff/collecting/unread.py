"""Name what a repository holds besides the files that are graded."""

from collections.abc import Iterator
from functools import partial

from autograder.trusted.intake.entry import Entry, open_entry
from autograder.trusted.intake.strays import left_out_note
from autograder.trusted.intake.submission import Submission
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import TreeFile
from autograder.trusted.results.notes import Note, NoteKind, note

from .branches import Branch
from .git import FetchedRepository

MAX_NAMED = 5
_MAX_PATH = 100  # characters


def submission_in(files: dict[str, bytes], target: Target) -> Submission:
    tree = {path: TreeFile(len(data), partial(bytes, data)) for path, data in files.items()}
    return open_entry(Entry("", tree.copy), target)


def _has_other_work(branch: Branch, head: dict[str, bytes], target: Target) -> bool:
    """Whether the branch holds work, and its new files would change what is graded."""
    assert branch.files is not None
    on_branch = submission_in(branch.files, target)
    if not on_branch.answers and (on_branch.status == "missing" or on_branch.untouched):
        return False
    merged = head | {path: branch.files[path] for path in branch.new}
    before, after = (submission_in(files, target) for files in (head, merged))
    return (before.files, before.answers) != (after.files, after.answers)


def _branch_notes(repository: FetchedRepository, target: Target) -> Iterator[Note]:
    for branch in repository.branches:
        if branch.files is None:
            yield note(NoteKind.UNREAD_BRANCH, branch=branch.name)
        elif _has_other_work(branch, repository.head.files, target):
            yield note(NoteKind.OTHER_BRANCH, branch=branch.name)


def unread_notes(repository: FetchedRepository, target: Target) -> list[Note]:
    notes = list(_branch_notes(repository, target))[:MAX_NAMED]
    notes += [note(NoteKind.SUBMODULE, path=path[:_MAX_PATH]) for path in repository.submodules[:MAX_NAMED]]
    if strays := [path for path in repository.head.left_out if path not in repository.submodules]:
        notes.append(left_out_note(strays))
    return notes
