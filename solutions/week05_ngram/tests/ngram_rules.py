"""The rules that hold for every model, to be checked on each of them against its oracle."""

from coursekit.corpus import prose
from coursekit.ngram_cases import corpora, sentences

from autograder.testing import call_each, expect, expect_error, live, unchanged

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
        [" the", "10", "<b>", "\n"],
    ]


def far_apart():
    """Two sentences whose last words are told apart only by their first, seven tokens earlier."""
    return [["x", *"mmmmmm", "x"], ["y", *"mmmmmm", "y"]]


def modified_corpus():
    """Modified Kneser-Ney accepts its unigrams, with the discounts 1/2, 1/2 and 1."""
    return [list("xyywwwvvvv")]


def many_words():
    return [[f"w{i}" for i in range(start, start + 10)] for start in range(0, 120, 10)]


# For each model, settings that are not its defaults.
SETTINGS = {
    "MLE": {},
    "AddK": {"k": 0.125},
    "Interpolated": {"weight": 0.875},
    "KneserNey": {"discount": 0.25},
}

training_corpora = corpora("x", "y", "w", "<unk>")
held_out_sentences = sentences("x", "y", "w", "<unk>", "new")


def prose_sentences(start, stop):
    """Words `start` to `stop` of the course's prose, eight to a sentence."""
    words = prose().split(maxsplit=stop)[start:stop]
    return [words[i : i + 8] for i in range(0, len(words), 8)]


def expect_same(model, oracle, *histories, words=None):
    cases = [(word, history) for history in histories for word in words or [*oracle.vocab, "new"]]
    expected = oracle.probs(cases)
    for (word, history), right, got in zip(cases, expected, call_each(model.prob, cases), strict=True):
        expect(got, right, f"for prob({word!r}, {history!r})")


def check_contexts(kind, oracle):
    for n in (1, 2, 3, 6):
        model, right = kind(xy_corpus(), n), oracle(xy_corpus(), n)
        expect(model.prob("x"), float(right.prob("x")), f"for prob('x') with n = {n}")
        histories = ["x"], ["y", "x"], ["x", "y", "x"], ["w", "x"], ["w"] * 6 + ["x", "y"]
        expect_same(model, right, *histories, words=["x", "y", "</s>"])


def check_sizes(kind, oracle):
    for n in (7, 8):
        histories = ["x", *"mmmmmm"], ["y", *"mmmmmm"]
        expect_same(kind(far_apart(), n), oracle(far_apart(), n), *histories, words=["x", "y"])
    expect_same(kind(xy_corpus(), 3), oracle(xy_corpus(), 3), ["w"] * 1100 + ["x", "y"], words=["w"])

    def large():
        """A word that follows 270 others, a bigram seen 299 times, and a rare word in the last sentence."""
        return [*([f"w{i}", "y"] for i in range(270)), ["x"] * 300, ["x", "y", "z"]]

    expect_same(kind(large(), 2), oracle(large(), 2), ["x"], words=["x", "y", "z"])


def check_vocabulary(kind, oracle):
    for corpus in ([[]], with_unk(), odd_tokens()):
        expect(kind(corpus, 3).vocab, oracle(corpus, 3).vocab, "the vocab")
    histories = ["The"], ["the"], ["a b", "c"], ["a", "b c"], ["ab"], ["a", "b"]
    words = ["the", "The", "\u00e9", "e\u0301", "你", "<UNK>"]
    model, right = kind(odd_tokens(), 3), oracle(odd_tokens(), 3)
    expect_same(model, right, *histories, words=words)
    expect_same(model, right, [], ["THE"], [" the", "10"], words=["THE", " the", "the", "<b>"])


def check_unknowns(kind, oracle):
    histories = [], ["new"], ["<unk>"], ["new", "x"], ["x", "new"]
    expect_same(kind(with_unk(), 3), oracle(with_unk(), 3), *histories)
    expect_same(kind(with_unk(), 4), oracle(with_unk(), 4), ["x", "new", "other"], ["new", "x", "y"])


def check_training_input(kind, oracle):
    model = kind(iter([tuple(sentence) for sentence in xy_corpus()]), n=3)
    expect_same(model, oracle(xy_corpus(), 3), (), ("x",), ("x", "y"))
    expect_same(kind([[]], 2), oracle([[]], 2), [])
    expect_error(ValueError, lambda: kind([], 2))
    expect_error(ValueError, lambda: kind(iter([]), 2))
    expect_error(ValueError, lambda: kind(xy_corpus(), 0))
    expect_error(ValueError, lambda: kind(xy_corpus(), -1))


def check_names(kind, oracle):
    settings = SETTINGS[oracle.__name__]
    model, right = kind(sentences=xy_corpus(), n=2, **settings), oracle(xy_corpus(), 2, **settings)
    expect(model.prob(word="y", history=["x"]), float(right.prob("y", ["x"])))


def check_independence(kind, oracle):
    corpus, history = xy_corpus(), ["new", "x"]
    with unchanged(corpus, history):
        first = kind(corpus, 3)
        expect_same(first, oracle(xy_corpus(), 3), history, ["x"], ["w", "w"])

    sentence = live(list, ["y", "x", "v"])
    second = kind([sentence, ["x", "x"]], 3)
    sentence.clear()
    expect_same(second, oracle([["y", "x", "v"], ["x", "x"]], 3), ["x"], ["y", "x"])

    settings = SETTINGS[oracle.__name__]
    for n in (3, 2):
        expect_same(kind(xy_corpus(), n, **settings), oracle(xy_corpus(), n, **settings), ["x"])

    expect_same(first, oracle(xy_corpus(), 3), ["w", "w"], ["x"], ["new", "x"], ["y", "x"])
    expect(first.vocab, oracle(xy_corpus(), 3).vocab, "the first model's vocab, after all these calls")
