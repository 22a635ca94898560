"""Replayed examples, remembered answers and a prepared pytest session give the plain way's results."""

from dataclasses import replace

import pytest
from support import ROOT

from autograder.staff.grading.materials import reference_files
from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import read_mistakes, with_mistake
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.runner.plan import Selection


@pytest.mark.slow
@pytest.mark.parametrize("week", find_course(ROOT).weeks(), ids=lambda week: week.name)
def test_on_every_known_mistake_and_variant(week):
    timeless = frozenset(exercise.id for exercise in week.exercises) - {"speed", "fast_train"}
    cases = [(name, files, timeless) for name, files in solutions_in(week, "variants").items()]
    cases += [
        (mistake.id, with_mistake(week, reference_files(week), mistake), timeless & {mistake.exercise})
        for mistake in read_mistakes(week)
    ]
    with Pool(week, 1) as pool:
        plan = sound_plan(pool)

        def differences(case):
            name, files, exercises = case
            quick, plain = (
                [replace(record, seconds=0) for record in pool.run(plan, files, options).records]
                for options in (
                    Selection(exercises=exercises, shrink=False, shortcuts=way) for way in (True, False)
                )
            )
            return [
                (name, a.key.id, a.failure, b.failure) for a, b in zip(quick, plain, strict=True) if a != b
            ]

        # The capstone's only property takes the student's tokenizer as a fixture, so it always runs live.
        assert bool(plan.examples) == (week.package != "capstone")
        assert [found for case in pool.each(differences, cases) for found in case] == []
