"""Every round of BPE training on a few small texts, as the reference does it."""

TEXTS = {
    "Endings": "walk " * 5 + "walked " * 3 + "talk " * 4 + "talked " * 2 + "talking " * 2 + "king",
    "Repeated letters": "banana " * 3 + "bandana " * 2 + "ananas " + "aaaa " * 2,
    "A tongue twister": "she sells sea shells and the shells she sells are sea shells",
    "Spanish verbs": "canto " * 4 + "cantas " * 2 + "cantó " * 3 + "salto " * 3 + "saltas " * 2 + "saltó",
}


def traces() -> list[dict[str, object]]:
    from bpe import END, count_pairs, count_words, merge_pair, train

    examples: list[dict[str, object]] = []
    for name, text in TEXTS.items():
        counts = count_words(text)
        words = {(*word, END): count for word, count in counts.items()}
        rounds = []
        for merge in [*train(counts, len(text)), None]:
            rounds.append(
                {"words": list(words.items()), "pairs": sorted(count_pairs(words).items()), "merge": merge}
            )
            if merge:
                words = {merge_pair(symbols, merge): count for symbols, count in words.items()}
        examples.append({"name": name, "rounds": rounds})
    return examples
