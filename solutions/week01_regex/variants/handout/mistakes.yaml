# The week's mistakes, made again in this variant. Its tokenize has no pattern, so capturing-group cannot occur.

- id: default-form-nfkc
  edits:
    - file: characters.py
      old: 'form: str = "NFC"'
      new: 'form: str = "NFKC"'

- id: lowercase-by-default
  edits:
    - file: characters.py
      old: bool = False
      new: bool = True

- id: form-ignored
  edits:
    - file: characters.py
      old: text = unicodedata.normalize(FORMS[form], text)
      new: text = unicodedata.normalize("NFC", text)
    - file: characters.py
      old: text = unicodedata.normalize(FORMS[form], text.lower())
      new: text = unicodedata.normalize("NFC", text.lower())

- id: lowercase-ignored
  edits:
    - file: characters.py
      old: text = unicodedata.normalize(FORMS[form], text.lower())
      new: "text.lower()\n        text = unicodedata.normalize(FORMS[form], text)"

- id: casefold-for-lower
  edits:
    - file: characters.py
      old: text.lower()
      new: text.casefold()

- id: lowercase-one-by-one
  edits:
    - file: characters.py
      old: text.lower()
      new: '"".join(map(str.lower, text))'

- id: no-form-before-lowercase
  edits:
    - file: characters.py
      old: "text = unicodedata.normalize(FORMS[form], text)\n    if lowercase:\n        text = unicodedata.normalize(FORMS[form], text.lower())"
      new: "if lowercase:\n        text = text.lower()\n    text = unicodedata.normalize(FORMS[form], text)"

- id: no-form-after-lowercase
  edits:
    - file: characters.py
      old: text = unicodedata.normalize(FORMS[form], text.lower())
      new: text = text.lower()

- id: second-form-always-nfc
  edits:
    - file: characters.py
      old: text = unicodedata.normalize(FORMS[form], text.lower())
      new: text = unicodedata.normalize("NFC", text.lower())

- id: unknown-form-accepted
  edits:
    - file: characters.py
      old: 'raise ValueError(f"unknown normalisation form: {form!r}")'
      new: form = "NFC"

- id: form-in-any-case
  edits:
    - file: characters.py
      old: 'if form not in FORMS:'
      new: "form = form.strip().upper()\n    if form not in FORMS:"

- id: ascii-skips-the-check
  edits:
    - file: characters.py
      old: 'if form not in FORMS:'
      new: "if text.isascii() and not lowercase:\n        return text\n    if form not in FORMS:"

- id: whitespace-tidied
  edits:
    - file: characters.py
      old: "    return text\n"
      new: "    return text.strip()\n"

- id: accents-stripped
  edits:
    - file: characters.py
      old: "    return text\n"
      new: "    return \"\".join(char for char in text if not is_mark(char))\n"

- id: code-points-only
  edits:
    - file: characters.py
      old: "        if pieces and is_mark(char):\n            pieces[-1] += char\n        else:\n            pieces.append(char)"
      new: '        pieces.append(char)'

- id: only-nonspacing-marks
  edits:
    - file: characters.py
      old: unicodedata.category(char).startswith("M")
      new: unicodedata.category(char) == "Mn"

- id: combining-class-for-mark
  edits:
    - file: characters.py
      old: unicodedata.category(char).startswith("M")
      new: unicodedata.combining(char) != 0

- id: leading-mark-crashes
  edits:
    - file: characters.py
      old: 'if pieces and is_mark(char):'
      new: 'if is_mark(char):'

- id: leading-marks-dropped
  edits:
    - file: characters.py
      old: "if pieces and is_mark(char):\n            pieces[-1] += char"
      new: "if is_mark(char):\n            if pieces:\n                pieces[-1] += char"

- id: one-mark-at-most
  edits:
    - file: characters.py
      old: 'if pieces and is_mark(char):'
      new: 'if pieces and is_mark(char) and not is_mark(pieces[-1][-1]):'

- id: only-letters-carry-marks
  edits:
    - file: characters.py
      old: 'if pieces and is_mark(char):'
      new: 'if pieces and is_mark(char) and unicodedata.category(pieces[-1][0]).startswith("L"):'

- id: line-feed-skipped
  edits:
    - file: characters.py
      old: "for char in text:\n"
      new: "for char in text:\n        if char == \"\\n\":\n            continue\n"

