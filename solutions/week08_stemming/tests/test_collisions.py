"""Exercise 4: words that share a stem."""

from coursekit.stemming_cases import stem_tables
from hypothesis import given
from stemming import collisions

from autograder.testing import expect, fresh_import, live, plain, reference, spoil, unchanged

solution = reference("stemming")


def test_two_words_or_more():
    """A stem is listed if two or more keys share it, and a word that is its own stem counts like any other."""
    expect(collisions({"vlog": "vlog", "vlogs": "vlog"}), {"vlog": ["vlog", "vlogs"]})
    expect(collisions({"vlogs": "vlog", "emoji": "emoji"}), {})
    expect(collisions({"vlogs": "vlog", "vlog": "vlo"}), {})
    expect(collisions(stems={}), {})


def test_python_order():
    """Words are sorted as Python sorts strings, whatever their length, the mapping's order or the hash seed."""
    stems = {"zb": "z", "yb": "y", "zaaa": "z", "zz": "z", "ya": "y", "zab": "z", "zc": "z"}
    groups = {"y": ["ya", "yb"], "z": ["zaaa", "zab", "zb", "zc", "zz"]}
    expect(collisions(stems), groups)
    with fresh_import("stemming", hash_seed=1) as other:
        expect(other.collisions(dict(reversed(stems.items()))), groups)


def test_stems_are_taken_as_given():
    """The stems may come from any stemmer, and the empty string is a stem like any other."""
    expect(collisions({"reran": "rerun", "reruns": "rerun"}), {"rerun": ["reran", "reruns"]})
    expect(collisions({"vlogs": "vlogs", "vlogged": "vlog"}), {})
    expect(collisions({"xs": "", "zs": ""}), {"": ["xs", "zs"]})


def test_large_groups():
    """Every shared stem is listed with all its words, however many there are."""
    words = [first + second for first in "abcdefghijkl" for second in "mnopqrstuvwx"]
    groups = {first: [word for word in words if word[0] == first] for first in "abcdefghijkl"}
    expect(collisions({word: word[0] for word in words}), groups)


def test_calls_are_independent():
    """A call leaves its argument alone, and does not depend on earlier calls or results."""
    stems = {"memes": "meme", "emojis": "emoji", "memed": "meme"}
    with unchanged(stems):
        found = plain(collisions(stems))
    expect(found, {"meme": ["memed", "memes"]})
    spoil(live(collisions, stems))
    expect(collisions(stems), {"meme": ["memed", "memes"]})
    expect(collisions({"memes": "x", "emojis": "x", "memed": "meme"}), {"x": ["emojis", "memes"]})


@given(stem_tables())
def test_any_mapping(stems):
    """Each stem that two or more words share is listed with those words, sorted."""
    stems = {"xy": "x", **stems, "xx": "x"}
    expect(collisions(stems), solution.collisions(stems))
