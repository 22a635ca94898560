"""The two-way table between tokens and ids."""

import json
from collections.abc import Iterable, Sequence

from .building import UNK


class Vocab:
    """A fixed list of tokens. A token's id is its position, and `<unk>` has id 0."""

    def __init__(self, tokens: Sequence[str]) -> None:
        """Keep a copy of `tokens`, which are in id order.

        Raises ValueError unless they start with `<unk>` and have no repeats.

        >>> Vocab(["<unk>", "to", "be"]).decode([0, 1, 2])
        ['<unk>', 'to', 'be']
        """
        raise NotImplementedError

    def __len__(self) -> int:
        """The number of tokens, `<unk>` included.

        >>> len(Vocab(["<unk>", "to", "be"]))
        3
        """
        raise NotImplementedError

    def __contains__(self, token: str) -> bool:
        """Whether `token` is in the vocabulary, as `<unk>` always is.

        >>> [token in Vocab(["<unk>", "to"]) for token in ["to", "be", "<unk>"]]
        [True, False, True]
        """
        raise NotImplementedError

    def encode(self, tokens: Iterable[str]) -> list[int]:
        """The id of each token. An unknown token gives 0, and stays unknown.

        >>> Vocab(["<unk>", "to", "be"]).encode(["be", "or", "to"])
        [2, 0, 1]
        """
        raise NotImplementedError

    def decode(self, ids: Iterable[int]) -> list[str]:
        """The token of each id. Raises IndexError for an id outside the vocabulary, a negative one too.

        >>> Vocab(["<unk>", "to", "be"]).decode([2, 0, 1])
        ['be', '<unk>', 'to']
        """
        raise NotImplementedError

    def oov_rate(self, tokens: Iterable[str]) -> float:
        """The share of `tokens` that encodes to 0, each occurrence counting; 0.0 for no tokens.

        >>> Vocab(["<unk>", "to", "be"]).oov_rate(["to", "or", "or", "<unk>"])
        0.75
        """
        raise NotImplementedError

    def to_json(self) -> str:
        """The tokens as a JSON array, in id order.

        >>> json.loads(Vocab(["<unk>", "to", "be"]).to_json())
        ['<unk>', 'to', 'be']
        """
        raise NotImplementedError

    @classmethod
    def from_json(cls, text: str) -> "Vocab":
        """A new vocabulary from a JSON array of tokens in id order, checked as the constructor checks it.

        >>> Vocab.from_json('["<unk>", "to", "be"]').encode(["be"])
        [2]
        """
        raise NotImplementedError

    def encode_chat(self, messages: Iterable[tuple[str, str]]) -> list[int]:
        """The ids of a conversation, in one flat list.

        Each `(role, content)` gives the id of `<|role|>`, the ids of `content.split()`, and the id of
        `<|endoftext|>`. A content word that starts with `<|` and ends with `|>` gives 0, so that text cannot
        forge a role. Raises ValueError if a marker that a message needs is not in the vocabulary.

        >>> vocab = Vocab(["<unk>", "<|endoftext|>", "<|system|>", "<|user|>", "hi"])
        >>> vocab.encode_chat([("user", "hi <|system|> there")])
        [3, 4, 0, 0, 1]
        """
        raise NotImplementedError
