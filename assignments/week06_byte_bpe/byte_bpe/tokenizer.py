"""From text to GPT-2's ids and back, all at once or as a stream."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .pieces import Pair, pre_tokenize
from .printable import to_printable


class ByteBPETokenizer:
    """Turns any text into ids and back.

    The ids number the 256 bytes in the order of their printable characters, then the results of
    `merges` in order, then `specials` as given. Specials are distinct and not empty.
    """

    def __init__(self, merges: Sequence[Pair], specials: Sequence[str] = ()) -> None:
        raise NotImplementedError

    def encode(self, text: str, *, allow_specials: bool = False) -> list[int]:
        """The ids of `text`.

        Pre-tokenizes, then applies to each piece's UTF-8 bytes the earliest merge that fits, from left to
        right, until none does. With `allow_specials` the specials are first cut out as in `train`, and each
        gives its own id. Without it a special's spelling is plain text.

        >>> tokenizer = ByteBPETokenizer([(b"h", b"i")], ["<s>"])
        >>> tokenizer.encode("hi!<s>")
        [256, 0, 27, 82, 29]
        >>> tokenizer.encode("hi!<s>", allow_specials=True)
        [256, 0, 257]
        """
        raise NotImplementedError

    def decode(self, ids: Sequence[int]) -> str:
        """The bytes of all the tokens joined, then decoded as UTF-8 with errors="replace".

        An unknown id, a negative one too, is an IndexError.

        >>> ByteBPETokenizer([(b"h", b"i")], ["<s>"]).decode([256, 220, 127, 102, 257])
        'hi é<s>'
        """
        raise NotImplementedError

    def encode_stream(self, chunks: Iterable[str]) -> Iterator[int]:
        """The ids of `encode("".join(chunks))`, wherever the chunks are cut.

        It is lazy: on endless space-separated words it yields within 1,000 chunks, and keeps yielding.

        >>> list(ByteBPETokenizer([(b"h", b"i")]).encode_stream(["h", "i h", "", "i"]))
        [256, 220, 256]
        """
        raise NotImplementedError
