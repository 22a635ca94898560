"""Vocabularies that the references learn from the course's English texts, with settings for the browser's library.

The settings are in the format of Hugging Face's `tokenizer.json`.
"""

import string
from collections import Counter
from typing import Any

from coursekit.corpus import prose

MERGES = 400
COMMON_WORDS = 200
MOST_PIECES = 10_000  # WordPiece is trained up to this size, and then cut after MERGES merges
# The training text lacks some of these, such as "!". A reader expects a vocabulary to know them all.
KEYBOARD = string.ascii_letters + string.digits + string.punctuation
TOPICS = {
    "regex_tokenizer": "characters and words",
    "vocab": "ids",
    "bpe": "BPE",
    "wordpiece": "WordPiece",
    "byte_bpe": "byte-level BPE",
}
_SPACE = "".join(f"\\u{code:04x}" for code in range(0x10000) if chr(code).isspace())  # as Python has it
Splitter = dict[str, Any]


def _matches(pattern: str) -> dict[str, object]:
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Removed", "invert": True}


def _replace(pattern: str, content: str) -> dict[str, object]:
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def _words(with_ids: bool) -> Splitter:
    splitter: Splitter = {
        "id": "words",
        "title": "Words",
        "note": "The text is cut at whitespace only, so punctuation stays with its word.",
        "pattern": f"[^{_SPACE}]+",
    }
    if with_ids:
        from vocab import UNK, build_vocab

        splitter["vocab"] = build_vocab(prose().split())
        splitter["unknown"] = UNK
        splitter["note"] += f" A word that the training text does not have becomes {UNK}."
    return splitter


def _bpe() -> Splitter:
    """The library has no end symbol that stands alone. A space plays that part, because no word holds one."""
    from bpe import END, BPETokenizer, count_words, train

    counts = count_words(prose())
    alphabet, merges = set("".join(counts) + KEYBOARD), train(counts, MERGES)
    vocab = BPETokenizer(alphabet, merges).vocab
    return {
        "id": "bpe",
        "title": "BPE",
        "note": f"{END} marks the end of a word. A character that is neither in ASCII nor in the training "
        f"text becomes {vocab[0]}.",
        "labels": vocab,
        "unknown": vocab[0],
        "vocab": [token.replace(END, " ") for token in vocab],
        "merges": [[symbol.replace(END, " ") for symbol in pair] for pair in merges],
        "sizes": [len(BPETokenizer(alphabet, merges[:count]).vocab) for count in range(len(merges) + 1)],
        "normalizer": _replace(f"[{_SPACE}]|\\z", " "),
        "pre_tokenizer": _matches("[^ ]+ "),
        "model": {"type": "BPE", "unk_token": vocab[0]},
    }


def wordpiece_counts() -> dict[str, int]:
    """The common words, and each rarer one that brings a new starting symbol.

    The course's score prefers rare pairs, so on all the words it would spend every merge on words that are seen once.
    """
    from wordpiece import pre_tokenize

    counts: dict[str, int] = {}
    known: set[tuple[bool, str]] = set()
    keys = pre_tokenize(" ".join(key * 2 for key in KEYBOARD))  # each one starts a word, and continues one
    for word, count in [*Counter(pre_tokenize(prose())).most_common(), *((word, 1) for word in keys)]:
        symbols = {(position > 0, character) for position, character in enumerate(word)}
        if len(counts) < COMMON_WORDS or symbols - known:
            counts[word] = count
            known |= symbols
    return counts


def _wordpiece() -> Splitter:
    from wordpiece import train
    from wordpiece.pretokenizing import CJK_RANGES

    vocab = train(wordpiece_counts(), MOST_PIECES)
    start = max(index for index, piece in enumerate(vocab) if len(piece.removeprefix("##")) == 1) + 1
    vocab = vocab[: start + MERGES]
    # The library does not see the ideographs above U+FFFF.
    high = "".join(f"{chr(first)}-{chr(last)}" for first, last in CJK_RANGES if first > 0xFFFF)
    bert = {"type": "BertNormalizer", "clean_text": True, "handle_chinese_chars": True, "lowercase": True}
    return {
        "id": "wordpiece",
        "title": "WordPiece",
        "note": "The text loses its capitals and accents. ## marks a piece that continues a word, and a word that "
        f"cannot be spelled becomes [UNK]. It was trained mostly on the {COMMON_WORDS} most common words.",
        "labels": vocab,
        "unknown": "[UNK]",
        "vocab": vocab,
        "sizes": list(range(start, len(vocab) + 1)),
        "normalizer": {"type": "Sequence", "normalizers": [_replace(f"[{high}]", " $& "), bert]},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##"},
    }


def _readable(token: bytes) -> str:
    try:
        return token.decode()
    except UnicodeDecodeError:
        return "0x" + token.hex().upper()


def _byte_bpe() -> Splitter:
    from byte_bpe import PATTERN, to_printable, train

    merges = train(prose(), MERGES)
    tokens = sorted((bytes([byte]) for byte in range(256)), key=to_printable)
    tokens += [left + right for left, right in merges]
    return {
        "id": "byte_bpe",
        "title": "Byte-level BPE",
        "note": "It merges bytes, so no text is unknown. A token that is only a part of a character is shown "
        "in hexadecimal.",
        "labels": list(map(_readable, tokens)),
        "vocab": list(map(to_printable, tokens)),
        "merges": [list(map(to_printable, pair)) for pair in merges],
        "sizes": list(range(256, len(tokens) + 1)),
        "normalizer": None,
        "pre_tokenizer": {
            "type": "Sequence",
            "pretokenizers": [_matches(PATTERN.pattern), {"type": "ByteLevel", "use_regex": False}],
        },
        "model": {"type": "BPE"},
    }


def splitters(weeks: dict[str, str]) -> list[Splitter]:
    """The ways to split a text that belong to these weeks. Characters, words and bytes come with any of them."""
    learned = {"bpe": _bpe, "wordpiece": _wordpiece, "byte_bpe": _byte_bpe}
    if not weeks.keys() & TOPICS.keys():
        return []
    return [
        *(make() | {"week": weeks[package]} for package, make in learned.items() if package in weeks),
        _words(with_ids="vocab" in weeks),
        {
            "id": "characters",
            "title": "Characters",
            "note": "Each Unicode code point is a token, and its number is the id.",
        },
        {
            "id": "bytes",
            "title": "Bytes",
            "note": "Each byte of the text in UTF-8 is a token. Bytes outside ASCII are shown in hexadecimal.",
        },
    ]
