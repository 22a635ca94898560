"""Grade a week's own samples: the stub, the reference, the variants, the lazy answers and the mistakes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from autograder.staff.authoring.generated import write_fingerprints
from autograder.staff.authoring.notebooks.week_notebook import flattened
from autograder.staff.authoring.skipping import with_replacements, without_skipped
from autograder.staff.grading.advice import failure_for_author
from autograder.staff.grading.fingerprints import Fingerprints, fingerprints_path
from autograder.staff.grading.follow_through import with_follow_through
from autograder.staff.grading.materials import reference_files
from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import described, stub_shares
from autograder.trusted.course import Exercise
from autograder.trusted.course.mistakes import Mistake, read_mistakes, with_mistake
from autograder.trusted.course.models import SPEED
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.feedback.diagnosis import records_of
from autograder.trusted.feedback.points import points
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.intake.target import Target
from autograder.trusted.results.evidence import Evidence, Record
from autograder.trusted.runner.plan import Plan, Selection

from .examples import examples_problems
from .reach import Function, called, is_same, touched

LAZY_SHARE = 0.15


@dataclass
class Tally:
    good: int = 0
    total: int = 0

    def __str__(self) -> str:
        return f"{self.good}/{self.total}"


@dataclass
class Verdict:
    week: str
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    tests: int = 0
    tallies: dict[str, Tally] = field(
        default_factory=lambda: {kind: Tally() for kind in ("mistakes", "variants", "lazy")}
    )
    seconds: float = 0.0

    @property
    def ok(self) -> bool:
        return not self.problems


def stub_problems(pool: Pool, plan: Plan) -> list[str]:
    """Signs that the stub gives away a solution, or points."""
    week = pool.week
    stub = Target.of(week).stub
    reference = reference_files(week)
    run = pool.run(plan, stub, Selection(shrink=False))
    problems = [
        f"the untouched stub passes {r.key}; it must score 0" for r in run.records if r.outcome == "passed"
    ]
    problems += stub_shares(run.records)
    supplied = without_skipped(week, reference).supplied if week.skipped else set()
    for mistake in read_mistakes(week):
        problems += [
            f"the stub's {name} in {path} is already solved, and the mistake {mistake.id} expects students to write it"
            for path, name in sorted(touched(reference, with_mistake(week, reference, mistake)) or ())
            if is_same(reference, stub, (path, name)) and not supplied & {name, name.partition(".")[0]}
        ]
    return problems + [f"the stub does not load cleanly: {note_text(note)}" for note in run.notes]


def _mentions(files: Mapping[str, bytes], name: str) -> bool:
    return any(name.rpartition(".")[2].encode() in data for data in files.values())


class Trials:
    """Grades the week's own samples. Each trial gives its problems."""

    def __init__(self, pool: Pool, plan: Plan, verdict: Verdict, seeds: tuple[int, ...]) -> None:
        self._pool, self._plan, self._week, self._verdict, self._seeds = pool, plan, pool.week, verdict, seeds
        self._reference = reference_files(self._week)
        self._fingerprints = Fingerprints(self._week, caches=())

    def run(self, fix: bool, quick: bool, advance: Callable[[int, int], None]) -> None:
        week = self._week
        verdict = self._verdict
        mistakes = read_mistakes(week)
        wrong = {mistake: with_mistake(week, self._reference, mistake) for mistake in mistakes}
        affected = {} if quick else self._affected_exercises(wrong)
        trials: list[tuple[str, Callable[[], list[str]]]] = [
            ("", partial(stub_problems, self._pool, self._plan)),
            ("", self._as_notebook),
            ("", self._supplied),
            *(
                ("", partial(examples_problems, week, e, self._quickly))
                for e in week.exercises
                if e.examples_of
            ),
            ("", partial(self._right, "the reference", self._reference, self._seeds)),
            *(
                ("variants", partial(self._right, f"the variant {name}", files, (None, *self._seeds)))
                for name, files in solutions_in(week, "variants").items()
            ),
            *(
                ("lazy", partial(self._lazy, name, files))
                for name, files in solutions_in(week, "lazy").items()
            ),
            *(
                ("mistakes", partial(self._mistake, mistake, wrong[mistake], exercises))
                for mistake, exercises in affected.items()
            ),
        ]
        problems = []
        for done, (kind, found) in enumerate(
            self._pool.each(lambda trial: (trial[0], trial[1]()), trials), 1
        ):
            problems += found
            if kind:
                verdict.tallies[kind].total += 1
                verdict.tallies[kind].good += not found
            advance(done, len(trials))
        verdict.problems += sorted(problems)
        path = fingerprints_path(week)
        text = self._fingerprints.text()
        if not mistakes or quick:
            return
        if fix:
            verdict.remarks += write_fingerprints(week, text)
        elif not (path.exists() and path.read_text(encoding="utf-8") == text):
            verdict.remarks.append(
                f"solutions/{week.name}/{path.name} is out of date, so other commands take longer to name mistakes: "
                "run `autograder verify --fix`"
            )

    def _grade(
        self, files: dict[str, bytes], seed: int | None = None, only: set[str] | None = None
    ) -> list[Record]:
        options = Selection(shrink=False, seed=seed, exercises=None if only is None else frozenset(only))
        return self._pool.run(self._plan, files, options).records

    def _quickly(self, files: Mapping[str, bytes], selection: Selection) -> Evidence:
        return self._pool.run(self._plan, files, replace(selection, shrink=False))

    def _supplied(self) -> list[str]:
        files = with_replacements(self._week, self._reference)
        return self._right("the code in supplied.py", files, (None,)) if files else []

    def _as_notebook(self) -> list[str]:
        if len(self._reference) > 1:
            module = "\n\n".join(flattened(self._reference).values()).encode()
            if failures := self._right(
                "in one namespace the reference", {f"{self._week.package}.py": module}, (None,)
            ):
                self._verdict.remarks.append(f"this week cannot be done as a notebook: {failures[0]}")
        return []

    def _right(self, name: str, files: dict[str, bytes], seeds: tuple[int | None, ...]) -> list[str]:
        exercises = {exercise.id for exercise in self._week.exercises}
        for exercise in self._week.exercises:
            if exercise.tests and all(
                _mentions(self._reference, name) and not _mentions(files, name)
                for name in exercise.definitions
            ):
                exercises.remove(exercise.id)
                self._verdict.remarks.append(
                    f"{name} has no solution of {exercise.id}, and is checked without it"
                )
        for seed in seeds:
            records = self._grade(files, seed, exercises if seed is None else exercises - {SPEED})
            slow = [
                r
                for e in self._week.exercises
                if e.id == SPEED
                for r in records_of(e, records)
                if r.outcome == "timeout"
            ]
            if failed := [record for record in records if record.outcome != "passed" and record not in slow]:
                when = "" if seed is None else f", with seed {seed},"
                return [f"{name} fails{when} {failure_for_author(self._week, failed[0])}"]
        return []

    def _lazy(self, name: str, files: dict[str, bytes]) -> list[str]:
        records = with_follow_through(self._week, self._quickly, files).records
        score = sum(
            points(exercise.points, records_of(exercise, records)) for exercise in self._week.exercises
        )
        # Skipping an exercise lowers the total, but makes no test weaker.
        if score >= LAZY_SHARE * sum(exercise.points for exercise in self._week.listed):
            return [f"the lazy answer {name} earns {score:g}; it must stay under {LAZY_SHARE:.0%}"]
        if score >= LAZY_SHARE * self._week.max_score:
            self._verdict.remarks.append(
                f"the lazy answer {name} now earns {score:g} of {self._week.max_score:g} points"
            )
        return []

    def _mistake(self, mistake: Mistake, files: dict[str, bytes], exercises: frozenset[str]) -> list[str]:
        name = f"the mistake {mistake.id}"
        problems = []
        run = self._pool.run(self._plan, files, Selection(exercises, shrink=False))
        problems += [f"{name} does not load cleanly: {note_text(note)}" for note in run.notes]
        for exercise in self._week.exercises:
            failed = [record for record in records_of(exercise, run.records) if record.outcome != "passed"]
            if exercise.id != mistake.exercise:
                if failed:
                    problems.append(
                        f"{name} also costs points in {exercise.id}. List that under `also` if it really depends "
                        f"on the broken code. It fails {described(failed[0])}"
                    )
                continue
            if not failed:
                problems.append(f"{name} keeps full marks in {exercise.id}")
            elif all(record.generated for record in failed):
                for seed in self._seeds:
                    if all(record.outcome == "passed" for record in self._grade(files, seed, {exercise.id})):
                        problems.append(
                            f"{name} is caught only by luck, and not with seed {seed}: add an example test"
                        )
            self._fingerprints.add(mistake, exercise, run.records)
        return problems

    def _affected_exercises(self, wrong: Mapping[Mistake, dict[str, bytes]]) -> dict[Mistake, frozenset[str]]:
        """For each mistake, its own exercise and the others whose tests call the edited code.

        Those under `also` are left out, since they may pass or fail.
        """
        edited = {mistake: touched(self._reference, files) for mistake, files in wrong.items()}

        def reaching(exercise: Exercise) -> tuple[str, set[Mistake]]:
            others = {
                mistake: functions
                for mistake, functions in edited.items()
                if exercise.id not in (mistake.exercise, *mistake.also)
            }
            suspects: set[Function] = set().union(*filter(None, others.values()))
            used = called(self._reference, suspects, partial(self._grade, only={exercise.id}))
            return exercise.id, {
                mistake for mistake, functions in others.items() if functions is None or functions & used
            }

        reached_by = dict(self._pool.each(reaching, self._week.exercises))
        return {
            mistake: frozenset(
                {mistake.exercise, *(name for name in reached_by if mistake in reached_by[name])}
            )
            for mistake in wrong
        }
