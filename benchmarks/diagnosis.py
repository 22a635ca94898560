"""How often a known mistake is named when it stands in differently written code.

Usage: diagnosis.py [WEEK ...] [--jobs N]. A variant's own `mistakes.yaml` makes the week's mistakes again,
by their ids, as edits of that variant.
"""

import argparse
import dataclasses
import sys
from collections import Counter
from functools import partial

from autograder.errors import InputError
from autograder.staff.grading.fingerprints import Fingerprints
from autograder.staff.grading.pool import Pool, default_jobs
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import Week, find_course
from autograder.trusted.course.documents import Document, read_yaml
from autograder.trusted.course.mistakes import Edit, Mistake, edited, read_mistakes
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.feedback.diagnosis import KnownMistake, diagnose
from autograder.trusted.results.evidence import Record
from autograder.trusted.runner.plan import Selection

# The targets for `grade`, as shares of the cases.
LEAST_RIGHT = 0.8
MOST_WRONG = 0.02


class Remade(Document):
    id: str
    edits: tuple[Edit, ...]


def remade_mistakes(week: Week) -> list[tuple[Mistake, dict[str, bytes]]]:
    """Each mistake that a variant makes again, with the variant's files after that edit."""
    assert week.private
    mistakes = {mistake.id: mistake for mistake in read_mistakes(week)}
    cases = []
    for name, files in solutions_in(week, "variants").items():
        path = week.private / "variants" / name / "mistakes.yaml"
        if not path.exists():
            continue
        for remade in read_yaml(path, tuple[Remade, ...]):
            try:
                cases.append((mistakes[remade.id], edited(files, week.package, remade.edits)))
            except (InputError, KeyError) as error:
                sys.exit(f"{path}: {remade.id}: {error!r}")
    return cases


def verdict_on(
    week: Week, mistake: Mistake, known: list[KnownMistake], records: list[Record]
) -> tuple[str, str]:
    """Whether the diagnosis is right, wrong or silent, or no test caught the mistake. Then the message."""
    exercise = next(exercise for exercise in week.exercises if exercise.id == mistake.exercise)
    message = " ".join(named.message for named, _ in diagnose(week, exercise, known, records))
    if all(record.outcome == "passed" for record in records):
        return "uncaught", message
    if not message:
        return "silent", message
    return "right" if message == mistake.hint.strip() else "wrong", message


def measure(week: Week, jobs: int) -> Counter[str]:
    cases = remade_mistakes(week)
    with Pool(week, jobs) as pool:
        plan = sound_plan(pool)
        known = Fingerprints(week).known(partial(pool.run, plan), week.exercises)
        # What students have: no hidden test, and of each mistake only the public part of its fingerprint.
        public = [dataclasses.replace(entry, hidden=frozenset()) for entry in known]

        def judge(case: tuple[Mistake, dict[str, bytes]]) -> list[str]:
            mistake, files = case
            selection = Selection(shrink=False, exercises=frozenset({mistake.exercise}))
            records = pool.run(plan, files, selection).records
            public_records = [record for record in records if not record.key.hidden]
            verdicts = []
            for side, entries, seen in (("grade", known, records), ("check", public, public_records)):
                verdict, message = verdict_on(week, mistake, entries, seen)
                if verdict == "wrong" or (side == "grade" and verdict != "right"):
                    print(f"  {side} {verdict}: {mistake.id} {message[:80]}")
                verdicts.append(f"{side} {verdict}")
            return verdicts

        return Counter(verdict for verdicts in pool.each(judge, cases) for verdict in verdicts)


def summary(counts: Counter[str]) -> str:
    kinds = ("right", "silent", "wrong", "uncaught")
    return "; ".join(
        f"{side}: " + ", ".join(f"{counts[f'{side} {kind}']} {kind}" for kind in kinds)
        for side in ("grade", "check")
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weeks", nargs="*")
    parser.add_argument("--jobs", type=int, default=default_jobs())
    options = parser.parse_args()
    course = find_course()
    total = Counter[str]()
    for week in [course.week(name) for name in options.weeks] or course.weeks():
        counts = measure(week, options.jobs)
        print(f"{week.name}: {summary(counts)}", flush=True)
        total += counts
    cases = total.total() / 2  # each has one verdict for `grade`, and one for `check`
    print(f"all {cases:g}: {summary(total)}")
    is_met = total["grade right"] >= LEAST_RIGHT * cases and total["grade wrong"] <= MOST_WRONG * cases
    return 0 if cases and is_met else 1


if __name__ == "__main__":
    sys.exit(main())
