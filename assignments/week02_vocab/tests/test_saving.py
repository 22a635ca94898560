"""Exercise 4: Vocab.to_json and Vocab.from_json."""

from coursekit.strategies import texts
from coursekit.vocab_cases import parsed_json, vocabularies
from hypothesis import given
from vocab import Vocab

from autograder.testing import as_text, expect


def test_to_json_is_an_array_in_id_order():
    """to_json gives a JSON array of all the tokens, in id order."""
    expect(parsed_json(Vocab(["<unk>", "to", "be"]).to_json()), ["<unk>", "to", "be"], "the saved data")


def test_from_json_gives_a_working_vocab():
    """from_json gives a Vocab whose ids are the positions in the array."""
    vocab = Vocab.from_json('["<unk>", "to", "be"]')
    expect(vocab.encode(["be", "or", "to"]), [2, 0, 1])
    expect(vocab.decode([1, 2]), ["to", "be"])


@given(tokens=vocabularies(texts(min_size=1, max_size=3)))
def test_any_token_survives_saving_and_loading(tokens):
    """Saving, loading and saving again keeps every token as it was."""
    loaded = Vocab.from_json(as_text(Vocab(tokens).to_json()))
    expect(parsed_json(loaded.to_json()), tokens, "the data saved the second time")
