"""The installed course, and the copy of it that a course was made from or last updated to."""

import io
import json
import zipfile
from pathlib import Path

from autograder.errors import InputError, refuse_newer
from autograder.files import read_tree, zipped
from autograder.trusted.course import bundled_root
from autograder.writing import OWN_FOLDER

Files = dict[str, bytes]
BASE = f"{OWN_FOLDER}/base.zip"
_FORMAT = 1
_FORMAT_FILE = "format.json"
PARTS = ("assignments", "solutions", "student_template", "site")


def course_tree(root: Path) -> Files:
    trees = (read_tree(root / part, root, dotted=part == "student_template") for part in PARTS)
    return {path: data for tree in trees for path, data in tree.items() if path != "solutions/grading.yaml"}


def installed() -> Files:
    return course_tree(bundled_root())


def packed(files: Files) -> bytes:
    return zipped({_FORMAT_FILE: json.dumps({"format": _FORMAT}), **files})


def base_of(course: Path) -> Files:
    """`init` of version 0.1 kept no copy, so the package holds that version's course."""
    path = course / BASE if (course / BASE).exists() else bundled_root() / "releases/course-0.1.zip"
    try:
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        refuse_newer(path, json.loads(files.pop(_FORMAT_FILE))["format"], _FORMAT)
    except (zipfile.BadZipFile, ValueError, LookupError):
        raise InputError(f"{path} is damaged. Restore it from git or from a backup.") from None
    return files
