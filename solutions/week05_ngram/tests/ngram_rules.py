"""The rules that hold for every model, to be checked on each of them against its oracle."""

from coursekit.corpus import prose
from coursekit.ngram_cases import corpora, expect_prob, sentences

from autograder.testing import expect, expect_error, live, unchanged

__tracebackhide__ = True


# Corpora are made anew for each use, so that code which changes one spoils no other test.
def xy_corpus():
    return [["x", "y", "x", "y"], ["y", "x", "x"], [], ["x", "y", "w"], ["x", "y", "w"]]


def with_unk():
    return [["<unk>", "x", "y"], ["x", "<unk>", "<unk>", "y"], ["<unk>", "x"], ["y", "y"]]


def odd_tokens():
    return [
        ["The", "the", "9", ","],
        ["a b", "c", "\u00e9"],
        ["a", "b c", "e\u0301"],
        ["ab", "你", "<UNK>"],
    ]


training_corpora = corpora("x", "y", "w", "<unk>")
held_out_sentences = sentences("x", "y", "w", "<unk>", "new")


def prose_sentences(start, stop):
    """Words `start` to `stop` of the course's prose, eight to a sentence."""
    words = prose().split(maxsplit=stop)[start:stop]
    return [words[i : i + 8] for i in range(0, len(words), 8)]


def expect_same(model, oracle, *histories, words=None):
    for history in histories:
        for word in words or [*oracle.vocab, "new"]:
            expect_prob(model, word, history, oracle.prob(word, history))


def check_contexts(kind, oracle):
    for n in (1, 2, 3, 6):
        model, right = kind(xy_corpus(), n), oracle(xy_corpus(), n)
        expect(model.prob("x"), float(right.prob("x")), f"for prob('x') with n = {n}")
        histories = ["x"], ["y", "x"], ["x", "y", "x"], ["w", "x"], ["w"] * 6 + ["x", "y"]
        expect_same(model, right, *histories, words=["x", "y", "</s>"])


def check_vocabulary(kind, oracle):
    for corpus in (odd_tokens(), with_unk(), [[]]):
        expect(kind(corpus, 3).vocab, oracle(corpus, 3).vocab, "the vocab")
    histories = ["The"], ["the"], ["a b", "c"], ["a", "b c"], ["ab"], ["a", "b"]
    words = ["the", "The", "\u00e9", "e\u0301", "你", "<UNK>"]
    expect_same(kind(odd_tokens(), 3), oracle(odd_tokens(), 3), *histories, words=words)


def check_unknowns(kind, oracle):
    histories = [], ["new"], ["<unk>"], ["new", "x"], ["x", "new"]
    expect_same(kind(with_unk(), 3), oracle(with_unk(), 3), *histories)


def check_training_input(kind, oracle):
    model = kind(iter([tuple(sentence) for sentence in xy_corpus()]), n=3)
    expect_same(model, oracle(xy_corpus(), 3), (), ("x",), ("x", "y"))
    expect_same(kind([[]], 2), oracle([[]], 2), [])
    expect_error(ValueError, lambda: kind([], 2))
    expect_error(ValueError, lambda: kind(iter([]), 2))
    expect_error(ValueError, lambda: kind(xy_corpus(), 0))
    expect_error(ValueError, lambda: kind(xy_corpus(), -1))


def check_independence(kind, oracle):
    corpus, history = xy_corpus(), ["new", "x"]
    with unchanged(corpus, history):
        first = kind(corpus, 3)
        expect_same(first, oracle(xy_corpus(), 3), history, ["x"], ["w", "w"])

    sentence = live(list, ["y", "x", "v"])
    second = kind([sentence, ["x", "x"]], 3)
    sentence.clear()
    expect_same(second, oracle([["y", "x", "v"], ["x", "x"]], 3), ["x"], ["y", "x"])

    expect_same(first, oracle(xy_corpus(), 3), ["w", "w"], ["x"], ["new", "x"], ["y", "x"])
    expect(first.vocab, oracle(xy_corpus(), 3).vocab, "the first model's vocab, after all these calls")
