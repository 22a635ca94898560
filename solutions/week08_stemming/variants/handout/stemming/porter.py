"""Porter's stemmer of 1980, one function for each step."""

from collections.abc import Iterable

from .letters import ends_in_double_consonant, has_vowel, is_short, measure

STEP_1A = {"sses": "ss", "ies": "i", "ss": "ss", "s": ""}
STEP_2 = {
    "ational": "ate",
    "tional": "tion",
    "enci": "ence",
    "anci": "ance",
    "izer": "ize",
    "abli": "able",
    "alli": "al",
    "entli": "ent",
    "eli": "e",
    "ousli": "ous",
    "ization": "ize",
    "ation": "ate",
    "ator": "ate",
    "alism": "al",
    "iveness": "ive",
    "fulness": "ful",
    "ousness": "ous",
    "aliti": "al",
    "iviti": "ive",
    "biliti": "ble",
}
STEP_3 = {
    "icate": "ic",
    "iciti": "ic",
    "ical": "ic",
    "alize": "al",
    "ative": "",
    "ful": "",
    "ness": "",
}
STEP_4 = [
    "al",
    "ance",
    "ence",
    "er",
    "ic",
    "able",
    "ible",
    "ant",
    "ement",
    "ment",
    "ent",
    "ion",
    "ou",
    "ism",
    "ate",
    "iti",
    "ous",
    "ive",
    "ize",
]


def _split(word: str, suffixes: Iterable[str]) -> tuple[str, str]:
    """Return the base and the longest suffix that ends the word, empty if none does."""
    suffix = max((s for s in suffixes if word.endswith(s)), key=len, default="")
    return word.removesuffix(suffix), suffix


def _step1a(word: str) -> str:
    base, suffix = _split(word, STEP_1A)
    return base + STEP_1A[suffix] if suffix else word


def _repair(left: str) -> str:
    if left.endswith(("at", "bl", "iz")):
        return left + "e"
    if ends_in_double_consonant(left) and not left.endswith(("ll", "ss", "zz")):
        return left[:-1]
    if is_short(left):
        return left + "e"
    return left


def _step1b(word: str) -> str:
    base, suffix = _split(word, ["eed", "ed", "ing"])
    if suffix == "eed" and measure(base) > 0:
        return base + "ee"
    if suffix in ("ed", "ing") and has_vowel(base):
        return _repair(base)
    return word


def _step1c(word: str) -> str:
    base, suffix = _split(word, ["y"])
    return base + "i" if suffix and has_vowel(base) else word


def _step2(word: str) -> str:
    base, suffix = _split(word, STEP_2)
    return base + STEP_2[suffix] if suffix and measure(base) > 0 else word


def _step3(word: str) -> str:
    base, suffix = _split(word, STEP_3)
    return base + STEP_3[suffix] if suffix and measure(base) > 0 else word


def _step4(word: str) -> str:
    base, suffix = _split(word, STEP_4)
    if suffix == "ion" and not base.endswith(("s", "t")):
        return word
    return base if suffix and measure(base) > 1 else word


def _step5a(word: str) -> str:
    base, suffix = _split(word, ["e"])
    if suffix and (measure(base) > 1 or (measure(base) == 1 and not is_short(base))):
        return base
    return word


def _step5b(word: str) -> str:
    return word[:-1] if word.endswith("ll") and measure(word) > 1 else word


def step1(word: str) -> str:
    """Do steps 1a, 1b and 1c."""
    return _step1c(_step1b(_step1a(word)))


def stem(word: str) -> str:
    """Take the word through every step once."""
    for step in (step1, _step2, _step3, _step4, _step5a, _step5b):
        word = step(word)
    return word
