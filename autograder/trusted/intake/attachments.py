"""The files that a student handed in beside their code, such as a report. They are kept for the staff to open."""

import posixpath

from . import notebook
from .target import Target
from .tree import Tree, Unreadable

# These are for one student. Files that do not fit are only listed.
MAX_FILES = 20
MAX_MB = 25
_CODE = (".py", ".pyc")
# What every students' repository has beside the weeks.
_OF_THE_COURSE = ("README.md", "SCHEDULE.md", "CORRECTIONS.md", "primer.md", "requirements.txt", "pytest.ini")


def _is_supplied(path: str, target: Target) -> bool:
    parts = path.split("/")
    if parts[-1] in _OF_THE_COURSE or "coursekit" in parts or target.other_week_at(path):
        return True
    return any("/".join(parts[start:]) in target.supplied for start in range(len(parts)))


def attachments_in(tree: Tree, target: Target, *, has_answers: bool) -> dict[str, bytes | None]:
    """By path. None stands for a file that is too large to keep, or that cannot be read."""

    def is_wanted(path: str) -> bool:
        if notebook.ENDING.search(path) and has_answers:
            return not target.other_week_at(path)
        return (
            not path.endswith((*_CODE, "/"))
            and bool(posixpath.basename(path))
            and not _is_supplied(path, target)
        )

    attachments: dict[str, bytes | None] = {}
    room = MAX_MB * 2**20
    for path in sorted(filter(is_wanted, tree), key=lambda path: (path.count("/"), path))[:MAX_FILES]:
        attachments[path] = None
        if tree[path].size <= room:
            try:
                attachments[path] = tree[path].read()
            except (Unreadable, OSError):
                continue
            room -= tree[path].size
    return attachments
