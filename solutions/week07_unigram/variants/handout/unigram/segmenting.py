"""The best segmentation of a word."""

import math
from collections.abc import Mapping

UNKNOWN = "<unk>"


def viterbi(word: str, log_probs: Mapping[str, float]) -> tuple[list[str], float]:
    """Return a best segmentation and the sum of its scores."""
    best = [0.0] + [-math.inf] * len(word)
    last = [(0, "")] * (len(word) + 1)  # where each prefix's last piece starts, and the piece
    for end in range(1, len(word) + 1):
        for start in range(end):
            piece = word[start:end]
            if piece in log_probs:
                score = log_probs[piece]
            elif len(piece) == 1:
                piece, score = UNKNOWN, min(log_probs.values()) - 10
            else:
                continue
            if best[start] + score > best[end]:
                best[end] = best[start] + score
                last[end] = (start, piece)

    pieces: list[str] = []
    end = len(word)
    while end > 0:
        end, piece = last[end]
        if not (piece == UNKNOWN and pieces[-1:] == [UNKNOWN]):
            pieces.append(piece)
    return pieces[::-1], best[-1]
