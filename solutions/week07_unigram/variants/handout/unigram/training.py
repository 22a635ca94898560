"""Seeding a model and pruning it to size."""

import math
from collections import Counter
from collections.abc import Mapping

from .estimating import em_step, log_shares
from .segmenting import viterbi

FLOOR = 1e-8


def seed_pieces(word_counts: Mapping[str, int], size: int, max_length: int = 16) -> dict[str, float]:
    """Score every character and the most frequent longer substrings."""
    counts: Counter[str] = Counter()
    for word, count in word_counts.items():
        for i in range(len(word)):
            for j in range(i + 1, min(i + max_length, len(word)) + 1):
                counts[word[i:j]] += count
    characters = sorted(piece for piece in counts if len(piece) == 1)
    if size < len(characters):
        raise ValueError(f"{len(characters)} characters do not fit in {size} pieces")
    longer = sorted((p for p in counts if len(p) > 1), key=lambda p: (-counts[p], p))
    return log_shares({piece: counts[piece] for piece in (characters + longer)[:size]})


def corpus_score(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> float:
    """Sum each word's count times its Viterbi score."""
    return math.fsum(count * viterbi(word, log_probs)[1] for word, count in word_counts.items())


def piece_losses(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> dict[str, float]:
    """Return how far the corpus's score falls without each piece of two or more characters."""
    score = corpus_score(word_counts, log_probs)
    losses = {}
    for piece in log_probs:
        if len(piece) > 1:
            others = dict(log_probs)
            del others[piece]
            losses[piece] = score - corpus_score(word_counts, others)
    return losses


def floored_em_step(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> dict[str, float]:
    """Take an EM step, give every character the floor, and normalise again."""
    probs = {piece: math.exp(score) for piece, score in em_step(word_counts, log_probs).items()}
    for character in sorted(set("".join(word_counts))):
        probs[character] = max(probs.get(character, 0.0), FLOOR)
    return log_shares({piece: prob for piece, prob in probs.items() if prob > 0})


def train(word_counts: Mapping[str, int], vocab_size: int) -> dict[str, float]:
    """Learn a model of at most `vocab_size` pieces."""
    characters = set("".join(word_counts))
    if vocab_size < len(characters):
        raise ValueError(f"{len(characters)} characters do not fit in {vocab_size} pieces")
    model = seed_pieces(word_counts, 10 * vocab_size)
    while len(model) > vocab_size:
        for _ in range(2):
            model = floored_em_step(word_counts, model)
        ranked = sorted((loss, piece) for piece, loss in piece_losses(word_counts, model).items())
        for _, piece in ranked[: max(1, len(model) // 5)]:
            del model[piece]
    return floored_em_step(word_counts, model)
