"""Hidden tests of Vocab.to_json and Vocab.from_json."""

import json

from coursekit.strategies import texts
from coursekit.vocab_cases import parsed_json, vocabularies
from hypothesis import given
from vocab import Vocab

from autograder.testing import expect, expect_error, live, plain

AWKWARD = ["<unk>", '"', "it's", "\\", "\\n", "\n", " ", ", ", "]", "", "7", "null", "É", "e\u0301", "😀"]
AWKWARD += ["é", " a  b ", "a,b", "\t\r\x00\u2028", "<|user|>", "<pad>", "\\u0041"]


def test_awkward_tokens_are_saved_as_valid_json():
    """Quotes, backslashes, line breaks and any script are saved so that a JSON reader gets them back."""
    expect(parsed_json(Vocab(AWKWARD).to_json()), AWKWARD, "the saved data")
    expect(parsed_json(Vocab(["<unk>"]).to_json()), ["<unk>"], "the saved data")


def test_any_spelling_of_the_array_loads():
    """from_json reads any JSON array of tokens, whatever its spacing and escapes."""
    for text in (json.dumps(AWKWARD, indent=2), json.dumps(AWKWARD, ensure_ascii=False, separators=",:")):
        expect(parsed_json(Vocab.from_json(text).to_json()), AWKWARD, "the data loaded and saved again")
    expect(Vocab.from_json(text=' ["\\u003cunk>", "<\\/s>"]\n').decode([1]), ["</s>"])


def test_a_loaded_vocabulary_is_checked_like_any_other():
    """An array that does not start with <unk>, or has a repeat, is a ValueError in from_json too."""
    expect(parsed_json(Vocab.from_json('["<unk>", "x"]').to_json()), ["<unk>", "x"], "the saved data")
    for text in ('["x", "<unk>"]', '["<unk>", "x", "x"]', "[]"):
        expect_error(ValueError, lambda text=text: Vocab.from_json(text))


def test_what_is_saved_is_the_vocabulary_as_it_was_made():
    """Loading another Vocab or changing the original list does not change what to_json gives."""
    tokens = live(list, ["<unk>", "y", "x"])
    vocab = Vocab(tokens)
    tokens.append("z")
    other = Vocab.from_json('["<unk>", "q"]')
    expect(parsed_json(vocab.to_json()), ["<unk>", "y", "x"], "the saved data")
    expect(parsed_json(other.to_json()), ["<unk>", "q"], "the saved data")
    expect(parsed_json(vocab.to_json()), ["<unk>", "y", "x"], "the data saved a second time")


def test_a_loaded_vocabulary_is_like_a_new_one():
    """A loaded Vocab answers len, in and encode as one that the constructor made from the same tokens."""
    made, loaded = Vocab(["<unk>", "y", "x"]), Vocab.from_json('["<unk>", "y", "x"]')
    expect(len(loaded), len(made), "the length")
    for token in ["<unk>", "x", "w"]:
        expect(token in loaded, token in made, f"whether {token!r} is in the vocabulary")
    expect(loaded.encode(["x", "w"]), plain(made.encode(["x", "w"])))
    expect(parsed_json(loaded.to_json()), ["<unk>", "y", "x"], "the data saved after encoding 'w'")


def test_a_large_vocabulary_is_saved_whole():
    """Every token keeps its place through saving and loading, however many there are."""
    for size in (12, 1500):
        tokens = ["<unk>", *map(str, range(size))]
        expect(parsed_json(Vocab.from_json(json.dumps(tokens)).to_json()), tokens, "the data saved again")


@given(tokens=vocabularies(texts(max_size=3)))
def test_loading_keeps_every_id(tokens):
    """Each token of a loaded vocabulary has the id of its place in the array."""
    expect(Vocab.from_json(json.dumps(tokens)).encode(tokens), list(range(len(tokens))))
