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
    # Finding the lowest score takes a pass over the whole model, which most words do not need.
    strangers = [char for char in word if char not in log_probs]
    unknown = dict.fromkeys(strangers, min(log_probs.values()) - UNK_PENALTY) if strangers else {}

    # For word[:end], best[end] is the best score, and last[end] is where the last piece starts and what it is.
    best = [0.0]
    last: dict[int, tuple[int, str]] = {}
    for end, char in enumerate(word, start=1):
        options = {
            (start, piece): best[start] + log_probs[piece]
            for start in range(end)
            if (piece := word[start:end]) in log_probs
        }
        if char in unknown:
            options[end - 1, UNK] = best[end - 1] + unknown[char]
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
