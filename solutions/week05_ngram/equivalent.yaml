"counting.py module: Ngram = None": The alias is used only in annotations.
"counting.py module: Sentence = None": The alias is used only in annotations.
"kneser_ney.py __init__: self._orders = [_Order(counts, _estimate_discounts(counts) if discount is None else [discount] * 4) for counts in _adjusted_counts(corpus, n)]":
  The third discount serves all larger counts, so a fourth is never read.
"models.py __init__: self._orders = [_Counts(corpus, order) for order in range(1, n + 2)]":
  The extra order is asked about contexts one token shorter than any it saw, so it is always skipped.
"models.py sample: cumulative *= cumulative[-1]":
  The last sum is 1 but for rounding, so the two differ only for a draw within rounding error of a sum.
"models.py sample: word = self.vocab[np.searchsorted(cumulative, rng.random())]":
  The sides differ only when a draw equals a sum to the last bit, where right solutions may round either way.
