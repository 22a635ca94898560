"""Consonants and vowels, in terms of which all of Porter's conditions are stated."""


def measure(stem: str) -> int:
    """Porter's m: how often a vowel is directly followed by a consonant. The stem may be empty.

    The vowels are a, e, i, o, u, and a y that comes right after a consonant. All else is a consonant.

    >>> [measure(stem) for stem in ("spry", "blog", "emoji", "cryptogram")]
    [0, 1, 2, 3]
    """
    ### BEGIN SOLUTION
    return shape(stem).count("VC")
    ### END SOLUTION


### BEGIN SOLUTION
def shape(stem: str) -> str:
    """C for each consonant and V for each vowel: `yoyo` is CVCV and `spry` is CCCV."""
    kinds = ""
    for letter in stem:
        is_vowel = letter in "aeiou" or (letter == "y" and kinds.endswith("C"))
        kinds += "V" if is_vowel else "C"
    return kinds


def has_vowel(stem: str) -> bool:
    return "V" in shape(stem)


def ends_double(stem: str) -> bool:
    """Whether the last two letters are equal, and the last is a consonant."""
    return shape(stem).endswith("C") and stem.endswith(stem[-1] * 2)


def is_short(stem: str) -> bool:
    """Whether the stem is one syllable like `vap`, whose vowel a silent e would lengthen."""
    return measure(stem) == 1 and shape(stem).endswith("CVC") and stem[-1] not in "wxy"


### END SOLUTION
