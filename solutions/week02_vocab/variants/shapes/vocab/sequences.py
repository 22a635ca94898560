"""Splitting by repeated search, and padding through a Boolean mask."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray


def split_specials(text: str, specials: Iterable[str]) -> Iterator[str]:
    wanted = set(specials)
    while found := [(text.find(special), -len(special), special) for special in wanted if special in text]:
        before, special, text = text.partition(min(found)[2])
        yield from filter(None, (before, special))
    if text:
        yield text


def pad_batch(
    sequences: Sequence[list[int]], pad_id: int, max_length: int | None = None
) -> list[NDArray[np.int32] | NDArray[np.bool_]]:
    lengths = np.array([len(sequence) for sequence in sequences], dtype=int)
    width = len(range(lengths.max(initial=0))[:max_length])
    mask = np.arange(width) < lengths[:, None]
    ids = np.full(mask.shape, pad_id, dtype=np.int32)
    ids[mask] = [token for sequence in sequences for token in sequence[:width]]
    return [ids, mask]
