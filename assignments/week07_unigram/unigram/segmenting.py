"""Finding the most probable way to cut a word."""

from collections.abc import Mapping

UNK = "<unk>"
UNK_PENALTY = 10.0


def viterbi(word: str, log_probs: Mapping[str, float]) -> tuple[list[str], float]:
    """A best segmentation of `word`, and the sum of its scores. Of equally good ones any is right.

    A character that is not itself a piece may also be taken alone, as `<unk>`, at the lowest score in
    `log_probs` minus 10. Neighbouring `<unk>` pieces then fuse into one, though each character is scored.
    The empty word gives `([], 0.0)`.

    >>> viterbi("aba", {"a": -2.0, "b": -2.0, "ab": -1.0})
    (['ab', 'a'], -3.0)
    >>> viterbi("axy", {"a": -2.0, "b": -3.0})
    (['a', '<unk>'], -28.0)
    """
    raise NotImplementedError
