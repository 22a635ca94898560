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
from autograder.trusted.feedback.diagnosis import diagnose
from autograder.trusted.runner.plan import Selection


class Remade(Document):
    id: str
    edits: tuple[Edit, ...]


def measure(week: Week, jobs: int) -> Counter[str]:
    assert week.private
    mistakes = {mistake.id: mistake for mistake in read_mistakes(week)}
    cases = []
    for name, files in solutions_in(week, "variants").items():
        if (path := week.private / "variants" / name / "mistakes.yaml").exists():
            for remade in read_yaml(path, tuple[Remade, ...]):
                try:
                    cases.append((mistakes[remade.id], edited(files, week.package, remade.edits)))
                except (InputError, KeyError) as error:
                    sys.exit(f"{path}: {remade.id}: {error!r}")
    with Pool(week, jobs) as pool:
        plan = sound_plan(pool)
        known = Fingerprints(week).known(partial(pool.run, plan), week.exercises)
        # What students have: no hidden test, and of each mistake only the public part of its fingerprint.
        public = [dataclasses.replace(entry, hidden=frozenset()) for entry in known]

        def judge(case: tuple[Mistake, dict[str, bytes]]) -> list[str]:
            mistake, files = case
            records = pool.run(
                plan, files, Selection(shrink=False, exercises=frozenset({mistake.exercise}))
            ).records
            verdicts = []
            for side, entries, own in (
                ("grade", known, records),
                ("check", public, [r for r in records if not r.key.hidden]),
            ):
                exercise = next(each for each in week.exercises if each.id == mistake.exercise)
                message = " ".join(each.message for each, _ in diagnose(week, exercise, entries, own)) or None
                if all(record.outcome == "passed" for record in own):
                    verdict = "uncaught"
                else:
                    verdict = (
                        "silent"
                        if message is None
                        else "right"
                        if message == mistake.hint.strip()
                        else "wrong"
                    )
                if verdict == "wrong" or (side == "grade" and verdict != "right"):
                    print(f"  {side} {verdict}: {mistake.id} {(message or '')[:80]}")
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
    course, total = find_course(), Counter[str]()
    for week in [course.week(name) for name in options.weeks] or course.weeks():
        counts = measure(week, options.jobs)
        print(f"{week.name}: {summary(counts)}", flush=True)
        total += counts
    cases = total.total() / 2
    print(f"all {cases:g}: {summary(total)}")
    return not (cases and total["grade right"] >= 0.8 * cases and total["grade wrong"] <= 0.02 * cases)


if __name__ == "__main__":
    sys.exit(main())
