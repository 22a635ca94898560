"""Choose the weeks, build their site, check it for secrets, and write it."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import InputError, LeakError
from autograder.files import read_tree
from autograder.staff.authoring.generated import stale_files
from autograder.staff.authoring.release.content import course_files
from autograder.staff.authoring.release.kit import framework
from autograder.staff.authoring.release.leaks import find_leaks
from autograder.trusted.course import Course, Week
from autograder.trusted.course.find import STUDENT_KIT, in_order
from autograder.writing import Writer, listing

from . import hook
from .downloads import downloads, is_download
from .generator import generate
from .pages import make_pages
from .week_links import HANDOUT
from .work_pages import work_pages


@dataclass(frozen=True)
class Site:
    folder: Path
    weeks: list[str]
    unpublished: list[str]
    written: list[str]
    removed: list[str]
    warnings: list[str]


def _check_folder(course: Course, folder: Path) -> None:
    parts = (course.public, course.private, course.root / "student_template", course.root / hook.FOLDER)
    if folder.is_file():
        reason = "is a file"
    elif course.root.is_relative_to(folder) or (folder / "assignments/course.yaml").exists():
        reason = "holds a course with its solutions"
    elif any(folder.is_relative_to(part) for part in parts if part):
        reason = "is part of the course"
    elif (folder / STUDENT_KIT / "course.yaml").exists():
        reason = "is a students' repository"
    else:
        return
    raise InputError(f"{folder} {reason}. Give the site a folder of its own.")


def _published(writer: Writer) -> list[str]:
    parts = (path.partition("/") for path in writer.recorded())
    return in_order(folder for folder, _, rest in parts if rest == f"{HANDOUT}.html")


def _chosen(course: Course, names: list[str] | None, published: list[str]) -> list[Week]:
    if not (weeks := course.weeks()):
        raise InputError("The course has no week yet. `autograder new NAME` adds one.")
    if names is None:
        names = published or [weeks[0].name]
    if not (chosen := [week for week in weeks if week.name in names]):
        raise InputError(
            f"The course has none of these weeks: {', '.join(names) or 'none'}. Name the last week with --through."
        )
    return chosen


def _earlier_downloads(writer: Writer, present: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        path: data for path, data in present.items() if is_download(path) and writer.last_wrote(path, data)
    }


def _refuse_leaks(course: Course, files: Mapping[str, bytes]) -> None:
    """A page is also searched as a reader sees it, since highlighting puts tags between the words of code."""
    seen = {
        f"{path} (its text)": html.unescape(re.sub(r"<[^>]*>", "", data.decode(errors="replace"))).encode()
        for path, data in files.items()
        if path.endswith(".html")
    }
    if leaks := list(find_leaks(course, {**files, **seen}, set(framework().values()))):
        raise LeakError(f"The site was not written, because secrets would leak:{listing(leaks)}")


def publish(course: Course, folder: Path, names: list[str] | None) -> Site:
    """With no `names`, a site keeps the weeks that it has, and a new one gets only the first week."""
    _check_folder(course, folder.resolve())
    with Writer(folder, "site") as writer:
        published = _published(writer)
        weeks = _chosen(course, names, published)
        if stale := [f"{week.name}: {problem}" for week in weeks for problem in stale_files(week)]:
            raise InputError(f"The site was not written:{listing(stale)}")
        present = read_tree(folder)
        runtime = downloads({name for week in weeks for name in week.allowed_imports}, present)
        student_files = course_files(course, weeks)
        added = hook.added_files(course, weeks)
        pages = make_pages(course, weeks, student_files, added)
        trusted = [path for path in added if path in pages.names]
        site, warnings = generate(course.manifest.title, pages, student_files | added, trusted)
        site |= {path: data for path, data in added.items() if path not in trusted}
        work, obstacles = work_pages(course, weeks, student_files, site, runtime)
        site |= work
        # Only these are not searched for secrets. Their checksums show that they hold nothing of the course.
        pinned = runtime.files
        if runtime.missing:  # an earlier download may be the only copy
            pinned = _earlier_downloads(writer, present) | pinned
        wanted = dict.fromkeys(writer.recorded()) | pinned | site
        others = {str(folder / path): data for path, data in present.items() if path not in wanted}
        sources = {path: pages.texts[name].encode() for path, name in pages.names.items()}
        _refuse_leaks(course, sources | site | others)
        changed = writer.write(wanted)
    warnings += [*runtime.warnings(), *obstacles]
    chosen = [week.name for week in weeks]
    return Site(
        folder,
        chosen,
        unpublished=[name for name in course.week_names() if name not in chosen],
        written=[path for path in changed if wanted[path] is not None],
        removed=[path for path in changed if wanted[path] is None],
        warnings=warnings + [f"Took {name} off the site." for name in published if name not in chosen],
    )
