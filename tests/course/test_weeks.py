"""What holds for every week. `make verify` adds the stubs, variants, lazy answers and known mistakes."""

import sys

import pytest
from coursekit import corpus, strategies
from support import ROOT, call, copy_of_real_course

import autograder
from autograder.trusted.course import find_course
from autograder.trusted.course.samples import solutions_in

WEEKS = find_course(ROOT).week_names()


@pytest.mark.slow
@pytest.mark.usefixtures("shared_plans")
def test_every_reference_passes_its_tests_and_the_course_can_be_released(tmp_path, tmp_path_factory):
    course = copy_of_real_course(tmp_path_factory.mktemp("course"))
    autograder.release(tmp_path, everything=True, course=course)  # it refuses a course that is not sound
    assert sorted(path.stem for path in tmp_path.glob(".tokengrade/weeks/*.json")) == WEEKS


@pytest.mark.parametrize("week", WEEKS)
def test_verify_has_two_variants_to_try(week):
    assert len(solutions_in(find_course(ROOT).week(week), "variants")) == 2


def test_a_weeks_digest_is_the_same_in_every_process_so_that_a_regrade_keeps_its_results():
    script = "from autograder.trusted.course import find_course\n"
    script += "from autograder.staff.grading.materials import week_digest\n"
    script += "print(*map(week_digest, find_course().weeks()))"
    first, second = (
        call(sys.executable, "-c", script, cwd=ROOT, env={"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second and len(set(first.split())) == len(WEEKS)


def test_graded_text_does_not_depend_on_the_version_of_unicode():
    text = "".join([*strategies.POOLS, corpus.prose(), *corpus.passages().values()])
    assert [char for char in set(text) if not strategies.is_stable(char)] == []
    assert not strategies.is_stable("\u1e9e") and not strategies.is_stable("\x1c")


def test_the_framework_knows_nothing_of_the_course():
    for file in (ROOT / "autograder").rglob("*.py"):
        assert not any(
            word in file.read_text().lower() for word in ("bpe", "wordpiece", "ngram", "tokenizer")
        ), file
