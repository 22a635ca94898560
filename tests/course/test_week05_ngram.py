"""The n-gram reference against exact small cases, nltk, and KenLM's perplexities on WikiText-2."""

import doctest
import math
import re
from fractions import Fraction

import corpora
import pytest

from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import Edit, edited, read_mistakes
from autograder.trusted.feedback.diagnosis import records_of
from autograder.trusted.feedback.points import points
from autograder.trusted.runner.plan import Selection

ORDERS = [1, 2, 3, 4, 5]
WIKITEXT_ORDERS = [pytest.param(n, marks=[pytest.mark.slow] if n > 2 else []) for n in ORDERS]
SMALL = [["a", "b"], ["a", "a"], ["b"]]
QUERIES = [("a", []), ("b", ["a"]), ("</s>", ["a", "b"]), ("a", ["b"]), ("z", ["a"]), ("a", ["z"])]
SMALL_PROBABILITIES = [
    ("MLE", (1,), "3/8 1/4 3/8 3/8 0 3/8"),
    ("MLE", (2,), "2/3 1/3 1 0 0 0"),
    ("AddK", (2, 1.0), "3/7 2/7 1/2 1/6 1/7 1/4"),
    ("AddK", (3, 0.5), "1/2 3/8 1/2 1/6 1/8 1/4"),
    ("Interpolated", (2,), "47/96 7/24 21/32 5/32 1/16 5/16"),
    ("Interpolated", (3, 0.75), "331/512 29/64 491/512 11/512 1/256 11/32"),
    ("KneserNey", (1,), "45/128 29/128 45/128 45/128 9/128 45/128"),
    ("KneserNey", (2,), "109/192 119/384 189/256 29/256 9/128 29/96"),
    ("KneserNey", (3,), "109/192 183/512 823/1024 87/1024 27/512 29/96"),
]

# Trained on the validation file and scored on the test file, for n = 1 to 5. The rows of MLE and AddK are
# nltk's, given this course's padding and vocabulary. No outside tool computes the other three.
WIKITEXT = {
    ("MLE",): [564.892064571, math.inf, math.inf, math.inf, math.inf],
    ("AddK", 1.0): [569.192085919, 1780.61966149, 7237.91417623, 11181.4632773, 12263.6227403],
    ("AddK", 0.01): [564.875160057, 605.96546627, 3102.72882072, 7865.9579313, 10711.1490287],
    ("Interpolated", 0.5): [782.469755457, 305.38670224, 310.320054386, 337.266607415, 349.243679811],
    ("KneserNey", 0.75): [564.892064571, 256.402840859, 255.804585915, 264.122972931, 266.797999585],
    ("KneserNey", None): [564.116317321, 250.417233013, 238.010291122, 236.287188218, 235.485578551],
}
# KenLM refuses <unk> in a corpus, so for these it is renamed UNK in both files. The second row is from
# kpu/kenlm 4cb443e: `lmplz -o n`, then `query`, including OOVs (n = 1 from the ARPA file).
RENAMED = [882.594664566, 399.66376904, 379.251051812, 376.088456838, 375.05240319]
KENLM = [882.594659, 399.663821, 379.251004, 376.088408, 375.052352]


@pytest.fixture(scope="module")
def ngram(solution):
    return solution("week05_ngram", "ngram")


@pytest.fixture(scope="module")
def wikitext(data):
    return [
        [line.split() for line in data(f"wikitext-2/{name}.txt").split("\n") if line.strip()]
        for name in ("valid", "test")
    ]


def fractions(text):
    return pytest.approx([float(Fraction(part)) for part in text.split()], rel=1e-12)


@pytest.mark.parametrize(("name", "arguments", "expected"), SMALL_PROBABILITIES)
def test_small_probabilities(ngram, name, arguments, expected):
    model = getattr(ngram, name)(SMALL, *arguments)
    assert [model.prob(word, history) for word, history in QUERIES] == fractions(expected)


def test_small_modified_kneser_ney_agrees_with_kenlm(ngram):
    model = ngram.KneserNey([list("abbcccdddd")], 1, discount=None)
    assert model.vocab == ["</s>", "<unk>", "a", "b", "c", "d"]
    assert model.distribution().tolist() == fractions("13/132 7/132 13/132 25/132 31/132 43/132")
    assert model.perplexity([["a", "d"]]) == pytest.approx(6.81484, rel=1e-5)


def test_small_samples(ngram):
    model = ngram.KneserNey(SMALL, 2)
    assert [model.sample(seed, max_length=8) for seed in range(5)] == [["a"], ["a", "b"], ["a"], [], ["b"]]


def test_wikitext_sizes(ngram, wikitext):
    sizes = [(len(part), sum(ngram.count_ngrams(part, 1).values())) for part in wikitext]
    assert sizes == [(2461, 216347), (2891, 244102)]
    assert len(ngram.MLE(wikitext[0], 1).vocab) == 13777


@pytest.mark.parametrize("n", WIKITEXT_ORDERS)
@pytest.mark.parametrize("row", WIKITEXT, ids=lambda row: "-".join(map(str, row)))
def test_wikitext_perplexity(ngram, wikitext, row, n):
    (train, test), (name, *setting) = wikitext, row
    found = getattr(ngram, name)(train, n, *setting).perplexity(test)
    assert found == pytest.approx(WIKITEXT[row][n - 1], rel=1e-9)


