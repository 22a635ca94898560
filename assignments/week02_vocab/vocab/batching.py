"""Stack sequences of different lengths into one rectangle."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def pad_batch(
    sequences: Sequence[list[int]], pad_id: int, max_length: int | None = None
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Integer ids and a mask, both of shape (number of sequences, width).

    The width is the length of the longest sequence, but at most `max_length` unless that is None. Rows are
    cut, or filled with `pad_id`, on the right. The mask is 1 on real tokens, even one that equals `pad_id`,
    and 0 on padding. No sequences give the shape (0, 0).

    >>> ids, mask = pad_batch([[5, 6, 7], [], [8]], 9, max_length=2)
    >>> ids.tolist()
    [[5, 6], [9, 9], [8, 9]]
    >>> mask.astype(int).tolist()
    [[1, 1], [0, 0], [1, 0]]
    """
    raise NotImplementedError
