"""A small lemmatizer."""

from collections.abc import Iterable, Iterator, Mapping

from .letters import ends_in_doubled_letter

RULES = {
    "noun": [("ies", "y"), ("ves", "f"), ("es", ""), ("s", "")],
    "verb": [
        ("ies", "y"),
        ("ied", "y"),
        ("es", "e"),
        ("es", ""),
        ("s", ""),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
    "adj": [("ier", "y"), ("iest", "y"), ("er", "e"), ("er", ""), ("est", "e"), ("est", "")],
}


def _candidates(word: str, pos: str) -> Iterator[str]:
    for suffix, replacement in RULES[pos]:
        if word.endswith(suffix):
            left = word.removesuffix(suffix)
            yield left + replacement
            if suffix in ("ed", "ing", "er", "est") and not replacement and ends_in_doubled_letter(left):
                yield left[:-1]


class Lemmatizer:
    """Finds dictionary forms from a lexicon, exceptions and suffix rules."""

    def __init__(
        self, lexicon: Mapping[str, Iterable[str]], exceptions: Mapping[tuple[str, str], str]
    ) -> None:
        self._lexicon = {pos: set(lemmas) for pos, lemmas in lexicon.items()}
        self._exceptions = dict(exceptions)

    def lemmatize(self, word: str, pos: str) -> str:
        """Return the word's lemma, or the word if none is found."""
        if pos not in RULES:
            raise ValueError(f"unknown part of speech: {pos!r}")
        if (word, pos) in self._exceptions:
            return self._exceptions[word, pos]
        lemmas = self._lexicon.get(pos, set())
        if word in lemmas:
            return word
        for candidate in _candidates(word, pos):
            if candidate in lemmas:
                return candidate
        return word
