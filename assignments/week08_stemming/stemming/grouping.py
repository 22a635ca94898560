"""Which words a stemmer can no longer tell apart."""

from collections.abc import Mapping


def collisions(stems: Mapping[str, str]) -> dict[str, list[str]]:
    """Each stem that two or more words share, with those words sorted.

    `stems` maps each word to its stem, which is taken as given and may be empty.

    >>> collisions({"blogs": "blog", "vaped": "vape", "blogging": "blog"})
    {'blog': ['blogging', 'blogs']}
    """
    raise NotImplementedError
