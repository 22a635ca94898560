"""Porter's stemmer, as it was published in 1980."""

### BEGIN SOLUTION
from collections.abc import Mapping

from .letters import ends_double, has_vowel, is_short, measure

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
STEP_3 = {"icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": ""}
STEP_4_SUFFIXES = "al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize"
STEP_4 = dict.fromkeys(STEP_4_SUFFIXES.split(), "")
### END SOLUTION


def step1(word: str) -> str:
    """The word after steps 1a, 1b and 1c, each working on the result of the one before.

    A step tries only its longest suffix that ends the word. Conditions are about the base, the word
    without that suffix. "Short" means m = 1 and ending in consonant, vowel, consonant but not w, x or y.

    1a. sses -> ss, ies -> i, ss stays, s goes.
    1b. eed -> ee if m > 0. ed and ing go if the base has a vowel, and then the first of these that fits
        is done: at, bl and iz gain an e; a double consonant (two equal letters, the last a consonant)
        loses a letter unless it is ll, ss or zz; a short base gains an e.
    1c. y -> i if the base has a vowel.

    >>> [step1(word) for word in ("selfies", "blogging", "vaped", "glitchy")]
    ['selfi', 'blog', 'vape', 'glitchi']
    """
    ### BEGIN SOLUTION
    return _step1c(_step1b(_replace(word, STEP_1A, min_measure=0)))
    ### END SOLUTION


def stem(word: str) -> str:
    """The word, however short, after `step1` and then steps 2 to 5b, which are read in the same way.

    2.  If m > 0: ational, ation, ator -> ate; tional -> tion; enci -> ence; anci -> ance; eli -> e;
        izer, ization -> ize; abli -> able; alli, alism, aliti -> al; entli -> ent; biliti -> ble;
        ousli, ousness -> ous; iveness, iviti -> ive; fulness -> ful.
    3.  If m > 0: icate, iciti, ical -> ic; alize -> al; ative, ful and ness go.
    4.  If m > 1 these go: al, ance, ence, er, ic, able, ible, ant, ement, ment, ent, ou, ism, ate, iti,
        ous, ive, ize, and ion if the base also ends in s or t.
    5a. e goes if m > 0 and the base is not short.
    5b. ll -> l if the whole word has m > 1.

    >>> [stem(word) for word in ("lexicalizations", "tokenizer", "uninstalled")]
    ['lexic', 'token', 'uninstal']
    """
    ### BEGIN SOLUTION
    word = step1(word)
    word = _replace(word, STEP_2, min_measure=1)
    word = _replace(word, STEP_3, min_measure=1)
    word = _step4(word)
    return _step5b(_step5a(word))
    ### END SOLUTION


### BEGIN SOLUTION
def _replace(word: str, rules: Mapping[str, str], min_measure: int) -> str:
    """Apply the rule with the longest suffix. If its base is too small, no other rule gets a turn."""
    fitting = [suffix for suffix in rules if word.endswith(suffix)]
    if not fitting:
        return word
    suffix = max(fitting, key=len)
    base = word.removesuffix(suffix)
    return base + rules[suffix] if measure(base) >= min_measure else word


def _step1b(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if measure(word.removesuffix("eed")) > 0 else word
    for suffix in ("ed", "ing"):
        base = word.removesuffix(suffix)
        if word.endswith(suffix) and has_vowel(base):
            return _repair(base)
    return word


def _repair(base: str) -> str:
    """Undo what adding ed or ing did to the spelling."""
    if base.endswith(("at", "bl", "iz")):
        return base + "e"
    if ends_double(base) and base[-1] not in "lsz":
        return base[:-1]
    return base + "e" if is_short(base) else base


def _step1c(word: str) -> str:
    base = word[:-1]
    return base + "i" if word.endswith("y") and has_vowel(base) else word


def _step4(word: str) -> str:
    if word.endswith("ion") and not word.endswith(("sion", "tion")):
        return word
    return _replace(word, STEP_4, min_measure=2)


def _step5a(word: str) -> str:
    base = word[:-1]
    return base if word.endswith("e") and measure(base) > 0 and not is_short(base) else word


def _step5b(word: str) -> str:
    return word[:-1] if word.endswith("ll") and measure(word) > 1 else word


### END SOLUTION
