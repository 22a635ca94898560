from collections import Counter, UserDict
from fractions import Fraction

import numpy as np
import pytest

from autograder.testing import as_list, expect, expect_counts, expect_error, unchanged


class Agreeable:
    def __eq__(self, other):
        return True

    def __hash__(self):
        return hash("a")


class AgreeableText(Agreeable, str):
    pass


class AgreeableList(Agreeable, list):
    pass


@pytest.mark.parametrize(
    "got, expected",
    [
        (("a", "b"), ["a", "b"]),
        (iter([["a", "b"]]), [("a", "b")]),
        (np.array([1, 2]), [1, 2]),
        (UserDict({("a", "b"): np.int64(2)}), {("a", "b"): 2}),
        (Fraction(1, 3), 1 / 3),
        (1 + 1e-10, 1.0),
        (1e-13, 0.0),
        (float("inf"), float("inf")),
        (np.True_, True),
    ],
)
def test_every_right_shape_is_accepted(got, expected):
    assert expect(got, expected) is None


@pytest.mark.parametrize(
    "got, expected",
    [
        ("ab", ["a", "b"]),
        ({"a", "b"}, ["a", "b"]),
        ({"a": 1}, ["a"]),
        (1 + 1e-8, 1.0),
        (10**12 + 1, 10**12),
        (float("nan"), 1.0),
        (10**400, 1.0),
        (True, 1),
        (None, []),
        ({"a": 1, "b": 0}, {"a": 1}),
        (Agreeable(), "a"),
        (AgreeableText("b"), "a"),
        (AgreeableList(), ["a"]),
        (iter(int, 1), [0]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_wrong_answer_is_refused(got, expected):
    with pytest.raises(AssertionError):
        expect(got, expected)


def test_counts_may_hold_zeros_but_nothing_else():
    expect_counts(Counter(a=1, b=0), {"a": 1})
    with pytest.raises(AssertionError):
        expect_counts({"a": 1, "b": -1}, {"a": 1})


def test_an_error_may_come_only_when_a_generator_is_read():
    expect_error(ValueError, lambda: (int(text) for text in "x"))
    with pytest.raises(AssertionError, match="should raise ValueError"):
        expect_error(ValueError, lambda: (int(text) for text in "1"))


def test_a_changed_argument_is_noticed():
    items = [2, 1]
    with pytest.raises(AssertionError, match="changed its argument"), unchanged(items):
        items.sort()


def test_a_string_is_no_list():
    with pytest.raises(AssertionError, match="should be a list"):
        as_list("ab", of=str)


def test_the_first_difference_is_marked_and_invisible_characters_are_escaped():
    with pytest.raises(AssertionError) as caught:
        expect(iter(["你", "e\u0301\u200b"]), ["你", "e"])
    assert str(caught.value).strip().splitlines() == [
        "expected  ['你', 'e']",
        "got       ['你', 'e\\u0301\\u200b']",
        "                   ^ first difference",
    ]


def test_a_difference_far_into_a_long_answer_is_still_shown():
    with pytest.raises(AssertionError, match=r"got       \.\.\..*4999, -1\]"):
        expect([*range(5000), -1], list(range(5001)))
