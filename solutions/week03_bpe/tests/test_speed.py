import random
from contextlib import suppress
from itertools import cycle

import bpe_oracle as oracle
import pytest
from bpe import train
from coursekit.bpe_cases import END, long_tail_counts
from coursekit.corpus import synthetic_counts

from autograder.testing import as_list, remembered

ENOUGH = 240  # useful merges that must be learned within the time limit
FEWEST = 40  # useful merges that one call must give


def even_counts():
    """Words on which any merge is little work, and a sample of the common ones.

    Each pair of the long, rare words is in only 40 of them. Each stem is in 44 words, so the stems come first.
    Every count is 1, so a mistake in using the counts does not change that.
    """
    draw = random.Random(1).random
    # Some of the stems' letters sort before the rare words' and some after, so that no tie rule avoids them.
    letters = [chr(first + number) for first in (0x61, 0xAC00) for number in range(13)]
    stems = ["".join(letters[int(draw() * 26)] for _ in range(9)) for _ in range(60)]
    endings = [chr(0x430 + number) for number in range(44)]
    rare = [
        "".join(chr(0x4E00 + (start + step * place) % 53) for place in range(41))
        for start in range(53)
        for step in range(1, 53)
    ]
    common = [stem + ending for stem in stems for ending in endings]
    return dict.fromkeys(rare + common, 1), [stem + ending for stem, ending in zip(stems, cycle(endings))]


def fair_counts(ties):
    """The words to time, and the common ones among them.

    A trainer with a mistake may merge the serial numbers of the usual words. That is far more work than the
    time limit allows for, so such a trainer gets other words.
    """
    small = synthetic_counts(5, 12, "abc", 8)
    with suppress(Exception):
        merges = as_list(train(dict(small), 30, ties=ties), of=tuple)
        if [tuple(pair) for pair in merges] == oracle.train(small, 30, ties):
            counts = long_tail_counts(seed=1)
            return counts, [word for word, count in counts.items() if count > 1]
    return even_counts()


@remembered
def useful_merges(merges, words):
    """How many of the merges join two symbols that are neighbours in the words when their turn comes."""
    start = text = " ".join(f"[{']['.join(word)}][{END}]" for word in words)
    useful, built, gone = 0, False, False
    for merge in merges:
        pair = "".join(f"[{side}]" for side in merge)
        if len(merge) == 2 and pair in text:
            text = text.replace(pair, pair.replace("][", ""))
            useful += 1
            built = built or pair not in start
        elif pair in start:
            gone = True
    assert built or not gone, "The merges ignore each other, so the counts were not updated after a merge."
    return useful


@pytest.mark.speed(times=35)
@pytest.mark.parametrize("ties", ["smallest", "greatest"])
def test_train_updates_its_counts(ties):
    """Training learns 400 merges from thousands of words in time."""
    counts, common = fair_counts(ties)
    # The exact merges are graded in `train`. A trainer that does only part of the work is called again.
    done = 0
    while done < ENOUGH:
        merges = as_list(train(dict(counts), 400 + done // FEWEST, ties=ties), of=tuple)
        useful = useful_merges(merges[:400], common)
        assert useful >= max(FEWEST, len(merges[:400]) / 4), (
            f"Only {useful} of the {len(merges)} merges join two neighbours in the common words. "
            "That is too little work to be timed."
        )
        done += useful
