"""Which words a stemmer joins."""

from collections.abc import Mapping


def collisions(stems: Mapping[str, str]) -> dict[str, list[str]]:
    """Return each stem that two or more words share, with those words, sorted."""
    groups: dict[str, list[str]] = {}
    for word in sorted(stems):
        groups.setdefault(stems[word], []).append(word)
    return {stem: words for stem, words in groups.items() if len(words) >= 2}
