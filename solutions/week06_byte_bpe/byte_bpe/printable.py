"""A visible character for every byte, and the merges.txt files that are written in them."""

from .pieces import Pair

### BEGIN SOLUTION
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_OTHERS = [byte for byte in range(256) if byte not in _VISIBLE]
_CHARACTERS = {byte: chr(byte) for byte in _VISIBLE} | {byte: chr(256 + n) for n, byte in enumerate(_OTHERS)}
_BYTES = {char: byte for byte, char in _CHARACTERS.items()}
### END SOLUTION


def to_printable(data: bytes) -> str:
    """One character for each byte.

    Bytes 33-126, 161-172 and 174-255 stand for themselves. The other 68, in order, are U+0100 onward.

    >>> to_printable(b"a b")
    'aĠb'
    """
    ### BEGIN SOLUTION
    return "".join(_CHARACTERS[byte] for byte in data)
    ### END SOLUTION


def from_printable(text: str) -> bytes:
    """The reverse of `to_printable`. A character that stands for no byte is a ValueError.

    >>> from_printable("aĠb")
    b'a b'
    """
    ### BEGIN SOLUTION
    for char in text:
        if char not in _BYTES:
            raise ValueError(f"{char!r} stands for no byte")
    return bytes(_BYTES[char] for char in text)
    ### END SOLUTION


def parse_merges(text: str) -> list[Pair]:
    r"""The merges in the text of a merges.txt, in order.

    A line is two printable symbols with one space between, and lines end in LF or CRLF. Blank lines
    are skipped, and so is a first line that starts with "#version". Other lines may start with "#".
    A line without exactly two printable symbols is a ValueError.

    >>> parse_merges("#version: 0.2\nĠ t\n# #\n")
    [(b' ', b't'), (b'#', b'#')]
    """
    ### BEGIN SOLUTION
    lines = text.split("\n")  # a CR that is left over goes with the spaces below
    if lines[0].startswith("#version"):
        del lines[0]
    merges = []
    for line in lines:
        symbols = line.split()
        if len(symbols) == 2:
            merges.append((from_printable(symbols[0]), from_printable(symbols[1])))
        elif symbols:
            raise ValueError(f"a merge is two symbols, not {line!r}")
    return merges
    ### END SOLUTION
