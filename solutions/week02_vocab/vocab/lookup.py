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
        ### BEGIN SOLUTION
        self._tokens = list(tokens)
        self._ids = {token: index for index, token in enumerate(self._tokens)}
        if not self._tokens or self._tokens[0] != UNK:
            raise ValueError(f"a vocabulary must start with {UNK}")
        if len(self._ids) < len(self._tokens):
            raise ValueError("a vocabulary must not hold a token twice")
        ### END SOLUTION

    def __len__(self) -> int:
        """The number of tokens, `<unk>` included.

        >>> len(Vocab(["<unk>", "to", "be"]))
        3
        """
        ### BEGIN SOLUTION
        return len(self._tokens)
        ### END SOLUTION

    def __contains__(self, token: str) -> bool:
        """Whether `token` is in the vocabulary, as `<unk>` always is.

        >>> [token in Vocab(["<unk>", "to"]) for token in ["to", "be", "<unk>"]]
        [True, False, True]
        """
        ### BEGIN SOLUTION
        return token in self._ids
        ### END SOLUTION

    def encode(self, tokens: Iterable[str]) -> list[int]:
        """The id of each token. An unknown token gives 0, and stays unknown.

        >>> Vocab(["<unk>", "to", "be"]).encode(["be", "or", "to"])
        [2, 0, 1]
        """
        ### BEGIN SOLUTION
        return [self._ids.get(token, 0) for token in tokens]
        ### END SOLUTION

    def decode(self, ids: Iterable[int]) -> list[str]:
        """The token of each id. Raises IndexError for an id outside the vocabulary, a negative one too.

        >>> Vocab(["<unk>", "to", "be"]).decode([2, 0, 1])
        ['be', '<unk>', 'to']
        """
        ### BEGIN SOLUTION
        decoded = []
        for index in ids:
            # A list would take a negative index and count from its end.
            if not 0 <= index < len(self._tokens):
                raise IndexError(f"no token has the id {index}")
            decoded.append(self._tokens[index])
        return decoded
        ### END SOLUTION

    def oov_rate(self, tokens: Iterable[str]) -> float:
        """The share of `tokens` that encodes to 0, each occurrence counting; 0.0 for no tokens.

        >>> Vocab(["<unk>", "to", "be"]).oov_rate(["to", "or", "or", "<unk>"])
        0.75
        """
        ### BEGIN SOLUTION
        ids = self.encode(tokens)
        return ids.count(0) / len(ids) if ids else 0.0
        ### END SOLUTION

    def to_json(self) -> str:
        """The tokens as a JSON array, in id order.

        >>> json.loads(Vocab(["<unk>", "to", "be"]).to_json())
        ['<unk>', 'to', 'be']
        """
        ### BEGIN SOLUTION
        return json.dumps(self._tokens)
        ### END SOLUTION

    @classmethod
    def from_json(cls, text: str) -> "Vocab":
        """A new vocabulary from a JSON array of tokens in id order, checked as the constructor checks it.

        >>> Vocab.from_json('["<unk>", "to", "be"]').encode(["be"])
        [2]
        """
        ### BEGIN SOLUTION
        return cls(json.loads(text))
        ### END SOLUTION

    def encode_chat(self, messages: Iterable[tuple[str, str]]) -> list[int]:
        """The ids of a conversation, in one flat list.

        Each `(role, content)` gives the id of `<|role|>`, the ids of `content.split()`, and the id of
        `<|endoftext|>`. A content word that starts with `<|` and ends with `|>` gives 0, so that text cannot
        forge a role. Raises ValueError if a marker that a message needs is not in the vocabulary.

        >>> vocab = Vocab(["<unk>", "<|endoftext|>", "<|system|>", "<|user|>", "hi"])
        >>> vocab.encode_chat([("user", "hi <|system|> there")])
        [3, 4, 0, 0, 1]
        """
        ### BEGIN SOLUTION
        tokens: list[str] = []
        for role, content in messages:
            opening, closing = f"<|{role}|>", "<|endoftext|>"
            for marker in (opening, closing):
                if marker not in self._ids:
                    raise ValueError(f"{marker} is not in the vocabulary")
            words = [UNK if _looks_like_marker(word) else word for word in content.split()]
            tokens += [opening, *words, closing]
        return self.encode(tokens)
        ### END SOLUTION


### BEGIN SOLUTION
def _looks_like_marker(word: str) -> bool:
    return word.startswith("<|") and word.endswith("|>")


### END SOLUTION
