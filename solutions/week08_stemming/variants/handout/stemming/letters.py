"""Porter's terms."""


def pattern(letters: str) -> str:
    """Return a C for each consonant and a V for each vowel."""
    kinds = ""
    for letter in letters:
        is_vowel = letter in "aeiou" or (letter == "y" and kinds.endswith("C"))
        kinds += "V" if is_vowel else "C"
    return kinds


def measure(stem: str) -> int:
    """Count the vowels that are directly followed by a consonant."""
    return pattern(stem).count("VC")


def has_vowel(base: str) -> bool:
    """Tell whether any letter is a vowel."""
    return "V" in pattern(base)


def ends_in_doubled_letter(base: str) -> bool:
    """Tell whether the last two letters are equal."""
    return len(base) >= 2 and base[-1] == base[-2]


def ends_in_double_consonant(base: str) -> bool:
    """Tell whether the last two letters are equal and the last is a consonant."""
    return ends_in_doubled_letter(base) and pattern(base).endswith("C")


def is_short(base: str) -> bool:
    """Tell whether m = 1 and the base ends in CVC, the last not being w, x or y."""
    return measure(base) == 1 and pattern(base).endswith("CVC") and base[-1] not in "wxy"
