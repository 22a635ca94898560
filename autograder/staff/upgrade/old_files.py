"""Read the results folders and the work folders of versions 0.1 and 0.2."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, TypeAdapter

from autograder.errors import InputError, refuse_newer
from autograder.files import digest
from autograder.staff.formats.stored import Damaged, read_json
from autograder.staff.record.places import first_of
from autograder.staff.reports.view import ABOUT, ABOUT_COPY
from autograder.trusted.course import Exercise, find_course
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.result import FORMAT, Finding, Result
from autograder.writing import OWN_FOLDER

COLLECTED = f"{OWN_FOLDER}/collected.json"


def _as_paths(value: object) -> object:
    """Format 1 stored one path or none."""
    if isinstance(value, str):
        return [value]
    return value or ()


_Paths = Annotated[tuple[Path, ...], BeforeValidator(_as_paths)]


class OldSources(BaseModel):
    folder: Path
    policy: _Paths = ()
    roster: _Paths = ()
    marks: _Paths = ()
    overrides: _Paths = ()
    only_named: bool = False  # the demo, which kept its marks beside its own policy


class OldAbout(BaseModel):
    """Format 1 has only the fields up to `reported`."""

    format: int = 2
    name: str
    title: str
    max_score: float
    exercises: tuple[Exercise, ...]
    questions: dict[str, float] = {}
    weeks: dict[str, str]
    sources: OldSources
    finished: bool = False
    reported: dict[str, float | None] = {}
    home: Path | None = None
    version: str = ""
    digest: str = ""
    feedback: str = ""
    whole_class: bool = True
    origins: dict[str, str] = {}
    withdrawn: list[str] = []
    pending: list[str] = []
    confirmed: dict[str, str] = {}
    marked: dict[str, str] = {}


class Revision(BaseModel):
    format: int = 1
    source: Path
    replaced: list[str]


class OldHistory(BaseModel):
    format: int = 1
    changes: dict[str, list[tuple[datetime, float | None, float | None]]] = {}


class Snapshot(BaseModel):
    commit: str
    fetched: datetime
    digest: str = ""
    folder: str = ""
    on_time: bool = False


class Fetches(BaseModel):
    snapshots: list[Snapshot] = []
    problem: str = ""


class Collection(BaseModel):
    format: int = 1
    week: str
    rosters: tuple[Path, ...] = ()
    students: dict[str, Fetches] = {}


def _about_file(path: Path) -> Path | None:
    for name in (ABOUT, ABOUT_COPY):
        with suppress(OSError, ValueError, LookupError, TypeError):
            data = json.loads((path / name).read_bytes())
            return path / name if data["format"] <= 2 and "exercises" in data else None
    return None


def is_old_results_folder(path: Path) -> bool:
    return _about_file(path) is not None


def is_old_work_folder(path: Path) -> bool:
    return (path / COLLECTED).is_file() and not (path / OWN_FOLDER / "work.json").exists()


def _upgraded(data: dict[str, Any]) -> Result:
    """Version 0.1 stored a test's rule and detail as one message, and had diagnoses in place of findings."""
    tests = [test for exercise in data.get("exercises", ()) for test in exercise["tests"]]
    for test in tests:
        if "rule" not in test and test.get("message"):
            test["rule"], _, test["detail"] = test["message"].partition("\n")
    if data.get("untouched") is None:
        data["untouched"] = {test["outcome"] for test in tests} == {"unwritten"}
    result = Result.model_validate(data)
    result.findings = result.findings or [
        Finding(message=exercise.diagnosis, exercise=exercise.id, cost=exercise.max_score - exercise.score)
        for exercise in result.exercises
        if exercise.diagnosis
    ]
    return result


class OldFolder:
    """A results folder, which was then also the only place that held its facts."""

    def __init__(self, path: Path) -> None:
        file = _about_file(path)
        assert file
        self.path = path
        self.about_file = file
        self.about = read_json(file, OldAbout)

    def names(self) -> list[str]:
        return sorted(file.stem for file in (self.path / "results").glob("[!.]*.json"))

    def results(self) -> Iterator[tuple[str, bytes, Result]]:
        """Each one's name, text and content. A damaged one is left out, and is made again by the next `grade`."""
        for name in self.names():
            file = self.path / "results" / f"{name}.json"
            text = file.read_bytes()
            with suppress(ValueError, LookupError, TypeError):
                data = json.loads(text)
                refuse_newer(file, data["format"], FORMAT)
                yield name, text, _upgraded(data)

    def files(self, key: str | None) -> dict[str, bytes] | None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            data = json.loads((self.path / OWN_FOLDER / "sources" / f"{key}.json").read_bytes())
            files = {name: base64.b64decode(body) for name, body in dict(data["files"]).items()}
            return files if digest(files) == key else None
        return None

    def evidence(self, name: str, result: Result) -> Evidence | None:
        with suppress(OSError, ValueError, LookupError, TypeError, zlib.error):
            data = json.loads((self.path / OWN_FOLDER / "evidence" / f"{name}.json").read_bytes())
            run = result.produced_by
            if run and data["run"] == run.model_dump_json(exclude={"scoring", "reads"}):
                text = zlib.decompress(base64.b64decode(data["evidence"]))
                return TypeAdapter(Evidence).validate_json(text)
        return None

    def revision(self, name: str) -> Revision | None:
        with suppress(FileNotFoundError, Damaged):
            return read_json(self.path / OWN_FOLDER / "revisions" / f"{name}.json", Revision)
        return None

    def history(self) -> OldHistory:
        with suppress(FileNotFoundError, Damaged):
            return read_json(self.path / OWN_FOLDER / "history.json", OldHistory)
        return OldHistory()

    def follow(self, path: Path) -> Path:
        """Where a path is now, if it has moved together with this folder."""
        return first_of(path, self.about.home, self.path, Path.exists) or path

    def course(self) -> Path | None:
        return first_of(self.about.sources.folder, self.about.home, self.path, is_course)

    def demo_home(self) -> Path | None:
        sources = self.about.sources
        return self.follow(sources.policy[0]).parent if sources.only_named and sources.policy else None


def is_course(root: Path) -> bool:
    return (root / "assignments/course.yaml").is_file()


def course_of_old_folder(path: Path, course_path: Path | None) -> tuple[Path, Path | None]:
    """The course, and the place of the record if that is not the course."""
    old = OldFolder(path)
    seed = next((result.produced_by.seed for _, _, result in old.results() if result.produced_by), None)

    def has_the_same_seed(root: Path) -> bool:
        with suppress(InputError):
            return find_course(root).week(old.about.name).seed == seed
        return False

    around = filter(has_the_same_seed, [*path.parents, Path.cwd(), *Path.cwd().parents])
    root = course_path or old.course() or next(around, None)
    if not root:
        raise InputError(
            f"The course is no longer at {old.about.sources.folder}, and the grades in {path} depend on it. "
            "Say where it is now with --course."
        )
    return root, old.demo_home()
