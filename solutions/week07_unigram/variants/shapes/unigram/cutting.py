"""Best segmentations of suffixes. Ties go to <unk>, then to the shortest first piece."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np


def mark_words(text: str) -> Iterator[str]:
    for word in unicodedata.normalize("NFKC", text).split():
        yield f"▁{word}"


def viterbi(word: str, log_probs: Mapping[str, float]) -> tuple[tuple[str, ...], np.float64]:
    penalty = min(log_probs.values()) - 10
    tails: dict[int, tuple[float, tuple[str, ...]]] = {len(word): (0.0, ())}
    for i in reversed(range(len(word))):
        steps = [(j, word[i:j]) for j in range(i + 1, len(word) + 1) if word[i:j] in log_probs]
        ways = [(log_probs[head] + tails[j][0], (head, *tails[j][1])) for j, head in steps]
        if word[i] not in log_probs:
            ways.insert(0, (penalty + tails[i + 1][0], ("<unk>", *tails[i + 1][1])))
        tails[i] = max(ways, key=lambda way: way[0])
    score, path = tails[0]
    fused = tuple(p for key, run in groupby(path) for p in ([key] if key == "<unk>" else run))
    return fused, np.float64(score)


class UnigramTokenizer:
    def __init__(self, log_probs: Mapping[str, float]) -> None:
        self.model = log_probs
        self.seen: dict[str, tuple[str, ...]] = {}

    def tokenize(self, text: str) -> Iterator[str]:
        for word in mark_words(text):
            if word not in self.seen:
                self.seen[word] = viterbi(word, self.model)[0]
            yield from self.seen[word]

    def detokenize(self, pieces: Sequence[str]) -> str:
        text = "".join(piece.replace("▁", " ") for piece in pieces)
        return text[1:] if text.startswith(" ") else text
