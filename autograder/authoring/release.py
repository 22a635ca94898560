"""Write or update the students' repository."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from ..course import Course, Week, bundled_root
from ..course.find import STUDENT_KIT
from ..errors import InputError, LeakError, refuse_newer
from ..files import read_package, read_tree, write_atomically
from ..grading.materials import shared_paths
from ..intake.target import Target
from . import kit, stubs
from .cells import notebook_text
from .labs import stale_lab
from .leaks import find_leaks
from .week_notebook import week_cells

FORMAT = 1
LEDGER = f"{STUDENT_KIT}/release.json"


@dataclass
class Changes:
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def _template(course: Course) -> dict[str, bytes]:
    own = course.root / "student_template"
    files = read_tree(own if own.is_dir() else bundled_root() / "student_template", dotted=True)
    title = course.manifest.title.encode()
    return {
        path: data.replace(b"{{ title }}", title) if path.endswith(".md") else data
        for path, data in files.items()
    }


def course_files(course: Course, weeks: list[Week]) -> dict[str, bytes]:
    """What students get of the course itself."""
    files = _template(course)
    for path in shared_paths(course.public):
        files |= read_package(path)
    for week in weeks:
        if stale := stubs.stale(week):
            raise InputError(
                f"The stubs of {week.name} are out of date ({', '.join(stale)}). Run `autograder verify --fix`."
            )
        if stale_lab(week):
            raise InputError(f"The lab of {week.name} is out of date. Run `autograder verify --fix`.")
        files |= read_tree(week.public, course.public)
        files.pop(f"{week.name}/lab.py", None)
    settings = course.manifest.model_dump(mode="json")
    files[f"{STUDENT_KIT}/course.yaml"] = yaml.safe_dump(
        settings, allow_unicode=True, sort_keys=False
    ).encode()
    return files


def repository_files(course: Course, weeks: list[Week]) -> tuple[dict[str, bytes], list[str]]:
    """A working repository of these weeks, proved free of secrets, and warnings."""
    files = course_files(course, weeks)
    briefings, warnings = kit.briefings(weeks)
    files |= briefings  # which hold the mistakes' hints, and so are checked too
    if leaks := list(dict.fromkeys(find_leaks(course.weeks(), files))):
        listed = "".join(f"\n- {leak}" for leak in leaks[:10])
        raise LeakError(f"Nothing was released, because secrets would leak:{listed}")
    return files | kit.tools(weeks), warnings


def _read_ledger(folder: Path) -> dict[str, str]:
    """The digest of each file as it was last released."""
    if not (file := folder / LEDGER).exists():
        return {}
    try:
        data = json.loads(file.read_bytes())
        refuse_newer(file, data["format"], FORMAT)
        return {
            path: str(digest) for path, digest in data["files"].items() if ".." not in path and path[0] != "/"
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{file} is damaged. Restore it from git.") from None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]  # git may have changed the line ends


def _is_students_own(path: str, weeks: list[Week]) -> bool:
    """Whether students edit this file, so that changing it could conflict with their work."""
    folder, _, rest = path.partition("/")
    return path in (f"notebooks/{week.name}.ipynb" for week in weeks) or any(
        folder == week.name
        and (rest.endswith(".ipynb") or rest.partition("/")[0] in (week.package, f"{week.package}.py"))
        for week in weeks
    )


def release(
    course: Course, folder: Path, through: str | None = None, *, update_stubs: bool = False
) -> Changes:
    folder = folder.resolve()
    if folder == course.root or any(
        folder.is_relative_to(part) for part in (course.public, course.private) if part
    ):
        raise InputError(f"{folder} is part of the course. Release to a folder of its own.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Release to a folder.")
    if (folder / "solutions").is_dir() and (folder / "assignments").is_dir():
        raise InputError(f"{folder} holds a course with its solutions. Release to a folder of its own.")
    ledger, everything = _read_ledger(folder), course.weeks()
    last = everything.index(course.week(through)) if through else len(everything)
    # A week that students have is never taken back.
    weeks = [
        week
        for index, week in enumerate(everything)
        if index <= last or f"{week.name}/assignment.yaml" in ledger
    ]
    if not weeks:
        raise InputError("The course has no week yet. `autograder new NAME` adds one.")
    files, warnings = repository_files(course, weeks)
    cells = {week.name: week_cells(week, Target.of(week).stub, files) for week in weeks}
    files |= {f"notebooks/{name}.ipynb": notebook_text(own).encode() for name, own in cells.items()}
    begun = [week for week in weeks if f"{week.name}/assignment.yaml" in ledger]
    changes = Changes(warnings=warnings)
    for path in sorted({*files, *ledger}):
        file, new = folder / path, files.get(path)
        present = _digest(file.read_bytes()) if file.is_file() else None
        wanted = None if new is None else _digest(new)
        if present == wanted:
            if wanted and path in ledger:
                ledger[path] = wanted
            else:
                ledger.pop(path, None)
        elif present is not None and present != ledger.get(path):
            if wanted != ledger.get(path):
                changes.warnings.append(f"Kept your own {path}. Delete it to get the course's.")
        elif present is not None and _is_students_own(path, begun) and not update_stubs:
            changes.warnings.append(
                f"Kept {path} as it was released, because students may have edited it. "
                "--update-stubs changes it, and they may then have a conflict to merge."
            )
        elif new is None:
            file.unlink()
            del ledger[path]
            changes.removed.append(path)
        else:
            write_atomically(file, new)
            ledger[path] = _digest(new)
            changes.written.append(path)
            if present is not None and _is_students_own(path, begun):
                changes.warnings.append(f"Changed {path}, which students may have edited. Tell them.")
    write_atomically(
        folder / LEDGER,
        json.dumps({"format": FORMAT, "files": dict(sorted(ledger.items()))}, indent=1) + "\n",
    )
    return changes
