# Mutants of the reference that behave exactly as it does.

"batching.py pad_batch: ids = np.full((len(rows), width), pad_id)": >-
  NumPy takes the dtype from pad_id, and a Python int gives int64.
"batching.py pad_batch: ids = np.full((len(rows), width), pad_id, dtype=None)": >-
  NumPy takes the dtype from pad_id, and a Python int gives int64.
"lookup.py decode: if not 0 <= index <= len(self._tokens):": >-
  The list itself raises IndexError for the one id that gets past the check.
"specials.py split_specials: longest_first = sorted(specials, key=None, reverse=True)": >-
  Of two specials that match at one place, one is a prefix of the other, so the longer is also the greater.
"specials.py split_specials: longest_first = sorted(specials, reverse=True)": >-
  Of two specials that match at one place, one is a prefix of the other, so the longer is also the greater.
