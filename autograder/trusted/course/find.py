"""Find a course on disk, and its weeks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import InputError

from .documents import read_yaml
from .models import CourseManifest, Secrets, Week, WeekManifest, in_force

STUDENT_KIT = ".tokengrade"
_INHERITED = ("feedback", "public_weight", "time_limit", "memory_mb", "allowed_imports", "solution_markers")


@dataclass(frozen=True)
class Course:
    """An instructor's course, or a student's repository, which has no `private` folder."""

    root: Path
    public: Path
    private: Path | None
    manifest: CourseManifest

    def week_names(self) -> list[str]:
        return in_order(file.parent.name for file in self.public.glob("*/assignment.yaml"))

    def weeks(self) -> list[Week]:
        return [self._load(name) for name in self.week_names()]

    def packages(self) -> dict[str, str]:
        """Each week's package, or its own name if its manifest is broken."""
        packages = {}
        for name in self.week_names():
            try:
                packages[name] = self._load(name).package
            except InputError:
                packages[name] = name
        return packages

    def week(self, wanted: str) -> Week:
        """The week with this folder name, number or package."""
        names = self.week_names()
        wanted = Path(wanted).name or wanted
        matches = [name for name in names if name == wanted]
        if not matches and wanted.isdecimal():
            matches = [name for name in names if week_number(name) == int(wanted)]
        broken = []
        if not matches:
            for name in names:
                try:
                    if self._load(name).package == wanted:
                        matches.append(name)
                except InputError as error:
                    broken.append(str(error))
        if not matches and (short := re.fullmatch(r"(?i)(?:week|w)[ _-]?(\d{1,9})", wanted)):
            matches = [name for name in names if week_number(name) == int(short[1])]
        if len(matches) == 1:
            return self._load(matches[0])
        if matches:
            raise InputError(f"{wanted} could mean {' or '.join(matches)}. Give the folder's name.")
        if (self.public / wanted).is_dir() and wanted:
            broken.insert(0, f"{self.public / wanted} has no assignment.yaml.")
        known = ", ".join(names) or "none yet"
        raise InputError("\n".join([f"There is no week {wanted!r}. The weeks are: {known}.", *broken]))

    def _load(self, name: str) -> Week:
        manifest = read_yaml(self.public / name / "assignment.yaml", WeekManifest)
        settings = {
            key: getattr(manifest if key in manifest.model_fields_set else self.manifest, key)
            for key in _INHERITED
        }
        secrets = self.private / "grading.yaml" if self.private else None
        return Week(
            name=name,
            title=manifest.title,
            package=manifest.package,
            exercises=in_force(manifest.exercises),
            listed=manifest.exercises,
            needs=manifest.needs,
            files=manifest.files,
            max_examples=self.manifest.max_examples,
            python=tuple(map(int, self.manifest.python.split("."))) if self.manifest.python else None,
            seed=read_yaml(secrets, Secrets).seed if secrets and secrets.exists() else 1,
            public=self.public / name,
            private=self.private / name if self.private else None,
            **settings,
        )


def week_number(name: str) -> int | None:
    digits = re.search(r"\d+", name)
    return int(digits[0]) if digits else None


def in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (week_number(name) or 0, name))


def bundled_root() -> Path:
    """Where the course that comes with Tokengrade is: inside the wheel, or beside the package in a checkout."""
    package = Path(__file__).resolve().parents[2]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def _open(root: Path) -> Course | None:
    manifest = root / "assignments" / "course.yaml"
    if manifest.is_file():
        return Course(root, manifest.parent, root / "solutions", read_yaml(manifest, CourseManifest))
    manifest = root / STUDENT_KIT / "course.yaml"
    if manifest.is_file():
        return Course(root, root, None, read_yaml(manifest, CourseManifest))
    return None


def find_course(
    given: Path | None = None, *, for_student: bool = False, or_installed: bool = False
) -> Course:
    """The course at `given`, or else in the current folder or above."""
    here = Path.cwd().resolve()
    places = [given.resolve()] if given else [here, *here.parents]
    if or_installed and not given:
        places.append(bundled_root())
    course = next(filter(None, map(_open, places)), None)
    if course is None and for_student:
        where = given or "This folder"
        raise InputError(
            f"{where} is not in a course repository. Go to the folder that you cloned, and try again."
        )
    if course is None and given:
        raise InputError(f"{given} is not a course: it has no assignments/course.yaml.")
    if course is None:
        below = sorted(file.parts[-3] for file in here.glob("*/assignments/course.yaml"))
        advice = f"{' or '.join(below)}." if below else "DIR. `autograder init DIR` makes a new one."
        raise InputError(
            f"There is no course in {here} or above it. Go to your course, or name it with --course {advice}"
        )
    if course.private is None and not for_student:
        raise InputError(
            f"{course.root} is a students' repository. Name the instructor's course with --course."
        )
    return course
