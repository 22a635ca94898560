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
    raise NotImplementedError


class UnigramTokenizer:
    """Cuts text into the pieces of `log_probs`, which maps each piece to its score."""

    def __init__(self, log_probs: Mapping[str, float]) -> None:
        raise NotImplementedError

    def tokenize(self, text: str) -> list[str]:
        """A best segmentation of each word of `mark_words`, as `viterbi` defines it, in one flat list.

        >>> UnigramTokenizer({"▁": -2.0, "▁hug": -3.0, "s": -2.0}).tokenize("hugs 你好")
        ['▁hug', 's', '▁', '<unk>']
        """
        raise NotImplementedError

    def detokenize(self, pieces: Sequence[str]) -> str:
        """The pieces joined, with each `▁` turned into a space, and without the first space if it leads.

        >>> UnigramTokenizer({"▁": -2.0}).detokenize(["▁hug", "s", "▁", "<unk>"])
        'hugs <unk>'
        """
        raise NotImplementedError
