"""The rules of BPE, carried out as slowly and literally as possible."""

from autograder.testing import remembered

END = "</w>"


def count_pairs(words):
    found = [(word[i : i + 2], count) for word, count in words.items() for i in range(len(word) - 1)]
    counts = {pair: 0 for pair, _ in found}
    for pair, count in found:
        counts[pair] += count
    return counts


def merge_pair(symbols, pair):
    if not symbols:
        return ()
    if symbols[:2] == pair:
        return ("".join(pair), *merge_pair(symbols[2:], pair))
    return (symbols[0], *merge_pair(symbols[1:], pair))


@remembered
def train(word_counts, num_merges, ties="smallest"):
    words = {(*word, END): count for word, count in word_counts.items()}
    merges = []
    while len(merges) < num_merges and (counts := count_pairs(words)):
        highest = max(counts.values())
        tied = [pair for pair in counts if counts[pair] == highest]
        merges.append(min(tied) if ties == "smallest" else max(tied))
        words = {merge_pair(word, merges[-1]): count for word, count in words.items()}
    return merges


@remembered
def segment(word, merges):
    # One pass is enough: a merge makes a new symbol, which no earlier merge can use.
    symbols = (*word, END)
    for pair in merges:
        symbols = merge_pair(symbols, pair)
    return list(symbols)