- id: full-graphemes
  edits:
    - file: characters.py
      old: "import Literal\n"
      new: "import Literal\n\nimport regex\n"
    - file: characters.py
      old: "    pieces: list[str] = []\n    for char in text:\n        if pieces and is_mark(char):\n            pieces[-1] += char\n        else:\n            pieces.append(char)\n    return pieces"
      new: '    return [match[0] for match in regex.finditer(r"\X", text)]'

- id: characters-normalised
  edits:
    - file: characters.py
      old: 'for char in text:'
      new: 'for char in normalize(text):'

- id: empty-text-gives-a-piece
  edits:
    - file: characters.py
      old: "pieces: list[str] = []\n    for char in text:"
      new: "pieces = [text[:1]]\n    for char in text[1:]:"

- id: pieces-kept-between-calls
  edits:
    - file: characters.py
      old: "    pieces: list[str] = []\n"
      new: ''
    - file: characters.py
      old: def split_characters(
      new: "pieces: list[str] = []\n\n\ndef split_characters("

- id: case-kept
  edits:
    - file: splitters.py
      old: '[a-z]+'
      new: '[a-zA-Z]+'
    - file: splitters.py
      old: text.lower()
      new: text

- id: lowercased-after-cutting
  edits:
    - file: splitters.py
      old: re.findall(r"[a-z]+|[0-9]+|[^\w\s]", text.lower())
      new: '[match[0].lower() for match in re.finditer(r"[a-zA-Z]+|[0-9]+|[^\w\s]", text)]'

- id: words-casefolded
  edits:
    - file: splitters.py
      old: text.lower()
      new: text.casefold()

- id: ignorecase-flag
  edits:
    - file: splitters.py
      old: r"[a-z]+
      new: r"(?i)[a-z]+

- id: letters-and-digits-together
  edits:
    - file: splitters.py
      old: '[a-z]+|[0-9]+'
      new: '[0-9a-z]+'

- id: digits-one-by-one
  edits:
    - file: splitters.py
      old: '[0-9]+'
      new: '[0-9]'

- id: digits-of-any-script
  edits:
    - file: splitters.py
      old: '[0-9]+'
      new: \d+

- id: letters-of-any-script
  edits:
    - file: splitters.py
      old: '[a-z]+'
      new: '[^\W\d_]+'

- id: punctuation-in-runs
  edits:
    - file: splitters.py
      old: '[^\w\s]'
      new: '[^\w\s]+'

- id: punctuation-dropped
  edits:
    - file: splitters.py
      old: '|[^\w\s]'
      new: ''

- id: underscore-kept
  edits:
    - file: splitters.py
      old: '|[^\w\s]'
      new: '|_|[^\w\s]'

- id: ascii-flag
  edits:
    - file: splitters.py
      old: '[^\w\s]'
      new: '[^a-z0-9_\s]'

- id: word-characters-of-regex
  edits:
    - file: splitters.py
      old: "import re\n"
      new: "import re\n\nimport regex\n"
    - file: splitters.py
      old: re.findall
      new: regex.findall

- id: words-cached
  edits:
    - file: splitters.py
      old: "import re\n"
      new: "import re\nfrom functools import lru_cache\n"
    - file: splitters.py
      old: def split_words(
      new: "@lru_cache(maxsize=128)\ndef split_words("

- id: separators-dropped
  edits:
    - file: splitters.py
      old: (\s|--|[,.:;?_!"()'])
      new: \s|--|[,.:;?_!"()']

- id: empty-pieces-kept
  edits:
    - file: splitters.py
      old: if piece and not
      new: if not

- id: whitespace-kept
  edits:
    - file: splitters.py
      old: ' and not piece.isspace()'
      new: ''

- id: only-spaces-cut
  edits:
    - file: splitters.py
      old: (\s|
      new: ( |

- id: only-ascii-whitespace-cuts
  edits:
    - file: splitters.py
      old: (\s|
      new: ([ \t\n\r\f\v]|

- id: flag-taken-for-maxsplit
  edits:
    - file: splitters.py
      old: '""", text)'
      new: '""", text, re.DOTALL)'

- id: single-hyphen-cuts
  edits:
    - file: splitters.py
      old: '[,.:;?_!"()'']'
      new: '[,.:;?_!"()''-]'

- id: hyphen-runs
  edits:
    - file: splitters.py
      old: '|--|'
      new: '|-{2,}|'

- id: hyphens-paired-from-the-right
  edits:
    - file: splitters.py
      old: '|--|'
      new: '|--(?=(?:--)*(?!-))|'

- id: double-hyphen-forgotten
  edits:
    - file: splitters.py
      old: '|--|'
      new: '|'

- id: underscore-forgotten
  edits:
    - file: splitters.py
      old: ?_!
      new: ?!

- id: separator-runs
  edits:
    - file: splitters.py
      old: '[,.:;?_!"()'']'
      new: '[,.:;?_!"()'']+'

- id: all-punctuation-cuts
  edits:
    - file: splitters.py
      old: '[,.:;?_!"()'']'
      new: _|(?!-)\W

- id: pieces-lowercased
  edits:
    - file: splitters.py
      old: '[piece for'
      new: '[piece.lower() for'

- id: punctuation-cached
  edits:
    - file: splitters.py
      old: "import re\n"
      new: "import re\nfrom functools import lru_cache\n"
    - file: splitters.py
      old: def split_punctuation(
      new: "@lru_cache(maxsize=128)\ndef split_punctuation("

- id: ascii-letters-only
  edits:
    - file: lossless.py
      old: unicodedata.category(char).startswith("L")
      new: char.isascii() and char.isalpha()

- id: marks-end-words
  edits:
    - file: lossless.py
      old: return _is_letter(char) or is_mark(char)
      new: return _is_letter(char)

- id: spacing-marks-end-words
  edits:
    - file: lossless.py
      old: return _is_letter(char) or is_mark(char)
      new: return _is_letter(char) or unicodedata.category(char) == "Mn"

- id: word-characters-for-letters
  edits:
    - file: lossless.py
      old: return _is_letter(char) or is_mark(char)
      new: return char.isalnum() or char == "_" or is_mark(char)

- id: word-starts-with-a-mark
  edits:
    - file: lossless.py
      old: 'if _is_letter(first):'
      new: 'if _is_letter(first) or is_mark(first):'

- id: straight-apostrophe-only
  edits:
    - file: lossless.py
      old: 'if char in "''\u2019":'
      new: 'if char == "''":'

- id: trailing-apostrophe-kept
  edits:
    - file: lossless.py
      old: return following != "" and _is_letter(following)
      new: return True

- id: one-apostrophe-at-most
  edits:
    - file: lossless.py
      old: 'if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]):'
      new: 'if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]) and not (char in "''\u2019" and set(tokens[-1]) & set("''\u2019")):'

- id: apostrophe-before-a-mark
  edits:
    - file: lossless.py
      old: return following != "" and _is_letter(following)
      new: return following != "" and (_is_letter(following) or is_mark(following))

- id: apostrophe-needs-a-letter-before
  edits:
    - file: lossless.py
      old: 'if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]):'
      new: 'if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]) and not (char in "''\u2019" and not _is_letter(text[index - 1])):'

- id: hyphen-joins-words
  edits:
    - file: lossless.py
      old: 'if char in "''\u2019":'
      new: 'if char in "-''\u2019":'

- id: ascii-digits-only
  edits:
    - file: lossless.py
      old: unicodedata.category(char) == "Nd"
      new: '"0" <= char <= "9"'

- id: any-numeral-is-a-digit
  edits:
    - file: lossless.py
      old: unicodedata.category(char) == "Nd"
      new: char.isnumeric()

- id: one-separator-at-most
  edits:
    - file: lossless.py
      old: 'if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]):'
      new: 'if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]) and not (char in ".," and not tokens[-1].isdecimal()):'

- id: trailing-separator-kept
  edits:
    - file: lossless.py
      old: return following != "" and _is_digit(following)
      new: return True

- id: thousands-in-threes
  edits:
    - file: lossless.py
      old: 'if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]):'
      new: "group = text[index + 1 : index + 4]\n        misplaced = tokens and (\n            (char in \".,\" and \".\" in tokens[-1]) or (char == \",\" and not (len(group) == 3 and group.isdecimal()))\n        )\n        if tokens and _continues(tokens[-1][0], char, text[index + 1 : index + 2]) and not misplaced:"

- id: unescaped-full-stop
  edits:
    - file: lossless.py
      old: 'if char in ".,":'
      new: 'if not _is_digit(char):'

- id: short-alternative-first
  edits:
    - file: lossless.py
      old: "        if char in \".,\":\n            return following != \"\" and _is_digit(following)\n"
      new: ''

- id: sign-joins-number
  edits:
    - file: lossless.py
      old: 'if _is_digit(first):'
      new: "if first in \"+-\" and _is_digit(char):\n        return True\n    if _is_digit(first):"
    - file: lossless.py
      old: _continues(tokens[-1][0],
      new: _continues(tokens[-1][1] if tokens[-1][0] in "+-" and tokens[-1][1:2].isdecimal() else tokens[-1][0],

- id: numbers-carry-marks
  edits:
    - file: lossless.py
      old: return _is_digit(char)
      new: return _is_digit(char) or is_mark(char)

- id: whitespace-one-by-one
  edits:
    - file: lossless.py
      old: return char.isspace()
      new: return False

- id: ascii-whitespace-only
  edits:
    - file: lossless.py
      old: "if first.isspace():\n        return char.isspace()"
      new: "if first in string.whitespace:\n        return char in string.whitespace"
    - file: lossless.py
      old: "import unicodedata\n"
      new: "import string\nimport unicodedata\n"

- id: whitespace-dropped
  edits:
    - file: lossless.py
      old: "return tokens\n"
      new: "return [token for token in tokens if token.strip()]\n"

- id: text-stripped
  edits:
    - file: lossless.py
      old: "    tokens: list[str] = []\n"
      new: "    text = text.strip()\n    tokens: list[str] = []\n"

- id: text-normalised
  edits:
    - file: lossless.py
      old: import is_mark
      new: import is_mark, normalize
    - file: lossless.py
      old: "    tokens: list[str] = []\n"
      new: "    text = normalize(text)\n    tokens: list[str] = []\n"

- id: symbols-lose-their-marks
  edits:
    - file: lossless.py
      old: "    return is_mark(char)\n"
      new: "    return False\n"

- id: symbols-in-runs
  edits:
    - file: lossless.py
      old: "    return is_mark(char)\n"
      new: "    return not (_is_letter(char) or _is_digit(char) or char.isspace())\n"

- id: last-rule-skips-word-characters
  edits:
    - file: lossless.py
      old: "        else:\n            tokens.append"
      new: "        elif char != \"_\" and not is_mark(char):\n            tokens.append"

- id: last-rule-first
  edits:
    - file: lossless.py
      old: '    if _is_letter(first):'
      new: "    if first:\n        return is_mark(char)\n    if _is_letter(first):"

- id: tokens-cached
  edits:
    - file: lossless.py
      old: "import unicodedata\n"
      new: "import unicodedata\nfrom functools import lru_cache\n"
    - file: lossless.py
      old: def tokenize(
      new: "@lru_cache(maxsize=128)\ndef tokenize("

- id: end-inclusive
  edits:
    - file: lossless.py
      old: end = start + len(token)
      new: end = start + len(token) - 1
    - file: lossless.py
      old: "start = end\n"
      new: "start = end + 1\n"

- id: length-for-end
  edits:
    - file: lossless.py
      old: spans.append((start, end))
      new: spans.append((start, end - start))

- id: whitespace-has-spans
  edits:
    - file: lossless.py
      old: "if not token.isspace():\n            spans.append((start, end))"
      new: spans.append((start, end))

- id: only-spaces-left-out
  edits:
    - file: lossless.py
      old: 'if not token.isspace():'
      new: 'if set(token) != {" "}:'

- id: punctuation-has-no-span
  edits:
    - file: lossless.py
      old: 'if not token.isspace():'
      new: 'if _is_letter(token[0]) or _is_digit(token[0]):'

- id: whitespace-takes-no-room
  edits:
    - file: lossless.py
      old: "        end = start + len(token)\n"
      new: "        if token.isspace():\n            continue\n        end = start + len(token)\n"

- id: first-occurrence
  edits:
    - file: lossless.py
      old: end = start + len(token)
      new: "start = text.index(token)\n        end = start + len(token)"

- id: byte-offsets
  edits:
    - file: lossless.py
      old: len(token)
      new: len(token.encode("utf-8"))

- id: spans-of-stripped-text
  edits:
    - file: lossless.py
      old: 'for token in tokenize(text):'
      new: "text = text.strip()\n    for token in tokenize(text):"

- id: spans-of-normalised-text
  edits:
    - file: lossless.py
      old: import is_mark
      new: import is_mark, normalize
    - file: lossless.py
      old: 'for token in tokenize(text):'
      new: 'for token in tokenize(normalize(text)):'

- id: spans-of-whitespace-words
  edits:
    - file: lossless.py
      old: 'for token in tokenize(text):'
      new: "for token in text.split():\n        start = text.index(token, start)"

- id: spans-cached
  edits:
    - file: lossless.py
      old: "import unicodedata\n"
      new: "import unicodedata\nfrom functools import lru_cache\n"
    - file: lossless.py
      old: def token_spans(
      new: "@lru_cache(maxsize=128)\ndef token_spans("
