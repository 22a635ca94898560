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
    ### BEGIN SOLUTION
    text = "".join(_clean(char) for char in text)
    text = "".join(f" {char} " if _is_ideograph(char) else char for char in text)
    text = _fold(text)
    # Punctuation comes last because NFD can uncover some: it writes "≠" as "=" and a mark.
    text = "".join(f" {char} " if _is_punctuation(char) else char for char in text)
    return text.split()
    ### END SOLUTION


### BEGIN SOLUTION
def _clean(char: str) -> str:
    if char in "\t\n\r":
        return " "
    if char == "\ufffd" or unicodedata.category(char) in ("Cc", "Cf", "Co"):
        return ""
    return char


def _is_ideograph(char: str) -> bool:
    return any(first <= ord(char) <= last for first, last in CJK_RANGES)


def _fold(text: str) -> str:
    """`text` without accents or capitals."""
    decomposed = unicodedata.normalize("NFD", text)
    # Lowercasing a whole string would give a sigma at the end of a word its final form.
    return "".join(char.lower() for char in decomposed if unicodedata.category(char) != "Mn")


def _is_punctuation(char: str) -> bool:
    # Unicode counts nine of ASCII's punctuation characters, such as $ and +, as symbols.
    return char in string.punctuation or unicodedata.category(char).startswith("P")


### END SOLUTION
