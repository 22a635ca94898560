"""From a word to its dictionary form."""

from collections.abc import Collection, Mapping


class Lemmatizer:
    """Guesses lemmas by suffix rules, and believes only the guesses that a lexicon confirms.

    `lexicon` maps "noun", "verb" or "adj" to its lemmas; a missing one has none. `exceptions` maps
    `(word, pos)` to a lemma, which need not be in the lexicon.
    """

    def __init__(
        self, lexicon: Mapping[str, Collection[str]], exceptions: Mapping[tuple[str, str], str]
    ) -> None:
        raise NotImplementedError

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
        raise NotImplementedError
