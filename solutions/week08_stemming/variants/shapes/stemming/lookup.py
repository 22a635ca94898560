"""Groups by sorting, and lemmas by substitution."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from types import MappingProxyType

GUESSES = {
    "noun": "ies>y ves>f es> s>",
    "verb": "ies>y ied>y es>e es> s> ed>e ed> ing>e ing>",
    "adj": "ier>y iest>y er>e er> est>e est>",
}


class UnknownPartOfSpeech(ValueError):
    pass


def collisions(stems: Mapping[str, str]) -> Mapping[str, Iterator[str]]:
    ordered = sorted(stems, key=lambda word: (stems[word], word))
    runs = [(stem, tuple(run)) for stem, run in groupby(ordered, key=stems.__getitem__)]
    return MappingProxyType({stem: iter(run) for stem, run in reversed(runs) if run[1:]})


def guesses(word: str, pos: str) -> Iterator[str]:
    yield word
    for rule in GUESSES[pos].split():
        old, new = rule.split(">")
        guess, fits = re.subn(f"{old}$", new, word)
        if fits:
            yield guess
            if rule in ("ed>", "ing>", "er>", "est>") and re.search(r"(.)\1$", guess):
                yield guess[:-1]


class Lemmatizer:
    def __init__(
        self, lexicon: Mapping[str, Collection[str]], exceptions: Mapping[tuple[str, str], str]
    ) -> None:
        self.lexicon = lexicon
        self.exceptions = exceptions

    def lemmatize(self, word: str, pos: str) -> str:
        if pos not in GUESSES:
            raise UnknownPartOfSpeech(pos)
        known = self.lexicon.get(pos, ())
        regular = next((guess for guess in guesses(word, pos) if guess in known), word)
        return self.exceptions.get((word, pos), regular)
