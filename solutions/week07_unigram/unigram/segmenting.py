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
    ### BEGIN SOLUTION
    # best[end] is the score of the best way to cut word[:end]; last[end] is its last piece and where that starts.
    best = [0.0]
    last: dict[int, tuple[int, str]] = {}
    for end, char in enumerate(word, start=1):
        options = {
            (start, piece): best[start] + log_probs[piece]
            for start in range(end)
            if (piece := word[start:end]) in log_probs
        }
        if char not in log_probs:
            unknown = min(log_probs.values()) - UNK_PENALTY
            options[end - 1, UNK] = best[end - 1] + unknown
        last[end] = max(options, key=options.__getitem__)
        best.append(options[last[end]])

    pieces: list[str] = []
    end = len(word)
    while end:
        end, piece = last[end]
        if piece != UNK or pieces[-1:] != [UNK]:
            pieces.append(piece)
    return pieces[::-1], best[-1]
    ### END SOLUTION
