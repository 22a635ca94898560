"""Porter's steps as tables of conditions, with consonants found by looking back."""

import re
from collections.abc import Callable

import numpy as np

Rules = dict[str, tuple[str, Callable[[str], bool]]]


def consonant(text: str, at: int) -> bool:
    if text[at] == "y":
        return at == 0 or not consonant(text, at - 1)
    return text[at] not in "aeiou"


def m(text: str) -> int:
    return sum(consonant(text, at) and not consonant(text, at - 1) for at in range(1, len(text)))


def measure(stem: str) -> np.int64:
    return np.int64(m(stem))


def voiced(text: str) -> bool:
    return not all(consonant(text, at) for at in range(len(text)))


def cvc(text: str) -> bool:
    last = [consonant(text, at) for at in range(len(text))][-3:]
    return last == [True, False, True] and not re.search("[wxy]$", text)


def table(pairs: str, condition: Callable[[str], bool]) -> Rules:
    return {old: (new, condition) for old, _, new in (pair.partition(">") for pair in pairs.split())}


PLURALS = table("s ss>ss ies>i sses>ss", lambda base: True)
VERBS = table("ed ing", voiced) | table("eed>ee", lambda base: m(base) >= 1)
FINAL_Y = table("y>i", voiced)
DOUBLES = table(
    "abli>able aliti>al alism>al alli>al anci>ance ation>ate ational>ate ator>ate biliti>ble eli>e "
    "enci>ence entli>ent fulness>ful iveness>ive iviti>ive ization>ize izer>ize ousli>ous ousness>ous "
    "tional>tion",
    lambda root: m(root) >= 1,
)
SINGLES = table("alize>al ative ful ical>ic icate>ic iciti>ic ness", lambda rest: m(rest) >= 1)
LAST = table(
    "able al ance ant ate ement ence ent er ible ic ism iti ive ize ment ou ous", lambda base: m(base) >= 2
) | table("ion", lambda base: m(base) >= 2 and base[-1] in "st")
FINAL_E = table("e", lambda base: m(base) >= 2 or (m(base) == 1 and not cvc(base)))


def apply(rules: Rules, word: str) -> tuple[str, str]:
    """The new word, and the suffix that was replaced, if any."""
    # The leftmost match that reaches the end is the longest.
    if match := re.search(f"({'|'.join(rules)})$", word):
        new, condition = rules[match[0]]
        base = word[: match.start()]
        if condition(base):
            return base + new, match[0]
    return word, ""


def step1(word: str) -> str:
    word, _ = apply(PLURALS, word)
    word, removed = apply(VERBS, word)
    if removed in ("ed", "ing"):
        if re.search(r"([^lsz])\1$", word) and consonant(word, len(word) - 1):
            word = word[:-1]
        elif re.search("(at|bl|iz)$", word) or (m(word) == 1 and cvc(word)):
            word += "e"
    return apply(FINAL_Y, word)[0]


def stem(word: str) -> str:
    word = step1(word)
    for rules in (DOUBLES, SINGLES, LAST, FINAL_E):
        word, _ = apply(rules, word)
    return np.str_(re.sub("ll$", "l", word) if m(word) >= 2 else word)
