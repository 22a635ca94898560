"""From text to GPT-2's ids and back, all at once or as a stream."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .pieces import Pair, pre_tokenize
from .printable import to_printable

### BEGIN SOLUTION
from .pieces import merge_pair, spell, split_specials  # isort: skip
### END SOLUTION


class ByteBPETokenizer:
    """Turns any text into ids and back.

    The ids number the 256 bytes in the order of their printable characters, then the results of
    `merges` in order, then `specials` as given. Specials are distinct and not empty.
    """

    def __init__(self, merges: Sequence[Pair], specials: Sequence[str] = ()) -> None:
        ### BEGIN SOLUTION
        tokens = sorted((bytes([byte]) for byte in range(256)), key=to_printable)
        tokens += [left + right for left, right in merges]
        self._ids = {token: number for number, token in enumerate(tokens)}
        # A special may be spelled like an ordinary token, so the two kinds cannot share a table.
        self._special_ids = {special: number for number, special in enumerate(specials, len(tokens))}
        self._tokens = tokens + [special.encode() for special in specials]
        self._ranks = {pair: rank for rank, pair in enumerate(merges)}
        self._seen: dict[str, list[int]] = {}
        ### END SOLUTION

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
        ### BEGIN SOLUTION
        parts = split_specials(text, list(self._special_ids)) if allow_specials else [text]
        ids: list[int] = []
        for position, part in enumerate(parts):
            if position % 2:
                ids.append(self._special_ids[part])
            else:
                ids.extend(self._encode_pieces(pre_tokenize(part)))
        return ids
        ### END SOLUTION

    def decode(self, ids: Sequence[int]) -> str:
        """The bytes of all the tokens joined, then decoded as UTF-8 with errors="replace".

        An unknown id, a negative one too, is an IndexError.

        >>> ByteBPETokenizer([(b"h", b"i")], ["<s>"]).decode([256, 220, 127, 102, 257])
        'hi é<s>'
        """
        ### BEGIN SOLUTION
        for number in ids:
            if number not in range(len(self._tokens)):
                raise IndexError(f"no token has the id {number}")
        return b"".join(self._tokens[number] for number in ids).decode(errors="replace")
        ### END SOLUTION

    def encode_stream(self, chunks: Iterable[str]) -> Iterator[int]:
        """The ids of `encode("".join(chunks))`, wherever the chunks are cut.

        It is lazy: on endless space-separated words it yields within 1,000 chunks, and keeps yielding.

        >>> list(ByteBPETokenizer([(b"h", b"i")]).encode_stream(["h", "i h", "", "i"]))
        [256, 220, 256]
        """
        ### BEGIN SOLUTION
        pending = ""
        for chunk in chunks:
            pieces = pre_tokenize(pending + chunk)
            # More text can change the last two pieces: "'" and "l" may yet become "'ll".
            yield from self._encode_pieces(pieces[:-2])
            pending = "".join(pieces[-2:])
        yield from self.encode(pending)
        ### END SOLUTION

    ### BEGIN SOLUTION
    def _encode_pieces(self, pieces: list[str]) -> Iterator[int]:
        for piece in pieces:
            if piece not in self._seen:
                self._seen[piece] = [self._ids[token] for token in self._apply_merges(spell(piece))]
            yield from self._seen[piece]

    def _apply_merges(self, symbols: list[bytes]) -> list[bytes]:
        while fitting := [pair for pair in pairwise(symbols) if pair in self._ranks]:
            symbols = merge_pair(symbols, min(fitting, key=self._ranks.__getitem__))
        return symbols

    ### END SOLUTION
