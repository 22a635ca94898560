"""The rules that hold for every model, to be checked on each of them against its oracle."""

import math

import ngram
import ngram_oracle
from coursekit.corpus import prose
from coursekit.ngram_cases import corpora, sentences
from ngram_checks import charge_once, check_simplest, fails, probs, vocab_of

from autograder.testing import as_list, as_number, expect, expect_error, live, plain, remembered, unchanged

__tracebackhide__ = True


# Corpora are made anew for each use, so that code which changes one spoils no other test.
def xy_corpus():
    return [["x", "y", "x", "y"], ["y", "x", "x"], ["x", "y", "w"], ["x", "y", "w"]]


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


@remembered
def prose_sentences(start, stop):
    """Words `start` to `stop` of the course's prose, eight to a sentence."""
    words = prose().split(maxsplit=stop)[start:stop]
    return [words[i : i + 8] for i in range(0, len(words), 8)]


def close(found, expected):
    return all(math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12) for a, b in zip(found, expected, strict=True))


def follows_own_mle(model, oracle, history):
    """Whether the student's MLE is wrong after `history`, and `model` is its formula on what that MLE says."""
    name, size = type(oracle).__name__, len(oracle.vocab)
    cases = [(word, tuple(history)) for word in [*oracle.words, "new"]]
    orders = range(1, oracle.n + 1) if name == "Interpolated" else [oracle.n]
    own = [probs(ngram.MLE([*map(list, oracle.sentences)], j), cases) for j in orders]
    if all(map(close, own, (ngram_oracle.MLE(oracle.sentences, j).probs(cases) for j in orders))):
        return False
    check_simplest(name)
    found = probs(model, cases)
    if name == "AddK":
        # MLE does not tell its c(h), so any count that the corpus could give will do.
        k, most = float(oracle.k), sum(len(sentence) + 1 for sentence in oracle.sentences)
        totals = range(1, most + 1) if any(own[0]) else [0]
        return any(close(found, [(p * c + k) / (c + k * size) for p in own[0]]) for c in totals)
    mixed, weight = [1 / size] * len(cases), float(oracle.weight)
    for row in filter(any, own):
        mixed = [weight * p + (1 - weight) * lower for p, lower in zip(row, mixed, strict=True)]
    return close(found, mixed)


def expect_same(model, oracle, *histories, words=None):
    """Compare with the oracle, but carry forward the mistakes in vocab and MLE that `mle` charges for."""
    cases = [(word, history) for history in histories for word in words or [*oracle.vocab, "new"]]
    found, expected = probs(model, cases), oracle.probs(cases)
    if close(found, expected):
        return
    vocab = vocab_of(model, oracle.sentences)
    own = oracle if vocab == oracle.vocab else oracle.with_vocab(vocab)
    results, excused = zip(cases, expected, own.probs(cases), found, strict=True), []
    for (word, history), right, also_right, got in results:
        if history in excused or close([got], [right]) or close([got], [also_right]):
            continue
        if isinstance(oracle, ngram_oracle.AddK | ngram_oracle.Interpolated):
            try:
                if follows_own_mle(model, own, history):
                    excused.append(history)
                    continue
            except Exception:  # An MLE that gives no answer excuses nothing.
                pass
        what = f"for prob({word!r}, {history!r})"
        expect(model.prob(word, list(history)), also_right, what)  # The report shows the latest call.
        expect(got, also_right, what)


def shared(check, kind, oracle):
    """Check a rule that all models share. If MLE breaks it too, then `mle` alone is charged for it."""
    charge_once(
        lambda: check(kind, oracle),
        lambda: check(ngram.MLE, ngram_oracle.MLE),
        lambda: check_simplest(oracle.__name__),
    )


def check_same_vocab(kind, oracle):
    """vocab is right, or wrong just as MLE's is."""
    for corpus in (xy_corpus, with_unk, odd_tokens):
        found = plain(kind(corpus(), 3).vocab)
        if found == oracle(corpus(), 3).vocab:
            continue
        if not fails(lambda corpus=corpus: expect(ngram.MLE(corpus(), 3).vocab, oracle(corpus(), 3).vocab)):
            expect(kind(corpus(), 3).vocab, oracle(corpus(), 3).vocab, "the vocab")
        expect(found, ngram.MLE(corpus(), 3).vocab, "the vocab, which is the same in every model")
    model = kind(xy_corpus(), 2)
    seen, unseen = as_number(model.prob("y", ["x"])), as_number(model.prob("w", ["x"]))
    assert seen != unseen, (
        "'y' followed 'x' in training and 'w' did not, so their probabilities should differ."
    )


def check_contexts(kind, oracle):
    for n in (1, 2, 3, 6):
        model, right = kind(xy_corpus(), n), oracle(xy_corpus(), n)
        histories = [], ["x"], ["y", "x"], ["x", "y", "x"], ["w", "x"], ["w"] * 6 + ["x", "y"]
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


def check_odd_tokens(kind, oracle):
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
    expect_same(model, oracle(xy_corpus(), 3), [], ["x"], ["x", "y"])
    expect(
        model.prob("x", ("x", "y")), as_number(model.prob("x", ["x", "y"])), "for a history that is a tuple"
    )
    expect(model.prob("x"), as_number(model.prob("x", [])), "when no history is given")
    expect_same(kind([[]], 2), oracle([[]], 2), [])
    expect_same(kind([["x"], [], []], 3), oracle([["x"], [], []], 3), [])
    expect(
        kind([[]], 2).vocab, [word for word in as_list(kind([["x"]], 2).vocab) if word != "x"], "the vocab"
    )


def check_refusals(kind, oracle):
    assert kind(xy_corpus(), 2).prob("y", ["x"]) > 0, "A bigram that was seen is possible."
    expect_error(ValueError, lambda: kind([], 2))
    expect_error(ValueError, lambda: kind(iter([]), 2))
    expect_error(ValueError, lambda: kind(xy_corpus(), 0))
    expect_error(ValueError, lambda: kind(xy_corpus(), -1))


def check_names(kind, oracle):
    settings = SETTINGS[oracle.__name__]
    model, other = kind(sentences=xy_corpus(), n=2, **settings), kind(xy_corpus(), 2, *settings.values())
    seen, unseen = as_number(other.prob("y", ["x"])), as_number(other.prob("w", ["x"]))
    assert seen != unseen, (
        "'y' followed 'x' in training and 'w' did not, so their probabilities should differ."
    )
    expect(model.prob(word="y", history=["x"]), seen)


def check_independence(kind, oracle):
    corpus, history = xy_corpus(), ["new", "x"]
    with unchanged(corpus, history):
        first = kind(corpus, 3)
        vocab = plain(first.vocab)
        plain(first.prob("x", history))
        expect_same(first, oracle(xy_corpus(), 3), history, ["x"], ["w", "w"])

    sentence = live(list, ["y", "x", "v"])
    second = kind([sentence, ["x", "x"]], 3)
    sentence.clear()
    expect_same(second, oracle([["y", "x", "v"], ["x", "x"]], 3), ["x"], ["y", "x"])

    settings = SETTINGS[oracle.__name__]
    for n in (3, 2):
        expect_same(kind(xy_corpus(), n, **settings), oracle(xy_corpus(), n, **settings), ["x"])

    expect_same(first, oracle(xy_corpus(), 3), ["w", "w"], ["x"], ["new", "x"], ["y", "x"])
    expect(first.vocab, vocab, "the first model's vocab, after all these calls")
