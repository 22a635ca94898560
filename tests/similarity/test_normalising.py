"""Disguises leave a submission's hashes as they were, and real changes do not."""

import random

import pytest

from autograder.staff.similarity.baseline import Baseline
from autograder.staff.similarity.matching import compare_files

STUB = {
    "lab/steps.py": b"def given(text):\n    return text.lower().split()\n\n"
    b"def longest(text):\n    raise NotImplementedError\n"
}
ORIGINAL = """\
from collections import Counter

def given(text):
    return text.lower().split()

def _size(word):
    return len(word.strip("."))

def longest(text):
    best = []
    most = 0
    for word in Counter(given(text)):
        if _size(word) > most:
            most += _size(word) - most
            best = [word]
        else:
            best.append(word)
    if not best:
        raise ValueError("no words")
    return sorted(best, key=len)
"""
BASELINE = Baseline(STUB, STUB)


def hashes(text):
    return BASELINE.hashes({"lab/steps.py": text.encode()})


def edited(*edits):
    text = ORIGINAL
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


START = "    most = 0\n"
DISGUISES = {
    "renamed": ("best", "found", "word", "w", "_size", "measure", "most", "max", "text", "s"),
    "comments": (START, '    """Start."""\n\n    most = (  # none yet\n        0)\n'),
    "annotations": (START, "    most: int = 0\n", "longest(text):", "longest(text: str) -> list[str]:"),
    "reordered": (f"    best = []\n{START}", f"{START}    best = list()\n"),
    "imports": ("from collections import Counter", "import collections as c", "Counter(", "c.Counter("),
    "unused variables": (
        START,
        f"{START}    a = 1\n    b = []\n    for i in range(a):\n        b.append(i)\n",
    ),
    "unreachable": (
        START,
        f"{START}    if False:\n        most = 9\n",
        "key=len)\n",
        "key=len)\n    most = 1\n",
    ),
    "unused function": ("def _size", "def spare(x):\n    return [x, x + 1]\n\ndef _size"),
    "earlier version": ("def _size", "def longest(x):\n    return [x, x + 1]\n\ndef _size"),
    "printing": (START, f"{START}    print(most)\n", "def _size", "print(given('a b'))\ndef _size"),
    "temporary": ("return sorted(best, key=len)", "out = sorted(best, key=len)\n    return out"),
    "constant": ('"."', "DOT", "def _size", 'DOT = "."\ndef _size'),
    "mirrored": (
        "_size(word) > most",
        "most < _size(word)",
        "most += ",
        "most = most + (",
        "- most",
        "- most)",
    ),
    "branches": (
        "if _size(word) > most:",
        "if not _size(word) > most:\n            best.append(word)\n        else:",
        "[word]\n        else:\n            best.append(word)",
        "[word]",
    ),
    "message": ("no words", "The text is empty."),
    "missing colon": ("if not best:", "if not best"),
    "missing bracket": ("key=len)", "key=len"),
}


@pytest.mark.parametrize("name", DISGUISES)
def test_a_disguise_changes_no_hash(name):
    own = hashes(edited(*DISGUISES[name]))
    assert own >= hashes(ORIGINAL) if name == "constant" else own == hashes(ORIGINAL)


@pytest.mark.parametrize("edit", [("most = 0", "most = 1"), ("> most", ">= most"), ("strip", "rstrip")])
def test_a_real_change_changes_some_hashes(edit):
    own, original = hashes(edited(*edit)), hashes(ORIGINAL)
    assert len(original) / 2 < len(own & original) < len(original)


def test_the_stub_has_no_hashes_of_its_own():
    assert not BASELINE.hashes(STUB)


def test_a_table_and_a_helper_that_the_stub_gives_but_does_not_use_are_left_out():
    given = b"TABLE = {'ies': 'y', 'es': ''}\ndef _cut(word):\n    return word[:-2] + 'x'\ndef stem(word):\n"
    stub = {"a.py": given + b"    raise NotImplementedError\n"}
    own = Baseline(stub, stub).statements({"a.py": given + b"    return TABLE[_cut(word)]\n"})
    assert [each.first for each in own] == [5]


def test_a_change_in_place_is_kept_when_another_name_has_the_value():
    code = "def longest(text):\n    row = text[0]\n    row.append({})\n    return text\n"
    assert hashes(code.format(1)) != hashes(code.format(2))


def test_a_line_that_cannot_be_repaired_costs_only_itself():
    own, original = hashes(edited("best = [word]", "best = = word$")), hashes(ORIGINAL)
    assert len(own & original) > 0.8 * len(original)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(line.strip() for line in ORIGINAL.splitlines()),
        "def longest(text):\n    return " + " + ".join(["text"] * 900),
        "def longest(text):\n    return " + "(" * 500 + ")" * 500,
        "def longest(text):\n    return 0x" + "f" * 9000,
        ORIGINAL + "\0",
    ],
    ids=["no indentation", "long sum", "deep brackets", "huge number", "null byte"],
)
def test_code_that_is_hard_to_read_can_still_be_compared(text):
    assert hashes(text)


def test_random_damage_never_stops_the_comparison():
    rng = random.Random(1)
    for _ in range(60):
        damaged = bytearray(ORIGINAL.encode())
        for _ in range(rng.randrange(1, 6)):
            damaged[rng.randrange(len(damaged))] = rng.choice(b"\n\r\t\x0c\xff\\:(['\" #=")
        both = compare_files("a", {"a.py": bytes(damaged)}, "b", {"b.py": ORIGINAL.encode()}, BASELINE)
        lines = both.a.files["a.py"].count("\n") + 1
        assert all(1 <= match.a.first <= match.a.last <= lines for match in both.matches)


def test_matches_give_the_lines_in_moved_files_and_leave_out_the_stub():
    head, _, tail = ORIGINAL.partition("def longest")
    moved = {"lab/a.py": f"\n\ndef longest{tail}".encode(), "lab/b.py": head.encode()}
    both = compare_files("a", {"lab/steps.py": ORIGINAL.encode()}, "b", moved, BASELINE)
    found = [(m.a.first, m.a.last, m.b.file, m.b.first, m.b.last) for m in both.matches]
    assert found == [(7, 7, "lab/b.py", 7, 7), (10, 20, "lab/a.py", 4, 14)]


def test_code_from_an_older_stub_is_not_the_students_own():
    old = {"lab/steps.py": STUB["lab/steps.py"].replace(b"text.lower().split()", b"sorted(text.split(','))")}
    assert BASELINE.hashes(old)
    both = Baseline(STUB, STUB, old_stubs=[old])
    assert both.hashes(old) == both.hashes(STUB) == frozenset()
