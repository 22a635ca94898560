"""Verify a week: right code must get full marks, and wrong code must not."""

import time
from collections.abc import Callable

from autograder.errors import InputError
from autograder.staff.authoring.generated import stale_files, write_stubs_and_lab
from autograder.staff.authoring.rubrics import rubric_problems
from autograder.staff.authoring.skipping import without_skipped
from autograder.staff.grading.materials import reference_files
from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import make_plan
from autograder.trusted.course import Week

from .layout import layout_problems
from .quizzes import quiz_problems
from .trials import Trials, Verdict

OTHER_SEEDS = (101, 102)


def verify_week(
    week: Week,
    jobs: int,
    *,
    fix: bool = False,
    quick: bool = False,
    advance: Callable[[int, int], None] = lambda done, of: None,
) -> Verdict:
    """With `quick`, leave out the mistakes and the other seeds."""
    verdict = Verdict(week.name)
    start = time.monotonic()
    try:
        if fix:
            verdict.remarks += write_stubs_and_lab(week)
        verdict.problems += stale_files(week)
        verdict.problems += layout_problems(week)
        verdict.problems += [*quiz_problems(week), *rubric_problems(week)]
        verdict.remarks += without_skipped(week, reference_files(week)).remarks if week.skipped else []
        with Pool(week, jobs) as pool:
            plan, problems = make_plan(pool, health_checks=True)
            verdict.problems += problems
            verdict.problems += [
                f"{key} is skipped or expected to fail, so it grades nothing"
                for key in sorted(plan.uncounted)
            ]
            verdict.tests = len(plan.evidence.records)
            if not problems:
                Trials(pool, plan, verdict, () if quick else OTHER_SEEDS).run(fix, quick, advance)
    except InputError as error:
        verdict.problems.append(str(error))
    verdict.seconds = time.monotonic() - start
    return verdict
