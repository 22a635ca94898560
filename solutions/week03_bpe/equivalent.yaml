"tokenizer.py decode: return text.replace(END, ' ').rstrip(None)": >-
  It differs only for a token that ends in other whitespace, and words hold none.
"training.py merge: while i + 1 <= len(symbols):": >-
  The extra step looks at the last symbol, which ends in </w> and so is never the left side of a pair.
