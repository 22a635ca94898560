"""From text to pieces and back."""

import unicodedata
from collections.abc import Mapping, Sequence

from .segmenting import viterbi

MARK = "\u2581"  # ▁, which is not the underscore


def mark_words(text: str) -> list[str]:
    """The text in NFKC, split on whitespace, with `▁` before each word. The text holds no `▁`.

    >>> mark_words(" Two  ﬁne days!")
    ['▁Two', '▁fine', '▁days!']
    """
    ### BEGIN SOLUTION
    return [MARK + word for word in unicodedata.normalize("NFKC", text).split()]
    ### END SOLUTION


class UnigramTokenizer:
    """Cuts text into the pieces of `log_probs`, which maps each piece to its score."""

    def __init__(self, log_probs: Mapping[str, float]) -> None:
        ### BEGIN SOLUTION
        self._log_probs = dict(log_probs)
        ### END SOLUTION

    def tokenize(self, text: str) -> list[str]:
        """A best segmentation of each word of `mark_words`, as `viterbi` defines it, in one flat list.

        >>> UnigramTokenizer({"▁": -2.0, "▁hug": -3.0, "s": -2.0}).tokenize("hugs 你好")
        ['▁hug', 's', '▁', '<unk>']
        """
        ### BEGIN SOLUTION
        return [piece for word in mark_words(text) for piece in viterbi(word, self._log_probs)[0]]
        ### END SOLUTION

    def detokenize(self, pieces: Sequence[str]) -> str:
        """The pieces joined, with each `▁` turned into a space, and without the first space if it leads.

        >>> UnigramTokenizer({"▁": -2.0}).detokenize(["▁hug", "s", "▁", "<unk>"])
        'hugs <unk>'
        """
        ### BEGIN SOLUTION
        return "".join(pieces).replace(MARK, " ").removeprefix(" ")
        ### END SOLUTION
