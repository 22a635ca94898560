"""Learning a vocabulary from the top down: start with too many pieces, then prune."""

import math
from collections import Counter
from collections.abc import Mapping

from .estimating import em_step
from .segmenting import viterbi

### BEGIN SOLUTION
from .estimating import log_shares  # isort: skip
### END SOLUTION

SEED_FACTOR = 10
EM_STEPS = 2
SHARE_KEPT = 0.8
FLOOR = 1e-8  # the least probability that training leaves a character, before normalising


def seed_pieces(word_counts: Mapping[str, int], size: int, max_length: int = 16) -> dict[str, float]:
    """Every character, then the most frequent substrings of 2 to `max_length` characters, up to `size` in all.

    Occurrences are weighted by the word's count, overlaps count, and of equally frequent substrings the
    smaller wins. A score is the logarithm of the piece's share of the counts of the pieces kept. A `size`
    below the number of distinct characters is a `ValueError`.

    >>> seed = seed_pieces({"aaa": 2, "abc": 1}, 6)
    >>> sorted((piece, round(16 * math.exp(score))) for piece, score in seed.items())
    [('a', 7), ('aa', 4), ('aaa', 2), ('ab', 1), ('b', 1), ('c', 1)]
    """
    ### BEGIN SOLUTION
    counts: Counter[str] = Counter()
    for word, count in word_counts.items():
        for end in range(len(word) + 1):
            for start in range(end):
                if end - start <= max_length:
                    counts[word[start:end]] += count
    characters = _characters(word_counts, size)
    longer = sorted((piece for piece in counts if len(piece) > 1), key=lambda piece: (-counts[piece], piece))
    return log_shares({piece: counts[piece] for piece in (characters + longer)[:size]})
    ### END SOLUTION


def piece_losses(word_counts: Mapping[str, int], log_probs: Mapping[str, float]) -> dict[str, float]:
    """For each piece of two or more characters, how far the corpus's score falls without it.

    The corpus's score is the sum of each word's count times its `viterbi` score. The other pieces keep their
    scores, and a piece that nothing needs has a loss of 0. Each character of the words is a piece.

    >>> piece_losses({"ab": 2, "a": 1}, {"a": -2.0, "b": -2.0, "ab": -1.0, "ba": -1.0})
    {'ab': 6.0, 'ba': 0.0}
    """
    ### BEGIN SOLUTION
    losses = {piece: 0.0 for piece in log_probs if len(piece) > 1}
    others = dict(log_probs)
    for word, count in word_counts.items():
        pieces, best = viterbi(word, log_probs)
        # Without a piece that is not on this path, the path is still there and the word loses nothing.
        for piece in losses.keys() & pieces:
            del others[piece]
            losses[piece] += count * (best - viterbi(word, others)[1])
            others[piece] = log_probs[piece]
    return losses
    ### END SOLUTION


def train(word_counts: Mapping[str, int], vocab_size: int) -> dict[str, float]:
    """A model of at most `vocab_size` pieces under which the words are likely.

    Seeds 10 × `vocab_size` pieces, then alternates two EM steps with dropping the least useful fifth. Every
    character is kept, the scores are finite, their probabilities sum to 1, and the same arguments give the
    same result. A `vocab_size` with no room for the characters is a `ValueError`. The handout gives the
    log-likelihood to reach on prose.

    >>> sorted(train({"hug": 10, "pug": 1}, 5))
    ['g', 'h', 'hug', 'p', 'u']
    """
    ### BEGIN SOLUTION
    # Sums of floats depend on their order, and a last digit can decide which piece is dropped.
    words = dict(sorted(word_counts.items()))
    characters = _characters(words, vocab_size)
    log_probs = seed_pieces(words, SEED_FACTOR * vocab_size)
    while True:
        for _ in range(EM_STEPS):
            log_probs = _with_floor(em_step(words, log_probs), characters)
        if len(log_probs) <= vocab_size:
            return log_probs
        losses = piece_losses(words, log_probs)
        # Most losses are 0. Of those pieces the more probable are the more likely to be needed later.
        ranked = sorted(losses, key=lambda piece: (-losses[piece], -log_probs[piece], piece))
        size = max(vocab_size, int(SHARE_KEPT * len(log_probs)))
        log_probs = {piece: log_probs[piece] for piece in (characters + ranked)[:size]}
    ### END SOLUTION


### BEGIN SOLUTION
def _characters(word_counts: Mapping[str, int], room: int) -> list[str]:
    """The distinct characters of the words, which must fit in `room`."""
    characters = sorted({char for word in word_counts for char in word})
    if room < len(characters):
        raise ValueError(f"{len(characters)} characters do not fit in {room} pieces.")
    return characters


def _with_floor(log_probs: Mapping[str, float], characters: list[str]) -> dict[str, float]:
    """The model with each character raised to at least `FLOOR`, normalised again."""
    weights = {piece: math.exp(score) for piece, score in log_probs.items()}
    weights |= {char: max(weights[char], FLOOR) for char in characters}
    return log_shares({piece: weight for piece, weight in weights.items() if weight})


### END SOLUTION
