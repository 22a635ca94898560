"""The course's own texts, and synthetic corpora that a seed fixes for good."""

import random
from functools import cache
from pathlib import Path

from autograder.testing import remembered

_TEXTS = Path(__file__).parent / "texts"


def _read(folder: str) -> dict[str, str]:
    return {file.stem: file.read_text(encoding="utf-8") for file in sorted((_TEXTS / folder).glob("*.txt"))}


@cache
def prose() -> str:
    """About 40 KB of varied English, one paragraph a line."""
    return "\n".join(_read("english").values())


def passages() -> dict[str, str]:
    """One short passage in each of several languages, by the language's English name."""
    return _read("passages")


@remembered
def synthetic_counts(
    seed: int, types: int, alphabet: str = "etaoinshrdlu", longest: int = 9
) -> dict[str, int]:
    """`types` made-up words whose counts fall with their rank, as those of real words do."""
    if types > sum(len(alphabet) ** length for length in range(1, longest + 1)) // 2:
        raise ValueError("The alphabet is too small for so many words.")
    # Of the generator's methods only random() is promised to stay the same between versions of Python.
    draw = random.Random(seed).random
    counts: dict[str, int] = {}
    while len(counts) < types:
        word = "".join(alphabet[int(draw() ** 2 * len(alphabet))] for _ in range(1 + int(draw() * longest)))
        counts.setdefault(word, max(1, types // (len(counts) + 1)))
    return counts


def synthetic_sentences(seed: int, count: int, types: int = 50, longest: int = 12) -> list[list[str]]:
    """`count` sentences, some empty, over up to `types` words, each word depending on the one before."""
    words = list(synthetic_counts(seed, types))
    draw = random.Random(seed + 1).random
    sentences = []
    for _ in range(count):
        rank, sentence = 0, []
        for _ in range(int(draw() * (longest + 1))):
            start = 3 * rank + 1 if draw() < 0.5 else 0
            rank = (start + int(draw() ** 4 * types)) % types
            sentence.append(words[rank])
        sentences.append(sentence)
    return sentences
