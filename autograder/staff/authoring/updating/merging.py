"""Merge two versions of a text that have a common base. git does the work."""

import re
import subprocess
import tempfile
from pathlib import Path

from autograder.errors import GraderError, InputError
from autograder.files import write_files
from autograder.staff.authoring.upstream import course_tree
from autograder.staff.authoring.verify.layout import CONFLICT
from autograder.writing import listing

_HUNK = re.compile(rf"(?ms)^{CONFLICT}\n(.*?)^\|{{7}} before\n(.*?)^={{7}}\n(.*?)^>{{7}} new\n")
_MOST_CONFLICTS = 127  # the exit status of `git merge-file` is the number of conflicts, up to this
_KEY = re.compile(r" *[\w-]+: ")


def merged(yours: str, base: str, new: str, *, is_yaml: bool) -> str:
    """The merged text. It holds `CONFLICT` where both sides changed the same lines."""
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as folder:
        files = {"yours": yours, "before": base, "new": new}
        write_files(
            {name: (text.removesuffix("\n") + "\n").encode() for name, text in files.items()}, Path(folder)
        )
        try:
            done = subprocess.run(
                ["git", "merge-file", "--stdout", "--diff3", *files], cwd=folder, capture_output=True
            )
        except FileNotFoundError:
            raise InputError("`update` needs git, which is not installed here.") from None
    if not 0 <= done.returncode <= _MOST_CONFLICTS:
        raise GraderError(f"git merge-file failed: {done.stderr.decode(errors='replace').strip()}")
    return _HUNK.sub(_by_key, done.stdout.decode()) if is_yaml else done.stdout.decode()


def refuse_conflicts(course: Path) -> None:
    marked = re.compile(rb"(?m)^%s" % CONFLICT.encode())
    if paths := [path for path, data in course_tree(course).items() if marked.search(data)]:
        raise InputError(
            f"The course still has a conflict that `update` has marked:{listing(paths)}\n"
            f"In each file, keep the lines that you want between {CONFLICT} and >>>>>>> new, and delete the marks."
        )


def _by_key(hunk: re.Match[str]) -> str:
    """git sees a conflict in changes to neighbouring lines. In YAML there is none if they are of different keys."""
    sides = [side.splitlines(keepends=True) for side in hunk.groups()]
    yours, base, new = sides
    if not base and all(re.match(r" *- id: ", side[0]) for side in (yours, new)) and yours[0] != new[0]:
        return "".join(new + yours)  # each side has added another item to a list
    keyed = [{match[0]: line for line in side if (match := _KEY.match(line))} for side in sides]
    margins = {len(key) - len(key.lstrip()) for side in keyed for key in side}
    if list(map(len, keyed)) != list(map(len, sides)) or len(margins) > 1:
        return hunk[0]
    lines = []
    for key in keyed[0] | keyed[2]:
        your_line, base_line, new_line = (side.get(key, "") for side in keyed)
        if len({your_line, base_line, new_line}) == 3:
            return hunk[0]
        lines.append(new_line if your_line == base_line else your_line)
    return "".join(lines)
