"""The stemming reference against Porter's word list and nltk, and its graded examples against every rule."""

import ast
import doctest
import re

import corpora
import pytest
from coursekit.alignments import expect_cheapest
from coursekit.stemming_cases import letters
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk import edit_distance
from nltk.stem import PorterStemmer

from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import find_course
from autograder.trusted.course.mistakes import read_mistakes, with_mistake
from autograder.trusted.feedback.diagnosis import records_of
from autograder.trusted.feedback.points import points
from autograder.trusted.runner.plan import Selection

NLTK = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
STEMS = {
    **{"runner": "runner", "running": "run", "policy": "polici", "police": "polic", "arm": "arm"},
    **{"army": "armi", "universal": "univers", "university": "univers", "universe": "univers"},
    **{"s": "", "as": "a", "is": "i", "possibly": "possibli", "conformably": "conform", "analogy": "analogi"},
    **{"trekking": "trek", "revving": "rev", "agreement": "agreement", "feed": "feed"},
    "generalizations": "gener",
}
AFTER_STEP_1 = {
    **{"caresses": "caress", "ponies": "poni", "agreed": "agree", "hopping": "hop", "falling": "fall"},
    **{"filing": "file", "sing": "sing", "happy": "happi", "sky": "sky"},
}
MEASURES = {"tree": 0, "by": 0, "trouble": 1, "ivy": 1, "oaten": 2, "private": 2, "syzygy": 2, "toy": 1}
LEMMAS = {
    **{"ran verb": "run", "ran noun": "ran", "running verb": "run", "hoping verb": "hope"},
    **{"hopped verb": "hop", "falling verb": "fall", "wolves noun": "wolf", "knives noun": "knives"},
    **{"planes noun": "plan", "biggest adj": "big", "happier adj": "happy"},
}
# Changes that no word can show, because a later step does the same work.
UNSEEN = {
    # Step 3 removes the same `ness`.
    *["ousness: removed", "ousness: m off by 1", "iveness: m off by 1"],
    *[f"{suffix}: m off by -1" for suffix in ("iveness", "fulness", "ousness")],
    # After a base with m = 1, step 4 cuts the word at the same place.
    *[f"{suffix}: m off by 1" for suffix in ("izer", "ation", "alism", "aliti", "iviti")],
    *[f"{suffix}: m off by 1" for suffix in ("icate", "alize", "iciti", "ical")],
}


def nltk_step1(word):
    return NLTK._step1c(NLTK._step1b(NLTK._step1a(word)))


def examples(exercise):
    """The words that an exercise's graded tests spell out in dicts, with their answers."""
    return {
        key.value: value.value
        for side in ("assignments", "solutions")
        for statement in ast.parse(
            (corpora.ROOT / side / "week08_stemming/tests" / f"test_{exercise}.py").read_bytes()
        ).body
        if not getattr(statement, "name", "").startswith("test_checkpoint")
        for node in ast.walk(statement)
        if isinstance(node, ast.Dict)
        for key, value in zip(node.keys, node.values, strict=True)
    }


@pytest.fixture(scope="module")
def stemming(solution):
    return solution("week08_stemming", "stemming")


@pytest.fixture(scope="module")
def porter(data):
    """Each word of Porter's list with its published stem. That of `s` is an empty line."""
    words, stems = (data(f"porter/{name}.txt").split("\n")[:-1] for name in ("voc", "output"))
    return dict(zip(words, stems, strict=True))


def test_all_of_porters_list_stems_as_published(stemming, porter):
    assert len(porter) == 42_603
    assert len(set(porter.values())) == 25_781
    assert sum("'" in word for word in porter) == 14
    assert [word for word, stem in porter.items() if stemming.stem(word) != stem] == []


def test_step1_and_measure_on_the_list(stemming, porter):
    assert sum(stemming.step1(word) != word for word in porter) == 20_385
    assert sum(map(stemming.measure, porter)) == 98_487
    assert [word for word in porter if stemming.step1(word) != nltk_step1(word)] == []
    assert [word for word in porter if stemming.measure(word) != NLTK._measure(word)] == []


def test_collisions_on_the_list(stemming, porter):
    groups = stemming.collisions({word: stemming.stem(word) for word in porter})
    assert len(groups) == 8614
    assert groups["univers"] == ["universal", "universally", "universe", "universities", "university"]


def test_recorded_values(stemming):
    assert {word: stemming.stem(word) for word in STEMS} == STEMS
    assert {word: stemming.step1(word) for word in AFTER_STEP_1} == AFTER_STEP_1
    assert {word: stemming.measure(word) for word in MEASURES} == MEASURES


