"""Prove a week sound: right code gets full marks, and wrong code does not."""

import time
from collections.abc import Callable

from ..course import Week
from ..errors import InputError
from ..files import write_atomically
from ..grading.pool import Pool
from ..grading.rehearsal import rehearse
from . import stubs
from .labs import stale_lab
from .traps import find_traps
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
    verdict, start = Verdict(week.name), time.monotonic()
    try:
        if fix:
            verdict.remarks += [f"wrote assignments/{week.name}/{path}" for path in stubs.regenerate(week)]
        elif stale := stubs.stale(week):
            verdict.problems.append(
                f"the stubs are out of date ({', '.join(stale)}): run `autograder verify --fix`"
            )
        if (lab := stale_lab(week)) and fix:
            write_atomically(week.public / "lab.ipynb", lab)
            verdict.remarks.append(f"wrote assignments/{week.name}/lab.ipynb")
        elif lab:
            verdict.problems.append("lab.ipynb is out of date: run `autograder verify --fix`")
        verdict.problems += find_traps(week)
        with Pool(week, jobs) as pool:
            rehearsal = rehearse(pool, health_checks=True)
            verdict.problems += rehearsal.problems
            verdict.problems += [
                f"{key} is skipped or expected to fail, so it grades nothing"
                for key in sorted(rehearsal.plan.uncounted)
            ]
            verdict.tests = len(rehearsal.records)
            if not rehearsal.problems:
                Trials(pool, rehearsal.plan, verdict, () if quick else OTHER_SEEDS).run(fix, quick, advance)
    except InputError as error:
        verdict.problems.append(str(error))
    verdict.seconds = time.monotonic() - start
    return verdict
