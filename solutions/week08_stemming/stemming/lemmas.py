"""From a word to its dictionary form."""

from collections.abc import Collection, Mapping

### BEGIN SOLUTION
RULES = {
    "noun": [("ies", "y"), ("ves", "f"), ("es", ""), ("s", "")],
    "verb": [
        *[("ies", "y"), ("ied", "y"), ("es", "e"), ("es", ""), ("s", "")],
        *[("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    ],
    "adj": [("ier", "y"), ("iest", "y"), ("er", "e"), ("er", ""), ("est", "e"), ("est", "")],
}
DOUBLING_SUFFIXES = ("ed", "ing", "er", "est")


def _candidates(word: str, pos: str) -> list[str]:
    """What the word might be a form of, the first guess first."""
    found = []
    for suffix, ending in RULES[pos]:
        if word.endswith(suffix):
            base = word.removesuffix(suffix)
            found.append(base + ending)
            if suffix in DOUBLING_SUFFIXES and not ending and base.endswith(base[-1:] * 2):
                found.append(base[:-1])
    return found


### END SOLUTION


class Lemmatizer:
    """Guesses lemmas by suffix rules, and believes only the guesses that a lexicon confirms.

    `lexicon` maps "noun", "verb" or "adj" to its lemmas; a missing one has none. `exceptions` maps
    `(word, pos)` to a lemma, which need not be in the lexicon.
    """

    def __init__(
        self, lexicon: Mapping[str, Collection[str]], exceptions: Mapping[tuple[str, str], str]
    ) -> None:
        ### BEGIN SOLUTION
        self._lemmas = {pos: set(lexicon.get(pos, ())) for pos in RULES}
        self._exceptions = dict(exceptions)
        ### END SOLUTION

    def lemmatize(self, word: str, pos: str) -> str:
        """The exception; else the word if it is a lemma of `pos`; else the first candidate that is; else it.

        Any `pos` but these three is a ValueError, before all else. Each rule that fits gives a candidate:

        noun: ies -> y, ves -> f, es -> nothing, s -> nothing
        verb: ies -> y, ied -> y, es -> e, es -> nothing, s -> nothing, ed -> e, ed -> nothing,
              ing -> e, ing -> nothing
        adj:  ier -> y, iest -> y, er -> e, er -> nothing, est -> e, est -> nothing

        When ed, ing, er or est is replaced by nothing and what is left ends in a doubled letter, the
        next candidate is that without its last letter.

        >>> lemmatizer = Lemmatizer({"verb": ["blog", "vape"]}, {("reran", "verb"): "rerun"})
        >>> [lemmatizer.lemmatize(word, "verb") for word in ("blogging", "vaped", "reran", "googled")]
        ['blog', 'vape', 'rerun', 'googled']
        """
        ### BEGIN SOLUTION
        if pos not in RULES:
            raise ValueError(f"The part of speech must be noun, verb or adj, not {pos!r}.")
        if (word, pos) in self._exceptions:
            return self._exceptions[word, pos]
        for candidate in [word, *_candidates(word, pos)]:
            if candidate in self._lemmas[pos]:
                return candidate
        return word
        ### END SOLUTION
