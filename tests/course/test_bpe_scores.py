"""What the two weeks of BPE charge for mistakes that people really make."""

import corpora
import pytest

from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import edited, read_mistakes
from autograder.trusted.feedback.diagnosis import records_of
from autograder.trusted.feedback.points import points
from autograder.trusted.runner.plan import Selection

CARELESS = [
    "ties-option-ignored",
    "negative-merges-accepted",
    "unknown-ties-accepted",
    "stops-at-single-pairs",
    "fallen-pair-forgotten",
]
# Each case is an exercise, the mistakes that are made together, and the least and the most points that are fair.
CASES = {
    "week03_bpe": [("train", CARELESS, 11, 14), ("speed", ["counted-only-once"], 0, 0)],
    "week06_byte_bpe": [
        ("train", ["train-empty-pattern"], 15, 18),
        ("specials", ["specials-refuses-endoftext"], 5, 7),
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
@pytest.mark.usefixtures("shared_plans")
def test_mistakes_cost_what_is_fair(name):
    week = find_course(corpora.ROOT).week(name)
    edits = {mistake.id: mistake.edits for mistake in read_mistakes(week)}
    exercises = {exercise.id: exercise for exercise in week.exercises}
    with LocalGrader(week, 1) as grader:
        for tested, mistakes, least, most in CASES[name]:
            files = edited(reference_files(week), week.package, [e for each in mistakes for e in edits[each]])
            records = grader.grade(files, Selection(frozenset({tested}), shrink=False)).records
            exercise = exercises[tested]
            assert least <= points(exercise.points, records_of(exercise, records)) <= most, mistakes
