"""The shortcuts that `Selection.shortcuts` switches on give the plain way's results.

`make verify` runs every known mistake. Here only as many run as it takes to compare each test in a failing state.
The option `--every-mistake` compares them all.
"""

import json
from dataclasses import replace
from functools import partial

import pytest
from support import ROOT

from autograder.staff.grading.fingerprints import Fingerprints, fingerprints_path
from autograder.staff.grading.materials import reference_files
from autograder.staff.grading.pool import Pool
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import read_mistakes, with_mistake
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.feedback.diagnosis import fingerprint, records_of
from autograder.trusted.runner.failures import fingerprint_prefix
from autograder.trusted.runner.plan import Selection

for_each_week = pytest.mark.parametrize("week", find_course(ROOT).weeks(), ids=lambda week: week.name)
TIMED = {"speed", "fast_train"}


def failed(records):
    return {record.key for record in records if record.outcome != "passed"}


def fingerprints(exercise, records):
    return fingerprint(exercise, records, hidden=False) | fingerprint(exercise, records, hidden=True)


def compare(run, name, files, selection):
    """Gives the records, which must be the same in both ways."""
    quick, plain = (
        [replace(record, seconds=0) for record in run(files, replace(selection, shortcuts=way)).records]
        for way in (True, False)
    )
    assert quick == plain, name
    return plain


def compare_each_failing_test(run, week, plan, exercise, mistakes):
    """Compare every test of the exercise that any of its mistakes fails, on a mistake that fails it."""
    planned = records_of(exercise, plan.evidence.records)
    properties = {record.key for record in planned if record.generated}
    stored = {known.id: known.public | known.hidden for known in Fingerprints(week).known(run, [exercise])}
    failing = {
        name: {r.key for r in planned if any(each.startswith(fingerprint_prefix(r.key)) for each in prints)}
        for name, prints in stored.items()
    }
    left, unused = set().union(*failing.values()), set(failing)
    unfailed = set(properties)
    while left:
        name = max(sorted(unused), key=lambda name: len(failing[name] & left))
        wanted = failing[name] & left
        selection = Selection(tests=frozenset(wanted | properties), shrink=False)
        records = compare(run, name, mistakes[name], selection)
        if not (wanted <= failed(records) and fingerprints(exercise, records) <= stored[name]):
            # A mistake that keeps state fails as it did in `verify` only after the same earlier tests.
            records = compare(run, name, mistakes[name], Selection(frozenset({exercise.id}), shrink=False))
            assert fingerprints(exercise, records) == stored[name], name
        left -= failed(records)
        unfailed -= failed(records)
        unused.remove(name)
    # Fingerprints leave out the hidden properties, so only a run can tell which mistakes fail those.
    for name in sorted(unused):
        selection = Selection(tests=frozenset(unfailed), shrink=False)
        if unfailed and failed(run(mistakes[name], selection).records):
            unfailed -= failed(compare(run, name, mistakes[name], selection))


@pytest.mark.slow
@for_each_week
@pytest.mark.usefixtures("shared_plans")
def test_on_every_known_mistake_and_variant(week, pytestconfig):
    exercises = [exercise for exercise in week.exercises if exercise.id not in TIMED]
    everything = Selection(frozenset(exercise.id for exercise in exercises), shrink=False)
    reference, known = reference_files(week), read_mistakes(week)
    with Pool(week, 1) as pool:
        plan = sound_plan(pool)
        # The capstone's only property takes the student's tokenizer as a fixture, so it always runs live.
        assert bool(plan.examples) == (week.package != "capstone")
        run = partial(pool.run, plan)
        for name, files in solutions_in(week, "variants").items():
            compare(run, name, files, everything)
        for exercise in exercises:
            mistakes = {
                each.id: with_mistake(week, reference, each) for each in known if each.exercise == exercise.id
            }
            if pytestconfig.getoption("every_mistake"):
                for name, files in mistakes.items():
                    compare(run, name, files, Selection(frozenset({exercise.id}), shrink=False))
            else:
                compare_each_failing_test(run, week, plan, exercise, mistakes)


@for_each_week
def test_the_stored_fingerprints_were_made_for_todays_tests_and_mistakes(week):
    """If not, run `autograder verify --fix`. Stale ones make every command that needs them run the mistakes."""
    stored, today = json.loads(fingerprints_path(week).read_bytes())["mistakes"], Fingerprints(week)
    stamps = {mistake.id: today.stamp(mistake.id) for mistake in read_mistakes(week)}
    assert {name: entry[0] for name, entry in stored.items()} == stamps
