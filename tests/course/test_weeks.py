"""What holds for every week. `make verify` adds the known mistakes and further seeds."""

import sys

import pytest
from coursekit import corpus, strategies
from support import ROOT, call, run

from autograder.course import find_course

WEEKS = find_course(ROOT).week_names()


@pytest.mark.parametrize("week", WEEKS)
def test_the_reference_and_its_variants_pass_and_the_stub_does_not(week):
    assert " 2/2 " in run("verify", week, "--quick", "--jobs", "1", "--course", ROOT, expect=0).stdout


def test_a_weeks_digest_is_the_same_in_every_process_so_that_a_regrade_keeps_its_results():
    script = (
        "from autograder.course import find_course; from autograder.grading.materials import week_digest\n"
    )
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
