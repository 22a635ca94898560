"""Exercise 2: a best segmentation."""

from types import MappingProxyType

from coursekit.unigram_cases import models
from hypothesis import given
from hypothesis import strategies as st
from unigram import viterbi
from unigram_oracle import best_score, check_best

from autograder.testing import as_list, expect, live, unchanged


def check(word, log_probs):
    result = as_list(viterbi(word, log_probs))
    assert len(result) == 2, f"The result should be the pieces and their score, but it is {result}."
    check_best(result[0], [word], log_probs)
    expect(result[1], best_score(word, log_probs), "the score")


def test_unknown_competes_with_pieces():
    """<unk> is open to every character that is not itself a piece, even where a longer piece covers it."""
    check("xabc", {"xa": -6.0, "b": -6.0, "c": -6.0, "abc": -1.0})
    check("cbax", {"ax": -6.0, "b": -6.0, "c": -6.0, "cba": -1.0})
    check("abcd", {"ab": -2.0, "bcd": -1.0})
    check("abcd", {"cd": -2.0, "abc": -1.0})
    check("ba", {"ab": -1.0})


def test_ties_with_unknowns():
    """Any best segmentation is right, with or without <unk>, if its unknown neighbours are fused."""
    check("xax", {"xa": -1.0, "ax": -1.0})
    check("xabc", {"xa": -5.5, "b": -5.5, "c": -5.5, "abc": -1.0})
    check("xxxxx", {"xx": -1.0})
    check("yxaxy", {"xa": -1.0, "ax": -1.0})


def test_pieces_are_taken_as_given():
    """A piece may have any length and any characters, and the word is neither marked nor normalised."""
    check("abcdefghijklmnopqrstuvwxyz!", {"abcdefghijklmnopqrstuvwxyz": -2.0, "!": -1.0})
    check("▁A\ufb01.😀e\u0301", {"▁A": -1.0, "\ufb01": -2.0, ".😀": -2.5, "e": -1.0, "fi": -0.5})
    check("<unk>x", {"<": -1.0, "unk>": -2.0})


def test_scores_of_any_size():
    """Scores are added as they are, whether 0, very low or very close."""
    check("aa", {"a": 0.0})
    check("ab", {"a": -1.0, "b": -1.0, "ab": -2.000001})
    check("ab", {"a": -1.0, "b": -1.0, "ab": -1.999999})
    check("abab", {"a": -500.0, "b": -500.0, "ab": -900.0})
    check("ab", {"a": -1e10, "b": -1e10})
    check("c" * 100 + "ab", {"a": -1.0, "b": -1.0, "ab": -3.0, "c": -9.0})


def test_calls_are_independent():
    """log_probs, which may be any mapping, is left unchanged, and nothing carries over between calls."""
    log_probs = {"a": -1.0, "b": -1.0, "ab": -3.0}
    with unchanged(log_probs):
        check("abx", log_probs)
    check("abx", MappingProxyType({"a": -1.0, "b": -1.0, "ab": -1.5}))
    kept = live(dict, log_probs)
    expect(viterbi(word="abx", log_probs=kept), (["a", "b", "<unk>"], -15.0))
    kept.update({"ab": -0.5})
    expect(viterbi("abx", kept), (["ab", "<unk>"], -11.5))


@given(st.text("ab", max_size=8), models(complete=True))
def test_any_word_of_known_characters(word, log_probs):
    """The pieces are a best segmentation of the word, and the score is theirs."""
    check(word, log_probs)


@given(st.text("abc", max_size=8), models("abc"))
def test_any_word(word, log_probs):
    """The pieces are a best segmentation, with <unk> allowed and fused, and the score is theirs."""
    check(word, log_probs)
