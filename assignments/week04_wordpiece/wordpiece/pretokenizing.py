"""Clean a text and cut it into words, as uncased BERT does."""

import string
import unicodedata

# The first and last code point of each block of CJK ideographs. Both ends belong to the block.
CJK_RANGES = (
    (0x4E00, 0x9FFF),
    (0x3400, 0x4DBF),
    (0xF900, 0xFAFF),
    (0x20000, 0x2A6DF),
    (0x2A700, 0x2B81F),
    (0x2B920, 0x2CEAF),
    (0x2F800, 0x2FA1F),
)


def pre_tokenize(text: str) -> list[str]:
    """The words of `text`, after these steps in this order.

    1. Tab, line feed and carriage return become spaces. Other characters of category Cc, Cf or Co,
       and U+FFFD, are dropped.
    2. Each character in `CJK_RANGES` gets a space on both sides.
    3. The text is put in NFD, marks of category Mn are dropped, and each character is lowercased alone.
    4. The text is split on whitespace, and each character of `string.punctuation` or of category P
       is a word of its own.

    >>> pre_tokenize("Héllo, it's 你好!")
    ['hello', ',', 'it', "'", 's', '你', '好', '!']
    """
    raise NotImplementedError
