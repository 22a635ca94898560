"""What the lab's text says of its results. Runs as the lab's last cell."""

from itertools import pairwise


def rises(values):
    return all(before < after for before, after in pairwise(values))


assert rises(unseen.values()), "longer n-grams are unseen more often"
assert mle_familiar[5] < 1.5, "the 5-gram MLE is near 1 on its training text"
assert all(mle_held_out[n] == math.inf for n in ORDERS[1:]), "MLE is infinite on held-out text from n = 2"

if not data.replaced:
    assert 200_000 < size(training) < 220_000, "the training text has about 200,000 words"
    assert unseen[2] > 100 / 3 and unseen[5] > 90, "a third of bigrams and nine in ten 5-grams are new"
    assert math.isfinite(mle_held_out[1]) and " <unk> " in source, "<unk> saves the unigram MLE"

    plain, modified, add_one = (
        on_words[name] for name in ("Kneser-Ney", "modified Kneser-Ney", "add-k, k = 1")
    )
    for name in ("add-k, k = 1", "add-k, k = 0.01"):
        curve, piece_curve = on_words[name], on_pieces[name]
        assert rises(curve.values()), f"{name} worsens at every step on words"
        assert all(2 * max(plain[n], modified[n]) < curve[n] for n in ORDERS[1:]), (
            f"Kneser-Ney beats {name} widely"
        )
        assert abs(curve[1] / plain[1] - 1) < 0.02, f"{name} is level with Kneser-Ney at n = 1"
        assert piece_curve[2] < piece_curve[1], f"{name} gains from bigrams of pieces"
        assert rises(piece_curve[n] for n in ORDERS[1:]), f"{name} worsens on pieces from n = 2"
        assert all(on_pieces["Kneser-Ney"][n] < piece_curve[n] for n in ORDERS[1:]), f"{name} loses on pieces"
    assert all(on_words["add-k, k = 0.01"][n] < add_one[n] for n in ORDERS), "a small k delays the damage"
    assert all(curve[5] < 1.2 * min(curve.values()) for curve in close_up.values()), (
        "falling back limits harm"
    )
    for name in ("interpolated", "Kneser-Ney"):
        assert rises(on_words[name][n] for n in (3, 4, 5)), f"{name} turns upward"
    assert rises(-value for value in modified.values()), "modified Kneser-Ney improves at every step"
    assert modified[5] > 0.99 * modified[4], "its last gain is small"
    assert round(add_one[1], -2) == round(modified[1], -2) == 600, "the question's figures for n = 1"
    assert round(add_one[5], -3) == 12_000 and round(modified[5], -1) == 230, (
        "the question's figures for n = 5"
    )

    flat, sharp = (list(values.values()) for values in surprise.values())
    assert sum(abs(value - blind_guess) < 1.5 for value in flat) > len(flat) / 2, (
        "add-1 mostly guesses blindly"
    )
    assert min(sharp) < 4 and max(sharp) > blind_guess, "Kneser-Ney takes sides"
    assert sum(sharp) < sum(flat), "Kneser-Ney wins the line"
    assert any(a < b for a, b in zip(flat, sharp, strict=True)), "add-1 wins some word"

    assert copied["MLE, n = 5"] >= 12, "the 5-gram MLE recites"
    assert copied["add-k, k = 1, n = 3"] <= 3 < len(samples["add-k, k = 1, n = 3"]), "add-1 draws from a hat"

    assert len(known["BPE pieces"]) < 500, "there are a few hundred pieces"
    assert on_pieces["Kneser-Ney"][3] < 0.8 * on_pieces["Kneser-Ney"][2], "trigrams of pieces gain a lot"
    assert 2 * per_token["BPE pieces"] < per_token["words"], "pieces have by far the lower perplexity"
    assert size(piece_held_out) > 2 * size(few_held_out), "there are over twice as many pieces"
    assert bits["BPE pieces"] > bits["words"], "pieces cost more bits in all"
    assert 15 < lost["words"] < 18 and lost["BPE pieces"] < 1, (
        "a sixth of the words are unknown, and hardly a piece"
    )
