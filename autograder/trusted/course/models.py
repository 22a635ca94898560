"""What `course.yaml`, `assignment.yaml` and `mistakes.yaml` hold."""

import keyword
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from .documents import Document

FORMAT = 1
SPEED = "speed"  # the exercise that a right but slow solution may lose
SOLUTION_MARKERS = ("### BEGIN SOLUTION", "### END SOLUTION")
Feedback = Literal["full", "rule", "score"]


def _known_format(number: int) -> int:
    if number > FORMAT:
        raise ValueError(f"{number} needs a newer Tokengrade; this one reads up to format {FORMAT}")
    return number


def _import_name(distribution: str) -> str:
    """Advice for someone who has written the name for pip."""
    from importlib.metadata import packages_distributions

    modules = [module for module, owners in packages_distributions().items() if distribution in owners]
    names = " or ".join(sorted(module for module in modules if module.isidentifier()))
    return f". Write the name that code imports: {names}" if names else ""


def _importable(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"{name!r} is not a top-level name that Python can import{_import_name(name)}")
    return name


def _slug(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ValueError(f"{name!r} may hold only letters, digits, '_', '.' and '-'")
    return name


def _python_version(text: str) -> str:
    if not re.fullmatch(r"3\.(1[1-9]|[2-9]\d)", text):
        raise ValueError(f'should be a version of Python from 3.11 on, such as "3.12", and not {text!r}')
    return text


def _address(text: str) -> str:
    if not re.fullmatch(r"[^\s`-][^\s`]*", text):
        raise ValueError(f"should be one address, such as https://example.org/course.git, and not {text!r}")
    return text


def marker_words(marker: str) -> list[str]:
    """What a marker says, without the `#` signs around it."""
    return marker.strip("# \t").split()


def _two_markers(markers: tuple[str, ...]) -> tuple[str, ...]:
    words = {tuple(marker_words(marker)) for marker in markers}
    if len(markers) != 2 or len(words) != 2 or not all(words):
        raise ValueError(
            'should be two different comments in quotation marks, such as ["# START CODE", "# END CODE"]'
        )
    return markers


def _some_points(exercises: tuple[Any, ...]) -> tuple[Any, ...]:
    if not any(exercise.points and not exercise.skip and not exercise.bonus for exercise in exercises):
        raise ValueError("at least one exercise must have points, and be neither skipped nor a bonus")
    return exercises


def _builds_on_earlier(exercises: tuple[Any, ...]) -> tuple[Any, ...]:
    """No exercise may be given the reference's answer to itself."""
    owners: dict[str, str] = {}
    for index, exercise in enumerate(exercises):
        if later := set(exercise.builds_on) - {earlier.id for earlier in exercises[:index]}:
            raise ValueError(f"{exercise.id} builds on {min(later)}, which is not an earlier exercise")
        for name in exercise.functions or [exercise.id]:
            if owners.setdefault(name, exercise.id) != exercise.id:
                raise ValueError(f"the function {name} belongs to both {owners[name]} and {exercise.id}")
    return exercises


def _examples_have_subjects(exercises: tuple[Any, ...]) -> tuple[Any, ...]:
    tested = [other for other in exercises if other.tests]
    subjects = [other.examples_of for other in exercises]
    for exercise in exercises:
        if not exercise.examples_of:
            continue
        if exercise.examples_of not in [other.id for other in tested]:
            raise ValueError(f"{exercise.id}: there is no exercise {exercise.examples_of!r} with tests")
        if subjects.count(exercise.examples_of) > 1:
            raise ValueError(f"two exercises ask for examples of {exercise.examples_of}")
        if greedy := [other.id for other in tested if other.owns(f"{exercise.id}::test")]:
            raise ValueError(f"the `tests` of {greedy[0]} would match {exercise.id} too, so name their files")
    return exercises


def distinct_ids(items: tuple[Any, ...]) -> tuple[Any, ...]:
    ids = [item.id for item in items]
    if repeated := [name for name in ids if ids.count(name) > 1]:
        raise ValueError(f"the id {repeated[0]!r} is used twice")
    return items


Format = Annotated[int, AfterValidator(_known_format)]
Name = Annotated[str, AfterValidator(_importable)]
Slug = Annotated[str, AfterValidator(_slug)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
_one_or_many = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Texts = Annotated[tuple[str, ...], _one_or_many]


@lru_cache(maxsize=2**14)  # scoring one submission asks thousands of times
def _matches(test: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(test, pattern) or fnmatchcase(test, f"{pattern}::*") for pattern in patterns)


class Exercise(Document):
    id: Slug
    title: str = ""
    points: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    tests: Texts = ()
    examples_of: str = ""  # in place of tests: students write examples of this exercise
    most_examples: Annotated[int, Field(ge=1, le=50)] = 10
    counts: bool = False  # in the examples' dicts, a count of zero is as good as none
    hints: Texts = ()
    time_limit: Positive | None = None  # in place of the week's
    builds_on: Texts = ()  # earlier exercises whose functions its code may call
    # The functions that later exercises may build on. By default that is its id.
    functions: Annotated[tuple[Name, ...], _one_or_many] = ()
    # The functions, classes and `Class.method`s that are its task. By default they are its `functions`.
    writes: Texts = ()
    skip: bool = False
    bonus: bool = False

    @model_validator(mode="after")
    def _has_tests_or_examples(self) -> Self:
        if bool(self.tests) == bool(self.examples_of):
            raise ValueError(f"{self.id} needs either `tests` or `examples_of`")
        return self

    @property
    def definitions(self) -> tuple[str, ...]:
        return self.writes or self.functions or (self.id,)

    @property
    def cell(self) -> str:
        """The id of the notebook cell that checks it, which is also its name in an nbgrader gradebook."""
        return f"check-{self.id}".replace(".", "-")

    def owns(self, test: str) -> bool:
        """Whether a pattern matches `file.py::test`, or the file or class that holds it."""
        if self.examples_of:
            return test.startswith(f"{self.id}::")
        return _matches(test, self.tests)


def _skipped(listed: tuple[Exercise, ...]) -> list[Exercise]:
    """With an exercise, the one that asks for examples of it is skipped too."""
    ids = {exercise.id for exercise in listed if exercise.skip}
    return [exercise for exercise in listed if exercise.skip or exercise.examples_of in ids]


def in_force(listed: tuple[Exercise, ...]) -> tuple[Exercise, ...]:
    """Without the skipped exercises. One that builds on a skipped one builds on what that did."""
    instead: dict[str, tuple[str, ...]] = {}
    exercises = []
    for exercise in listed:
        builds_on = tuple(name for earlier in exercise.builds_on for name in instead.get(earlier, (earlier,)))
        if exercise in _skipped(listed):
            instead[exercise.id] = builds_on
        else:
            exercises.append(exercise.model_copy(update={"builds_on": builds_on}))
    return tuple(exercises)


class _Settings(Document):
    """Keys that both a course and a week have."""

    format: Format = FORMAT
    title: str
    files: Texts = ()  # patterns for further files beside the manifest that go to students
    feedback: Feedback = "full"
    public_weight: Positive = 1.0
    time_limit: Positive = 5.0
    memory_mb: Annotated[int, Field(ge=64)] = 1024
    allowed_imports: tuple[Name, ...] = ("numpy", "regex")
    solution_markers: Annotated[tuple[str, ...], AfterValidator(_two_markers)] = SOLUTION_MARKERS


class CourseManifest(_Settings):
    max_examples: Annotated[int, Field(ge=1)] = 100
    python: Annotated[str, AfterValidator(_python_version)] | None = None
    repository: Annotated[str, AfterValidator(_address)] | None = None  # where students get the files
    hand_in: str | None = None  # a sentence or an address


class WeekManifest(_Settings):
    package: Name
    needs: Annotated[tuple[Name, ...], _one_or_many] = ()  # the packages of other weeks that the lab uses
    exercises: Annotated[tuple[Exercise, ...], Field(min_length=1)]

    _distinct = field_validator("exercises")(distinct_ids)
    _earlier = field_validator("exercises")(_builds_on_earlier)
    _subjects = field_validator("exercises")(_examples_have_subjects)
    _points = field_validator("exercises")(_some_points)


class Secrets(Document):
    """`solutions/grading.yaml`."""

    format: Format = FORMAT
    seed: int = 1


@dataclass(frozen=True)
class Week:
    name: str
    title: str
    package: str
    exercises: tuple[Exercise, ...]
    files: tuple[str, ...]
    feedback: Feedback
    time_limit: float
    memory_mb: int
    allowed_imports: tuple[str, ...]
    max_examples: int
    python: tuple[int, ...] | None  # the version that grades it, if the course names one
    seed: int  # for hidden tests; public ones get the same examples everywhere
    public: Path
    private: Path | None  # None in a student's repository
    public_weight: float = 1.0  # multiplies the weight of every public test
    needs: tuple[str, ...] = ()
    solution_markers: tuple[str, ...] = SOLUTION_MARKERS  # the comments that begin and end a solution
    listed: tuple[Exercise, ...] = ()  # the exercises as the manifest has them, with the skipped ones

    @property
    def max_score(self) -> float:
        return round(sum(exercise.points for exercise in self.exercises if not exercise.bonus), 6)

    @property
    def skipped(self) -> list[Exercise]:
        return _skipped(self.listed)

    def subject_of(self, exercise: Exercise) -> Exercise:
        """The exercise of which this one asks for examples."""
        return next(each for each in (*self.exercises, *self.listed) if each.id == exercise.examples_of)

    def skips(self, test: str) -> bool:
        return any(exercise.owns(test) for exercise in self.skipped) and not self.exercises_of(test)

    def test_folders(self) -> dict[bool, Path]:
        """The folders of tests that exist, by whether they are hidden."""
        folders = {False: self.public, True: self.private}
        return {
            hidden: folder / "tests"
            for hidden, folder in folders.items()
            if folder and (folder / "tests").is_dir()
        }

    def conftests_above(self) -> list[Path]:
        """The conftest files in the week's folders, `assignments` or `solutions`, which pytest may load as well."""
        files = [
            parent / "conftest.py" for folder in self.test_folders().values() for parent in folder.parents[:2]
        ]
        return [file for file in files if file.exists()]

    def package_in(self, folder: Path | None) -> Path | None:
        candidates = (folder / self.package, folder / f"{self.package}.py") if folder else ()
        return next((path for path in candidates if path.is_file() or any(path.rglob("*.py"))), None)

    def foundations(self, exercise: Exercise) -> list[Exercise]:
        """The exercises that this one builds on, directly or through others."""
        wanted = set(exercise.builds_on)
        for earlier in reversed(self.exercises):
            if earlier.id in wanted:
                wanted.update(earlier.builds_on)
        return [earlier for earlier in self.exercises if earlier.id in wanted]

    def exercises_of(self, test: str) -> list[Exercise]:
        return [exercise for exercise in self.exercises if exercise.owns(test)]
