"""From text to pieces and back."""

import unicodedata
from collections.abc import Mapping, Sequence

from .segmenting import viterbi

MARK = "\u2581"


def mark_words(text: str) -> list[str]:
    """Put the text in NFKC, split it on whitespace, and mark each word."""
    return [MARK + word for word in unicodedata.normalize("NFKC", text).split()]


class UnigramTokenizer:
    """Cuts each word of a text in its most probable way."""

    def __init__(self, log_probs: Mapping[str, float]) -> None:
        self.log_probs = dict(log_probs)

    def tokenize(self, text: str) -> list[str]:
        """Return a best segmentation of each word, in one flat list."""
        return [piece for word in mark_words(text) for piece in viterbi(word, self.log_probs)[0]]

    def detokenize(self, pieces: Sequence[str]) -> str:
        """Join the pieces, turn marks into spaces, and drop one leading space."""
        return "".join(pieces).replace(MARK, " ").removeprefix(" ")