def test_recorded_lemmas(stemming):
    nouns, verbs = ["plan", "plane", "wolf", "knife"], ["run", "hop", "hope", "fall"]
    lexicon = {"noun": nouns, "verb": verbs, "adj": ["big", "happy"]}
    lemmatizer = stemming.Lemmatizer(lexicon, {("ran", "verb"): "run"})
    assert {key: lemmatizer.lemmatize(*key.split()) for key in LEMMAS} == LEMMAS


@settings(max_examples=300, deadline=None)
@given(letters(), st.sampled_from(["", "s", "ies", "eed", "ed", "ing", "y"]))
def test_made_up_words_agree_with_nltk(stemming, base, ending):
    for suffix in ["", *stemming.porter.STEP_2, *stemming.porter.STEP_3, *stemming.porter.STEP_4]:
        word = base + suffix + ending
        assert stemming.stem(word) == NLTK.stem(word)


@pytest.mark.parametrize(
    ("exercise", "tool"), [("measure", NLTK._measure), ("step1", nltk_step1), ("stem", NLTK.stem)]
)
def test_graded_examples_agree_with_nltk_and_are_not_on_the_list(exercise, tool, porter):
    answers = examples(exercise)
    assert len(answers) > 30
    assert {word: tool(word) for word in answers} == answers
    assert answers.keys() & porter.keys() == set()


def test_graded_examples_pin_every_rule_of_steps_2_to_4(stemming, monkeypatch):
    """Removing one rule, changing what it leaves, or moving its bound on m must change a graded answer."""
    module, answers = stemming.porter, examples("stem")
    replace, unseen = module._replace, set()

    def goes_unseen(table, suffix, changed, shift):
        def faulty(word, rules, min_measure):
            if rules is not table:
                return replace(word, rules, min_measure)
            longest = max(filter(word.endswith, changed), key=len, default=None)
            return replace(word, changed, min_measure + shift * (longest == suffix))

        monkeypatch.setattr(module, "_replace", faulty)
        return all(stemming.stem(word) == answer for word, answer in answers.items())

    tables = (module.STEP_2, module.STEP_3, module.STEP_4)
    assert [len(table) for table in tables] == [20, 7, 19]
    for table in tables:
        for suffix, ending in table.items():
            faults = {
                "removed": ({old: new for old, new in table.items() if old != suffix}, 0),
                "longer ending": (table | {suffix: ending + "k"}, 0),
                "shorter ending": (table | {suffix: ending[:-1] if ending else "k"}, 0),
                "m off by -1": (table, -1),
                "m off by 1": (table, 1),
            }
            unseen |= {f"{suffix}: {name}" for name in faults if goes_unseen(table, suffix, *faults[name])}
    assert unseen == UNSEEN


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("abc", max_size=8), st.text("abc", max_size=8))
def test_distances_and_alignments_agree_with_nltk(stemming, source, target):
    distance = edit_distance(source, target)
    assert stemming.edit_distance(source, target) == distance
    expect_cheapest(stemming.align(source, target), source, target, distance)


def test_the_handouts_table_of_distances():
    handout = (corpora.ROOT / "assignments/week08_stemming/README.md").read_text(encoding="utf-8")
    rows = handout[handout.index("| (empty) | **0**") :].splitlines()[:5]
    assert [list(map(int, re.findall(r"\d", row))) for row in rows] == [
        [edit_distance("blog"[:i], "logs"[:j]) for j in range(5)] for i in range(5)
    ]


def test_the_handouts_examples(stemming):
    handout = (corpora.ROOT / "assignments/week08_stemming/README.md").read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", handout, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, dict(vars(stemming)), "handout", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


@pytest.mark.slow
@pytest.mark.usefixtures("shared_plans")
def test_a_narrow_fault_leaves_most_of_an_exercise():
    week = find_course(corpora.ROOT).week("week08_stemming")
    mistakes = {mistake.id: mistake for mistake in read_mistakes(week)}
    exercises = {exercise.id: exercise for exercise in week.exercises}
    with LocalGrader(week, 1) as grader:
        for name in (
            "counts-vowel-runs",
            "empty-stem-raises",
            "one-letter-base-raises",
            "missing-pos-raises",
        ):
            exercise = exercises[mistakes[name].exercise]
            files = with_mistake(week, reference_files(week), mistakes[name])
            records = grader.grade(files, Selection(frozenset({exercise.id}), shrink=False)).records
            assert 66 < points(100, records_of(exercise, records)) < 100, name
