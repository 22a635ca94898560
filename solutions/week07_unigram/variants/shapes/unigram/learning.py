"""Sums in decimals, which do not underflow, and a trainer that prunes by probability."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from types import MappingProxyType

import numpy as np

from .cutting import viterbi


class NoRoom(ValueError):
    pass


@lru_cache(maxsize=4096)
def _exp(score: float) -> Decimal:
    return Decimal(score).exp()


def _lattice(word: str, log_probs: Mapping[str, float]) -> dict[tuple[int, int], Decimal]:
    spans = [(i, j) for i in range(len(word)) for j in range(i + 1, len(word) + 1)]
    return {(i, j): _exp(log_probs[word[i:j]]) for i, j in spans if word[i:j] in log_probs}


def _tails(word: str, lattice: dict[tuple[int, int], Decimal]) -> list[Decimal]:
    tails = [Decimal(0)] * len(word) + [Decimal(1)]
    for (i, j), probability in reversed(lattice.items()):
        tails[i] += probability * tails[j]
    return tails


def _shares(weights: Mapping[str, float]) -> Mapping[str, float]:
    total = sum(sorted(weights.values()))
    return MappingProxyType({p: np.log(weight) - np.log(total) for p, weight in weights.items()})


def log_likelihood(word: str, log_probs: Mapping[str, float]) -> np.float64:
    whole = _tails(word, _lattice(word, log_probs))[0]
    return np.float64(whole.ln())


def em_step(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> Mapping[str, float]:
    uses: dict[str, float] = {}
    for word, count in sorted(word_counts.items()):
        lattice = _lattice(word, log_probs)
        tails = _tails(word, lattice)
        # The word's count flows from left to right, and divides at each position among the next pieces.
        flow = [Decimal(count)] + [Decimal(0)] * len(word)
        for (i, j), probability in lattice.items():
            part = flow[i] * probability * tails[j] / tails[i]
            flow[j] += part
            uses[word[i:j]] = uses.get(word[i:j], 0.0) + float(part)
    return _shares({piece: n for piece, n in uses.items() if n > 0})


def seed_pieces(word_counts: Mapping[str, int], size: int, max_length: int = 16) -> Mapping[str, float]:
    letters: Counter[str] = Counter()
    chunks: Counter[str] = Counter()
    for word, n in word_counts.items():
        for width in range(1, max_length + 1):
            for at in range(len(word) - width + 1):
                (letters if width == 1 else chunks)[word[at : at + width]] += n
    room = size - len(letters)
    if room < 0:
        raise NoRoom(size)
    chosen = heapq.nsmallest(room, chunks, key=lambda chunk: (-chunks[chunk], chunk))
    return _shares({**letters, **{chunk: chunks[chunk] for chunk in chosen}})


def piece_losses(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> Mapping[str, float]:
    falls = {}
    for piece in log_probs:
        if len(piece) >= 2:
            rest = {other: score for other, score in log_probs.items() if other != piece}
            fall = 0.0
            for word, times in word_counts.items():
                fall += times * (viterbi(word, log_probs)[1] - viterbi(word, rest)[1])
            falls[piece] = fall
    return MappingProxyType(falls)


def train(word_counts: Mapping[str, int], vocab_size: int) -> Mapping[str, float]:
    alphabet = set("".join(word_counts))
    if len(alphabet) > vocab_size:
        raise NoRoom(vocab_size)
    model = seed_pieces(word_counts, 10 * vocab_size)
    while True:
        for _ in range(2):
            weights = {piece: math.exp(score) for piece, score in em_step(word_counts, model).items()}
            weights.update({char: max(weights.get(char, 0), 1e-4) for char in alphabet})
            model = _shares(weights)
        if len(model) <= vocab_size:
            return model
        weakest = sorted(model.keys() - alphabet, key=lambda piece: (model[piece], piece))
        dropped = set(weakest[: math.ceil(len(model) / 5)])
        model = {piece: score for piece, score in model.items() if piece not in dropped}
