"""What makes a pair rank high. Here a submission is a set of numbers."""

import random
import tracemalloc
from itertools import product
from types import SimpleNamespace

import pytest

from autograder.staff.similarity import overlap
from autograder.staff.similarity.baseline import Baseline
from autograder.staff.similarity.models import TOO_SHORT, TOO_USUAL
from autograder.staff.similarity.ranking import Sample, rank


def part(number, size=200):
    return frozenset(range(1000 * number, 1000 * number + size))


def others(count, common=frozenset()):
    return [Sample(f"s{number}", common | part(100 + number)) for number in range(count)]


def ranked(samples, expected=frozenset(), **options):
    pairs = rank(samples, SimpleNamespace(size=200, expected=expected), **options)
    return {f"{pair.a} {pair.b}": pair for pair in pairs}


def scores(*arguments, **options):
    return {names: pair.similarity for names, pair in ranked(*arguments, **options).items()}


@pytest.mark.parametrize("copies, honest", [(2, 0), (2, 1), (3, 0), (5, 1), (5, 30)])
@pytest.mark.parametrize("expected", [frozenset(), part(1)], ids=["own work", "the reference"])
def test_equal_submissions_come_first_however_many_there_are(copies, honest, expected):
    samples = others(honest, part(1, 100)) + [Sample(f"c{number}", part(1)) for number in range(copies)]
    found = scores(samples, expected)
    assert len(found) == len(samples) * (len(samples) - 1) // 2
    assert list(found.values()) == sorted(found.values(), reverse=True)
    assert all((value == 1) == (names.count("c") == 2) for names, value in found.items())


def test_many_changed_copies_do_not_make_their_code_look_common():
    ring = [Sample(f"c{number}", part(1) | part(10 + number, 50)) for number in range(8)]
    assert scores(ring + others(2))["c0 c1"] == 0.8


def test_code_counts_for_less_if_many_have_it_or_the_reference_does():
    pair = [Sample("a", part(1) | part(2)), Sample("b", part(1) | part(3))]
    assert scores(pair + others(20))["a b"] == 0.5
    assert scores(pair + others(20, part(1)))["a b"] < 0.1
    assert scores(pair + others(20), expected=part(1))["a b"] < 0.3


def test_sharing_next_to_nothing_is_no_evidence():
    assert scores([Sample("a", part(1, 3)), Sample("b", part(1, 3))])["a b"] < 0.2
    assert scores([Sample("a", frozenset()), Sample("b", frozenset())]) == {"a b": 0}
    assert scores([]) == scores(others(1)) == {}


def test_only_a_rare_wrong_answer_raises_the_similarity():
    def sharing(count):
        wrong = [Sample(f"w{number}", part(number), wrong={"f00d": "test_x"}) for number in range(count)]
        return scores(wrong + others(20))["w0 w1"]

    assert (sharing(2), sharing(6)) == (0.2, 0)


def test_a_large_class_gives_only_its_highest_pairs():
    found = scores([*others(30), Sample("copy", part(129))], most=10)
    assert len(found) == 10 and next(iter(found.items())) == ("s29 copy", 1)


def test_short_and_usual_code_come_after_a_ring_of_changed_copies():
    short = [Sample(f"short{number}", part(1, 70)) for number in range(2)]
    usual = [Sample(f"usual{number}", part(2, 130)) for number in range(13)]
    ring = [Sample(f"ring{number}", part(3, 400) | part(10 + number, 100)) for number in range(13)]
    found = ranked(short + usual + ring + others(21))
    first = list(found.values())[: 13 * 12 // 2]
    assert {(pair.a[:4], pair.b[:4], pair.note) for pair in first} == {("ring", "ring", "")}
    assert found["short0 short1"].similarity == found["usual0 usual1"].similarity == 1 > first[0].similarity
    assert (found["short0 short1"].note, found["usual0 usual1"].note) == (TOO_SHORT, TOO_USUAL)
    assert list(ranked(short + usual + ring + others(21), most=len(first)).values()) == first


def test_the_obvious_loop_is_no_evidence_and_does_not_come_first():
    """The class is made up: 13 write the obvious answer, 34 vary it, and two share an odd one."""
    guards = ["not seq", "len(seq) == 0", "seq == () or seq == []", "len(seq) < 1"]
    loops = ["i in range(len(seq))", "i, _ in enumerate(seq)", "i in range(len(list(seq)))"]
    tests = ["x <= seq[i]", "x < seq[i] or x == seq[i]", "seq[i] - x >= 0"]
    usual = [
        f"def search(x, seq):\n    if {guard}:\n        return 0\n    elif x < seq[0]:\n        return 0\n"
        f"    elif x > seq[-1]:\n        return len(seq)\n    place = 0\n    for {loop}:\n"
        f"        if {test}:\n            place = i\n            break\n        else:\n"
        "            continue\n    return place\n"
        for guard, loop, test in product(guards, loops, tests)
    ]
    odd = "def search(x, seq):\n    both = sorted([*seq, x - 0.5])\n    return both.index(x - 0.5)\n"
    baseline = Baseline({}, {"a.py": usual[0].encode()})
    texts = [usual[0]] * 13 + usual[1:35] + [odd] * 2
    pairs = rank(
        [Sample(str(n), baseline.hashes({"a.py": t.encode()})) for n, t in enumerate(texts)], baseline
    )
    assert {pair.note for pair in pairs} == {TOO_SHORT}
    assert (pairs[0].a, pairs[0].b) == ("47", "48")


def test_the_result_does_not_depend_on_how_the_table_of_pairs_is_divided(monkeypatch):
    rng = random.Random(0)
    samples = [
        Sample(f"s{n}", part(n % 9, 160) | set(rng.sample(range(400), 60)), wrong={f"{n % 20}": "test_x"})
        for n in range(40)
    ]
    whole = scores(samples)
    monkeypatch.setattr(overlap, "_ROWS", 7)
    monkeypatch.setattr(overlap, "_HASHES", 50)
    assert scores(samples) == pytest.approx(whole, abs=0.0011)


@pytest.mark.parametrize("own", [0, 5], ids=["identical", "nearly identical"])
def test_memory_grows_in_proportion_to_the_class(own):
    def peak(count):
        samples = [
            Sample(f"s{n}", part(0, 150) | part(n + 1, own), wrong={"f00d": "x"}) for n in range(count)
        ]
        tracemalloc.start()
        try:
            ranked(samples, most=10)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1200) < 5 * peak(300)
