# Mutants of the reference that behave exactly as it does.
"pieces.py module: PATTERN = regex.compile(\"'(?:[sdmt]|ll|ve|re)| ?\\\\p{l}+| ?\\\\p{n}+| ?[^\\\\s\\\\p{l}\\\\p{n}]+|\\\\s+(?!\\\\S)|\\\\s+\")":
  The regex package ignores case in the names of categories.
"pieces.py module: Pair = None":
  Only annotations use the name.
"pieces.py split_specials: longest_first = sorted(specials, key=None, reverse=True)":
  Specials that match at one place are prefixes of one another, so the greatest is the longest.
"pieces.py split_specials: longest_first = sorted(specials, reverse=True)":
  Specials that match at one place are prefixes of one another, so the greatest is the longest.
"printable.py module: _OTHERS = [byte for byte in range(257) if byte not in _VISIBLE]":
  No byte is 256, and U+0144 is still a ValueError, now raised by bytes().
"printable.py module: _VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 257)]":
  No byte is 256, and byte 0 replaces it as the meaning of U+0100.
