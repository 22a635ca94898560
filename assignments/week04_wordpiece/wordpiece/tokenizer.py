"""From text to the ids that BERT reads, and back."""

from collections.abc import Sequence

from .pretokenizing import pre_tokenize
from .segmenting import segment


class WordPieceTokenizer:
    """A tokenizer for one vocabulary.

    `vocab` is in id order, and holds `[PAD]`, `[UNK]`, `[CLS]`, `[SEP]` and `[MASK]` at any ids.
    """

    def __init__(self, vocab: Sequence[str]) -> None:
        raise NotImplementedError

    def tokenize(self, text: str) -> list[str]:
        """`segment` of each word of `pre_tokenize`, in one list. Text never yields a special but `[UNK]`.

        >>> tokenizer = WordPieceTokenizer(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "hug", "##s"])
        >>> tokenizer.tokenize("Hugs!")
        ['hug', '##s', '[UNK]']
        """
        raise NotImplementedError

    def encode(self, text: str, pair: str | None = None) -> list[int]:
        """The ids of `[CLS]` text `[SEP]`, and then, unless `pair` is None, those of pair `[SEP]`.

        >>> tokenizer = WordPieceTokenizer(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "hug", "##s"])
        >>> tokenizer.encode("hugs", "hug")
        [2, 5, 6, 3, 5, 3]
        """
        raise NotImplementedError

    def decode(self, ids: Sequence[int]) -> str:
        """The words that `ids` spell, with single spaces between them.

        First `[CLS]`, `[SEP]` and `[PAD]` are dropped. Then a piece that starts with `##` loses those
        two characters and joins the piece before it, if there is one.

        >>> tokenizer = WordPieceTokenizer(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "hug", "##s"])
        >>> tokenizer.decode([2, 5, 6, 4, 3, 0])
        'hugs [MASK]'
        """
        raise NotImplementedError