@pytest.mark.parametrize("n", WIKITEXT_ORDERS)
def test_wikitext_perplexity_agrees_with_kenlm(ngram, wikitext, n):
    train, test = (
        [["UNK" if token == "<unk>" else token for token in sentence] for sentence in part]
        for part in wikitext
    )
    found = ngram.KneserNey(train, n, discount=None).perplexity(test)
    assert found == pytest.approx(RENAMED[n - 1], rel=1e-9)
    assert found == pytest.approx(KENLM[n - 1], rel=1e-5)


@pytest.mark.parametrize("n", [1, 2, 3])
@pytest.mark.parametrize("k", [None, 1.0, 0.01])
def test_agrees_with_nltk(ngram, wikitext, n, k):
    from nltk import lm
    from nltk.util import ngrams

    train = wikitext[0][:100]
    ours = ngram.MLE(train, n) if k is None else ngram.AddK(train, n, k)
    # nltk always counts <s> in V if it knows it. Padding with a word of the vocabulary that no context
    # holds gives the same counts and the right V.
    start = "</s>"
    vocabulary = lm.Vocabulary({"</s>"}.union(*train) - {"<unk>"}, unk_label="<unk>")
    theirs = lm.MLE(n, vocabulary) if k is None else lm.Lidstone(k, n, vocabulary)

    def windows(sentence):
        return list(ngrams([start] * (n - 1) + [*sentence, "</s>"], n))

    theirs.fit(map(windows, train))
    assert len(theirs.vocab) == len(ours.vocab)
    for test in (train[:10], wikitext[1][:10]):
        scored = [window for sentence in test for window in windows(sentence)]
        found = [ours.prob(word, s[:i]) for s in test for i, word in enumerate([*s, "</s>"])]
        assert found == pytest.approx([theirs.score(window[-1], window[:-1]) for window in scored], rel=1e-9)
        assert ours.perplexity(test) == pytest.approx(theirs.perplexity(scored), rel=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "setting", "values", "best", "expected"),
    [
        ("AddK", "k", [0.0001, 0.001, 0.01, 0.1, 1], 0.01, 606),
        ("Interpolated", "weight", [step / 10 for step in range(1, 10)], 0.6, 296),
    ],
)
def test_the_handouts_tuned_bigrams(ngram, wikitext, name, setting, values, best, expected):
    (train, test), method = wikitext, getattr(ngram, name)
    border = len(train) * 9 // 10
    model, scores = method(train[:border], 2), {}
    for value in values:
        setattr(model, setting, value)
        scores[value] = model.perplexity(train[border:])
    assert min(scores, key=scores.get) == best
    assert round(method(train, 2, best).perplexity(test)) == expected


def test_the_handouts_continuation_counts(ngram, wikitext):
    bigrams = ngram.count_ngrams(wikitext[0], 2)
    for word, expected in (("States", (107, 2)), ("because", (77, 65))):
        counts = [count for (_, last), count in bigrams.items() if last == word]
        assert (sum(counts), len(counts)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("MLE", "1 0 0 0"),
        ("AddK", "1/2 1/6 1/6 1/6"),
        ("Interpolated", "21/32 2/32 5/32 4/32"),
        ("KneserNey", "189/256 9/256 29/256 29/256"),
    ],
)
def test_the_handouts_distributions(ngram, name, expected):
    assert getattr(ngram, name)(SMALL, 2).distribution(["b"]).tolist() == fractions(expected)


def test_the_handouts_examples(ngram):
    handout = (corpora.ROOT / "assignments/week05_ngram/README.md").read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", handout, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, dict(vars(ngram)), "handout", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


# Faults that show only at an edge. Each is one or more known mistakes, with an exercise that it reaches.
NARROW_FAULTS = [
    ("counting", ["unigrams-get-a-start-marker", "n-never-checked"]),
    ("counting", ["tuple-sentence-fails"]),
    ("mle", ["start-marker-in-vocab"]),
    ("modified", ["t4-required"]),
    ("modified", ["unigram-model-counts-predecessors"]),
    ("evaluation", ["tuple-history-fails"]),
]


@pytest.fixture(scope="module")
def grader():
    with LocalGrader(find_course(corpora.ROOT).week("week05_ngram"), 1) as grader:
        yield grader


@pytest.mark.slow
@pytest.mark.usefixtures("shared_plans")
def test_a_narrow_fault_leaves_most_of_an_exercise(grader):
    week = grader.week
    edits = {mistake.id: mistake.edits for mistake in read_mistakes(week)}
    exercises = {exercise.id: exercise for exercise in week.exercises}
    for name, mistakes in NARROW_FAULTS:
        files = edited(reference_files(week), week.package, [e for each in mistakes for e in edits[each]])
        records = grader.grade(files, Selection(frozenset({name}), shrink=False)).records
        assert points(100, records_of(exercises[name], records)) > 66, (name, mistakes)


@pytest.mark.slow
def test_every_property_is_drawn_once_for_a_class(grader):
    plan = grader.plan()
    properties = {record.key for record in plan.evidence.records if record.generated}
    assert properties and properties == set(plan.examples)


@pytest.mark.slow
def test_a_sample_that_needs_right_probabilities_is_not_run_on_wrong_ones(grader):
    """This `sample` is right, but never ends if all the probabilities are 0, as these trigrams' are."""
    edits = [
        Edit(file="models.py", old="if total else 0.0", new="if total and self.n != 3 else 0.0"),
        Edit(file="models.py", old="cumulative /= cumulative[-1]", new="if not cumulative[-1]: continue"),
    ]
    files = edited(reference_files(grader.week), grader.week.package, edits)
    records = grader.grade(files, Selection(frozenset({"sample"}), shrink=False)).records
    assert {record.outcome for record in records} == {"passed"}
