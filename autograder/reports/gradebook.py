"""One week's results together with the instructor's files: what every report and export is made from."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from ..course import Course, Exercise, Week
from ..errors import InputError
from ..files import write_atomically
from ..grading.result import Result
from ..grading.store import Store, read_json
from ..intake.entry import file_name
from ..intake.submission import LmsRecord
from ..policy.register import Register
from ..policy.roster import people_in, read_people
from ..policy.settings import Sources
from .pages import feedback_page, report_page
from .rows import Row, row_of
from .sheets import grades_csv


class About(BaseModel):
    """`about.json`: enough to make the reports again without the course."""

    format: int = 1
    name: str
    title: str
    max_score: float
    exercises: tuple[Exercise, ...]
    questions: dict[str, float] = {}  # the written ones, with their points
    weeks: dict[str, str]
    sources: Sources
    finished: bool = False
    reported: dict[str, float | None] = {}  # the grades as last reported, to tell whose have moved


class Gradebook:
    def __init__(self, store: Store, about: About) -> None:
        self.store, self.about = store, about
        self.rows: list[Row] = []
        self.moved: list[tuple[str, float | None, float | None]] = []
        self.weight = 1.0
        self._begun = False

    @classmethod
    def open(cls, out: Path) -> "Gradebook":
        if not (out / "about.json").exists():
            raise InputError(f"{out} holds no results. Give the folder that `grade --out` wrote.")
        return cls(Store(out), read_json(out / "about.json", About))

    @classmethod
    def start(cls, store: Store, course: Course, week: Week, named: Mapping[str, Path | None]) -> "Gradebook":
        """Files that an earlier run was given stay in force unless `named` gives others."""
        earlier = cls.open(store.out).about if (store.out / "about.json").exists() else None
        results = (result for student in store.students()[:20] if (result := store.previous(student)))
        if others := {*(result.assignment for result in results), *([earlier.name] if earlier else [])} - {
            week.name
        }:
            raise InputError(
                f"{store.out} holds the results of {others.pop()}. Give {week.name} a folder of its own."
            )
        paths = (dict(earlier.sources) if earlier else {}) | {
            kind: path.resolve() for kind, path in named.items() if path
        }
        about = About(
            name=week.name,
            title=week.title,
            max_score=week.max_score,
            exercises=tuple(exercise.model_copy(update={"hints": ()}) for exercise in week.exercises),
            weeks=course.packages(),
            sources=Sources.model_validate(paths | {"folder": course.root}),
            reported=earlier.reported if earlier else {},
        )
        return cls(store, about)

    def register(self, coming: Mapping[str, LmsRecord]) -> Register:
        """Everyone with a stored result, everyone `coming`, and the roster."""
        stored = {
            student: self.store.load(student).record
            for student in self.store.students()
            if student not in coming
        }
        about = self.about
        return Register(about.sources, about.name, about.weeks, about.max_score, stored | dict(coming))

    def roster_ids(self) -> frozenset[str]:
        path = self.about.sources.path("roster")
        return (
            frozenset(name for person in people_in(read_people(path)).people for name in person.ids)
            if path
            else frozenset()
        )

    def begin(self) -> None:
        """Until the reports are written, the results may be a mix of old and new, and nothing is exported."""
        if not self._begun:
            self._begun = True
            self._save()

    def refresh(self) -> None:
        """Take in any change to the instructor's files."""
        if not self.about.finished:
            raise InputError(
                f"Grading into {self.store.out} was stopped midway. Run the same `grade` again first."
            )
        self.write_reports(self.register({}))

    def _save(self) -> None:
        write_atomically(self.store.out / "about.json", self.about.model_dump_json(indent=1) + "\n")

    def feedback_path(self, student: str) -> Path:
        return self.store.out / "feedback" / f"{file_name(student)}.html"

    def write_reports(self, register: Register) -> None:
        about, out = self.about, self.store.out
        nothing = Result(
            assignment=about.name,
            title=about.title,
            student="",
            status="missing",
            score=None,
            max_score=about.max_score,
            notes=["Nothing was handed in."],
        )
        self.rows, self.weight = [], register.rules.weight
        for student, seat in sorted(register.seats.items()):
            result = nothing if seat.submission is None else self.store.load(seat.submission)
            self.rows.append(row_of(result, seat, register))
            write_atomically(self.feedback_path(student), feedback_page(result, self.rows[-1]))
        for student in about.reported.keys() - register.seats.keys():
            self.feedback_path(student).unlink(missing_ok=True)
        write_atomically(
            out / "grades.csv", grades_csv([exercise.id for exercise in about.exercises], self.rows)
        )
        write_atomically(
            out / "report.html", report_page(about.name, about.title, about.exercises, self.rows)
        )
        before, about.reported = about.reported, {row.student: row.score for row in self.rows}
        self.moved = [
            (name, before[name], now) for name, now in about.reported.items() if before.get(name, now) != now
        ]
        about.finished = True
        self._save()
