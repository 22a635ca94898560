"""What holds for every term."""

from fractions import Fraction
from itertools import combinations, permutations

import pytest
from books import book_of, work
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import rows_of

from autograder.staff.gradebook.term import totals_of

seeded = settings(
    derandomize=True,
    max_examples=12,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],  # each example writes all of the rules anew
)
HOURS = st.sampled_from([30, 1, 0, 50, 200])
TESTS = ["test_add.py", "test_evens.py::*[1-*", "test_evens.py", "test_tally.py::test_counts"]
CHANGES = ["", "b,1,excused,,Ill.", "d,2,,-60,Copied.", "a,2,40,,Agreed.\nc,2,0,,Missed."]


@st.composite
def syllabuses(draw):
    return {
        "slip_days": draw(st.sampled_from([2, 0, 1, 3])),
        "drop_lowest": draw(st.integers(0, 2)),
        "waive": {week: draw(st.lists(st.sampled_from(TESTS), max_size=1)) for week in (1, 2, 3)},
        "weight": {week: draw(st.sampled_from([1, 0.5, 4])) for week in (1, 2, 3)},
        "late": {name: draw(st.tuples(HOURS, HOURS, HOURS)) for name in "abcd"},
        "overrides": draw(st.sampled_from(CHANGES)),
    }


def under(term, slip_days, drop_lowest, waive, weight, **rest):
    weeks = {week: f"waive: {waive[week]}, weight: {weight[week]}" for week in waive}
    return term.rules(f"slip_days: {slip_days}\ndrop_lowest: {drop_lowest}", weeks, **rest)


@seeded
@given(rules=syllabuses(), week=st.integers(1, 3), test=st.sampled_from(TESTS))
def test_a_slip_day_a_waiver_or_a_dropped_week_never_lowers_a_total(term, rules, week, test):
    before = under(term, **rules).totals()
    for kindness in (
        {"slip_days": rules["slip_days"] + 1},
        {"drop_lowest": rules["drop_lowest"] + 1},
        {"waive": rules["waive"] | {week: [*rules["waive"][week], test]}},
    ):
        for name, total in under(term, **rules | kindness).totals().items():
            assert before[name].percent is None or total.percent >= before[name].percent, kindness


@pytest.mark.slow
@seeded
@given(rules=syllabuses(), order=st.permutations(range(3)))
def test_the_order_in_which_weeks_are_brought_up_to_date_never_matters(term, rules, order):
    def sheets():
        return [rows_of(folder / "grades.csv") for folder in term.results]

    under(term, **rules)
    for place in order:
        term.books([term.results[place]])
    one_by_one = sheets()
    percents = [total.percent for total in term.totals([term.results[place] for place in order]).values()]
    assert percents == [total.percent for total in term.totals().values()] and sheets() == one_by_one


@settings(seeded, max_examples=60)
@given(
    weeks=st.lists(st.tuples(st.integers(0, 100), st.sampled_from([1, 2, 9])), min_size=1, max_size=6),
    drops=st.integers(0, 6),
)
def test_no_other_choice_of_weeks_gives_a_better_total(tmp_path, weeks, drops):
    books = []
    for number, (score, weight) in enumerate(weeks):
        policy = f"drop_lowest: {drops}\nweeks: {{1: {{weight: {weight}}}}}"
        books.append(book_of(tmp_path, {"policy.yaml": policy}, work("a", score=score)))
        books[-1].about.name = f"week0{number}_sums"
    best = max(
        Fraction(sum(score * weight for score, weight in kept), sum(weight for _, weight in kept))
        for kept in combinations(weeks, max(1, len(weeks) - drops))
    )
    assert totals_of(books)[0].percent == int(100 * best) / 100


@pytest.mark.slow
@pytest.mark.parametrize("order", list(permutations((1, 2, 3))), ids=str)
def test_the_order_in_which_weeks_are_graded_never_matters(term, order):
    term.start_again()
    term.rules("slip_days: 3", late={"a": (30, 50, 1), "b": (0, 1, 80)})
    for week in order:
        term.grade(week)
    scores = [[row["score"] for row in rows_of(folder / "grades.csv")[:2]] for folder in term.results]
    assert scores == [["100", "50"], ["80", "70"], ["90", "80"]]
