"""Cut one word into pieces of a vocabulary."""

from collections.abc import Collection


def segment(word: str, vocab: Collection[str], max_chars: int = 100) -> list[str]:
    """The pieces of `word`: the longest match first, left to right, never going back.

    Every piece but the first is looked up, and returned, with `##` before it. If a position has no
    match, or the word has more than `max_chars` characters, the whole word is `["[UNK]"]`.
    The word is not empty and does not start with `##`.

    >>> segment("hugs", {"h", "hug", "##s", "##ugs"})
    ['hug', '##s']
    >>> segment("hugo", {"h", "hug", "##s", "##ugs"})
    ['[UNK]']
    """
    raise NotImplementedError
