"""Consonants and vowels, in terms of which all of Porter's conditions are stated."""


def measure(stem: str) -> int:
    """Porter's m: how often a vowel is directly followed by a consonant. The stem may be empty.

    The vowels are a, e, i, o, u, and a y that comes right after a consonant. All else is a consonant.

    >>> [measure(stem) for stem in ("spry", "blog", "emoji", "cryptogram")]
    [0, 1, 2, 3]
    """
    raise NotImplementedError
