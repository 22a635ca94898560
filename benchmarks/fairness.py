"""How fairly single slips and first drafts are graded. Usage: fairness.py [WEEK ...] [--half HALF] [--jobs N] [--each]

`slips/` holds right solutions that were written from the handouts alone, each with slips as edits. Half of the slips
are held out: do not look at them when you change tests. A draft is a solution with two or three of its slips.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from statistics import fmean

from autograder.errors import InputError
from autograder.staff.grading.batch import Batch, Task
from autograder.staff.grading.fingerprints import Fingerprints
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.pool import default_jobs
from autograder.trusted.course import Exercise, Week, find_course
from autograder.trusted.course.documents import Document, read_yaml
from autograder.trusted.course.mistakes import Edit, edited
from autograder.trusted.feedback.diagnosis import KnownMistake
from autograder.trusted.intake.submission import Submission
from autograder.trusted.results.result import Finding, Result
from autograder.trusted.runner.locating import Run


class Slip(Document):
    id: str
    exercise: str
    function: str
    what: str
    fair: float  # a model's estimate of what a teaching assistant would give
    held_out: bool
    edits: tuple[Edit, ...]


class Solution(Document):
    slips: tuple[Slip, ...]
    files: dict[str, str]


@dataclass
class Case:
    name: str
    slips: tuple[Slip, ...]
    files: dict[str, bytes]
    solution: str
    faulty_lines: set[tuple[str, int]]
    result: Result | None = None


class NoMistakes(Fingerprints):
    def known(self, run: Run, exercises: Iterable[Exercise]) -> list[KnownMistake]:
        return []


def changed_lines(right: dict[str, bytes], wrong: dict[str, bytes]) -> Iterator[tuple[str, int]]:
    """The lines that differ. Where lines are only missing, the line on each side of the gap counts."""
    for path, data in wrong.items():
        matcher = SequenceMatcher(None, right[path].splitlines(), data.splitlines(), autojunk=False)
        for change, _, _, start, end in matcher.get_opcodes():
            if change == "delete":
                yield from ((path, start), (path, start + 1))
            elif change != "equal":
                yield from ((path, line + 1) for line in range(start, end))


def cases(week: Week, held_out: bool) -> Iterator[Case]:
    for path in sorted(Path(__file__).with_name("slips").glob(f"{week.name}.*.yaml")):
        solution = read_yaml(path, Solution)
        right = {name: text.encode() for name, text in solution.files.items()}
        slips = tuple(slip for slip in solution.slips if slip.held_out == held_out)
        for chosen in [(), *((slip,) for slip in slips), slips[::2], slips[1:]]:
            try:
                files = edited(right, week.package, [edit for slip in chosen for edit in slip.edits])
            except InputError:  # two slips of a draft change the same line
                continue
            name = f"{path.stem} {'+'.join(slip.id for slip in chosen) or 'right'}"
            yield Case(name, chosen, files, path.stem, set(changed_lines(right, files)))


def graded(week: Week, held_out: bool, jobs: int, *, name_mistakes: bool) -> list[Case]:
    with LocalGrader(week, jobs) as grader:
        fingerprints = Fingerprints(week) if name_mistakes else NoMistakes(week)
        tasks = {Task(partial(Submission, case.name, case.files)): case for case in cases(week, held_out)}
        for outcome in Batch(grader, [], unconfined=True, fingerprints=fingerprints).grade(tasks):
            assert outcome.result.status == "graded", outcome.result.notes
            tasks[outcome.task].result = outcome.result
        return sorted(tasks.values(), key=lambda case: case.name)


def findings(case: Case) -> list[Finding]:
    assert case.result
    return case.result.findings


def hints(case: Case, exercise: str) -> set[str]:
    """The hints that were given. Mistakes with the same hint count as one."""
    return {finding.topic for finding in findings(case) if finding.mistake and finding.exercise == exercise}


def explanations(done: list[Case]) -> dict[str, list[bool]]:
    """A slip has no label that says which known mistake it is, so only some wrong names can be found without reading.

    A name is wrong in an exercise that has no slip. In a draft it is also wrong if each slip of its exercise gets
    another name when it stands alone.
    """
    single = [case for case in done if len(case.slips) == 1]
    drafts = [case for case in done if len(case.slips) > 1]
    alone = {(case.solution, slip): hints(case, slip.exercise) for case in single for slip in case.slips}
    wrong = []
    for case in done:
        for finding in findings(case):
            if not finding.mistake:
                continue
            hints_alone = [
                alone[case.solution, slip] for slip in case.slips if slip.exercise == finding.exercise
            ]
            if not hints_alone or (len(case.slips) > 1 and all(hints_alone)):
                wrong.append(not any(finding.topic in topics for topics in hints_alone))
    exact_lines = []
    for case in single:
        exact_lines += [
            (finding.file, finding.line) in case.faulty_lines for finding in findings(case) if finding.exact
        ]
    return {
        "slips in drafts that keep the name they have alone": [
            bool(alone[case.solution, slip] & hints(case, slip.exercise))
            for case in drafts
            for slip in case.slips
        ],
        "wrong names, of those that can be judged": wrong,
        "slips with an exact line": [any(finding.exact for finding in findings(case)) for case in single],
        "exact lines that the slip changed": exact_lines,
    }


def passes_public_tests(result: Result) -> bool:
    tests = [test for exercise in result.exercises if not exercise.bonus for test in exercise.tests]
    return all(test.outcome == "passed" and not test.substituted for test in tests if not test.hidden)


def summary(done: list[Case]) -> str:
    pairs = [(case.slips, case.result) for case in done if case.result]
    single = [(slips[0], result) for slips, result in pairs if len(slips) == 1]
    drafts = [(slips, result) for slips, result in pairs if len(slips) > 1]
    passing = [result for _, result in single if passes_public_tests(result)]
    figures = {
        "right solutions with full marks": [result.score == 100 for slips, result in pairs if not slips],
        "slips that lose points": [bool(result.findings) for _, result in single],
        "charged in more than one exercise": [
            len({finding.exercise for finding in result.findings}) > 1 for _, result in single
        ],
        "cost over 20 points": [(result.score or 0) < 80 for _, result in single],
        "given the name of a known mistake": [
            any(finding.mistake for finding in result.findings) for _, result in single
        ],
        "right function shown": [
            any(finding.function == slip.function for finding in result.findings) for slip, result in single
        ],
        "public tests pass, and the score is under 85": [(result.score or 0) < 85 for result in passing],
        "drafts charged outside their slips' exercises": [
            bool({finding.exercise for finding in result.findings} - {slip.exercise for slip in slips})
            for slips, result in drafts
        ],
    }
    figures |= explanations(done)
    lines = [f"{name}: {sum(flags)} of {len(flags)}" for name, flags in figures.items()]
    distance = fmean(abs((result.score or 0) - slip.fair) for slip, result in single)
    return "\n".join([*lines, f"mean distance from the model's fair score: {distance:.1f}"])


def show(case: Case) -> None:
    assert case.result
    line = f"{case.name} {case.result.score}"
    if len(case.slips) == 1:
        (slip,) = case.slips
        line += f" [{slip.function}, fair {slip.fair:g}: {slip.what}]"
    print(line)
    for finding in case.result.findings:
        print(f"    -{finding.cost:g} {finding.exercise} {finding.function} {finding.topic[:110]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weeks", nargs="*")
    parser.add_argument("--half", choices=["tuning", "held-out"], default="tuning")
    parser.add_argument("--jobs", type=int, default=default_jobs())
    parser.add_argument("--each", action="store_true", help="show the findings of each case")
    parser.add_argument(
        "--no-names", action="store_true", help="skip diagnosis, which is slow while fingerprints are stale"
    )
    options = parser.parse_args()
    course = find_course()
    done = []
    for week in [course.week(name) for name in options.weeks] or course.weeks():
        done += graded(week, options.half == "held-out", options.jobs, name_mistakes=not options.no_names)
    if options.each:
        for case in done:
            show(case)
    print(summary(done))


if __name__ == "__main__":
    main()
