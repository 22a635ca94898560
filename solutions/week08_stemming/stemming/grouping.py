"""Which words a stemmer can no longer tell apart."""

from collections.abc import Mapping


def collisions(stems: Mapping[str, str]) -> dict[str, list[str]]:
    """Each stem that two or more words share, with those words sorted.

    `stems` maps each word to its stem, which is taken as given and may be empty.

    >>> collisions({"blogs": "blog", "vaped": "vape", "blogging": "blog"})
    {'blog': ['blogging', 'blogs']}
    """
    ### BEGIN SOLUTION
    groups: dict[str, list[str]] = {}
    for word, stem in stems.items():
        groups.setdefault(stem, []).append(word)
    return {stem: sorted(words) for stem, words in groups.items() if len(words) > 1}
    ### END SOLUTION
