"""Cut sentences into n-grams and count them."""

from collections import Counter
from collections.abc import Iterable, Sequence

BOS = "<s>"
EOS = "</s>"
UNK = "<unk>"

Sentence = Sequence[str]
Ngram = tuple[str, ...]


def ngrams(sentence: Sentence, n: int) -> list[Ngram]:
    """The windows of `n` tokens, in order, with n-1 `<s>` before the sentence and one `</s>` after it.

    So there is one n-gram for each token and one for the end. An `n` below 1 is a ValueError.

    >>> ngrams(["a", "b"], 2)
    [('<s>', 'a'), ('a', 'b'), ('b', '</s>')]
    """
    raise NotImplementedError


def count_ngrams(sentences: Iterable[Sentence], n: int) -> dict[Ngram, int]:
    """How often each n-gram occurs in `sentences`, each sentence padded on its own as in `ngrams`.

    An `n` below 1 is a ValueError, even when there are no sentences.

    >>> sorted(count_ngrams([["a", "a"], ["a"]], 1).items())
    [(('</s>',), 2), (('a',), 3)]
    """
    raise NotImplementedError
