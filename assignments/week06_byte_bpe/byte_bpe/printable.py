"""A visible character for every byte, and the merges.txt files that are written in them."""

from .pieces import Pair


def to_printable(data: bytes) -> str:
    """One character for each byte.

    Bytes 33-126, 161-172 and 174-255 stand for themselves. The other 68, in order, are U+0100 onward.

    >>> to_printable(b"a b")
    'aĠb'
    """
    raise NotImplementedError


def from_printable(text: str) -> bytes:
    """The reverse of `to_printable`. A character that stands for no byte is a ValueError.

    >>> from_printable("aĠb")
    b'a b'
    """
    raise NotImplementedError


def parse_merges(text: str) -> list[Pair]:
    r"""The merges in the text of a merges.txt, in order.

    A line is two printable symbols with one space between, and lines end in LF or CRLF. Blank lines
    are skipped, and so is a first line that starts with "#version". Other lines may start with "#".
    A line without exactly two printable symbols is a ValueError.

    >>> parse_merges("#version: 0.2\nĠ t\n# #\n")
    [(b' ', b't'), (b'#', b'#')]
    """
    raise NotImplementedError
