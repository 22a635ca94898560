"""Find this term's students' repositories, which show the weeks that are released."""

from datetime import UTC, datetime
from pathlib import Path

from autograder.files import nearby
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Release
from autograder.trusted.course import Course
from autograder.trusted.course.find import STUDENT_KIT


def find_repositories(course: Course, record: TermRecord | None) -> list[Path]:
    """This term's students' repositories. Earlier versions kept no record, so those nearby count too."""
    marker = f"{STUDENT_KIT}/release.json"
    repositories = set(nearby([course.root, course.root.parent, Path.cwd()], marker))
    if record and record.began:
        repositories = {
            folder
            for folder in repositories
            if datetime.fromtimestamp((folder / marker).stat().st_mtime, UTC) >= record.began
        }
    recorded = [release.path for release in record.facts(Release)] if record else []
    return sorted(repositories.union(filter(Path.is_dir, recorded)))


def weeks_in(repositories: list[Path], course: Course) -> set[str]:
    """The names of the course's weeks that any of these repositories has."""
    return {
        name
        for name in course.week_names()
        if any((folder / name / "assignment.yaml").is_file() for folder in repositories)
    }
