"""A student's stub may be older than a bonus exercise."""

from dataclasses import replace

import pytest
from support import ROOT

from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.feedback.score import score
from autograder.trusted.runner.plan import Selection

OLD_INIT = b"""\
from .grouping import collisions
from .lemmas import Lemmatizer
from .letters import measure
from .porter import stem, step1
"""


@pytest.mark.slow
@pytest.mark.usefixtures("shared_plans")
def test_an_absent_bonus_is_not_mentioned_but_one_that_is_not_exported_is():
    week = find_course(ROOT).week("week08_stemming")
    bonus = replace(week, exercises=tuple(each for each in week.exercises if each.bonus))
    old = {name: data for name, data in reference_files(week).items() if not name.endswith("editing.py")}
    (init,) = (name for name in old if name.endswith("__init__.py"))
    with LocalGrader(week, 1) as grader:
        absent, unexported = (
            score(bonus, grader.grade(files, Selection(frozenset({"edit_distance"}), shrink=False)))
            for files in (
                old | {init: OLD_INIT},
                reference_files(week) | {init: OLD_INIT + b"from . import editing\n"},
            )
        )
    assert {test.outcome for test in absent.exercises[0].tests} == {"unwritten"}
    assert absent.findings == []
    assert unexported.findings
