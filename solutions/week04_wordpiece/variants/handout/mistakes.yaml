# The week's mistakes, made again in this solution to measure how often they are recognised.

- id: line-ends-dropped
  edits:
  - file: pretokenizing.py
    old: "    text = \"\".join(\" \" if char in \"\\t\\n\\r\" else char for char in text)\n"
    new: ''

- id: carriage-return-dropped
  edits:
  - file: pretokenizing.py
    old: "    text = \"\".join(\" \" if char in \"\\t\\n\\r\" else char for char in text)\n"
    new: "    text = text.replace(\"\\t\", \" \").replace(\"\\n\", \" \")\n"

- id: all-whitespace-kept
  edits:
  - file: pretokenizing.py
    old: "    text = \"\".join(\" \" if char in \"\\t\\n\\r\" else char for char in text)\n"
    new: "    text = \" \".join(text.split())\n"

- id: controls-become-spaces
  edits:
  - file: pretokenizing.py
    old: '"".join(char for char in text if not _is_dropped(char))'
    new: '"".join(" " if _is_dropped(char) else char for char in text)'

- id: format-characters-kept
  edits:
  - file: pretokenizing.py
    old: '"Cf", '
    new: ''

- id: private-use-kept
  edits:
  - file: pretokenizing.py
    old: ', "Co"'
    new: ''

- id: replacement-character-kept
  edits:
  - file: pretokenizing.py
    old: ' or char == "\ufffd"'
    new: ''

- id: unprintable-dropped
  edits:
  - file: pretokenizing.py
    old: unicodedata.category(char) in ("Cc", "Cf", "Co")
    new: not char.isprintable()

- id: one-ideograph-block
  edits:
  - file: pretokenizing.py
    old: any(low <= ord(char) <= high for low, high in CJK_RANGES)
    new: '"\u4e00" <= char <= "\u9fff"'

- id: ideograph-range-open
  edits:
  - file: pretokenizing.py
    old: low <= ord(char) <= high
    new: low < ord(char) < high

- id: kana-split
  edits:
  - file: pretokenizing.py
    old: any(low <= ord(char) <= high for low, high in CJK_RANGES)
    new: unicodedata.east_asian_width(char) in ("W", "F")

- id: ideograph-space-after
  edits:
  - file: pretokenizing.py
    old: f" {char} " if _is_ideograph
    new: char + " " if _is_ideograph

- id: not-decomposed
  edits:
  - file: pretokenizing.py
    old: "    text = unicodedata.normalize(\"NFD\", text)\n"
    new: ''

- id: compatibility-form
  edits:
  - file: pretokenizing.py
    old: '"NFD"'
    new: '"NFKD"'

- id: recomposed
  edits:
  - file: pretokenizing.py
    old: '"".join(char.lower() for char in text if unicodedata.category(char) != "Mn")'
    new: unicodedata.normalize("NFC", "".join(char.lower() for char in text if unicodedata.category(char) != "Mn"))

- id: all-marks-dropped
  edits:
  - file: pretokenizing.py
    old: unicodedata.category(char) != "Mn"
    new: not unicodedata.category(char).startswith("M")

- id: combining-class
  edits:
  - file: pretokenizing.py
    old: unicodedata.category(char) != "Mn"
    new: unicodedata.combining(char) == 0

- id: final-sigma
  edits:
  - file: pretokenizing.py
    old: '"".join(char.lower() for char in text if unicodedata.category(char) != "Mn")'
    new: '"".join(char for char in text if unicodedata.category(char) != "Mn").lower()'

- id: casefold
  edits:
  - file: pretokenizing.py
    old: '"".join(char.lower() for char in text if unicodedata.category(char) != "Mn")'
    new: '"".join(char for char in text if unicodedata.category(char) != "Mn").casefold()'

- id: ascii-lowercase
  edits:
  - file: pretokenizing.py
    old: char.lower()
    new: chr(ord(char) + 32) if "A" <= char <= "Z" else char

- id: ascii-punctuation-only
  edits:
  - file: pretokenizing.py
    old: ' or unicodedata.category(char).startswith("P")'
    new: ''

- id: category-p-only
  edits:
  - file: pretokenizing.py
    old: 'char in string.punctuation or '
    new: ''

- id: symbols-split
  edits:
  - file: pretokenizing.py
    old: .startswith("P")
    new: '[0] in "PS"'

- id: underscore-in-word
  edits:
  - file: pretokenizing.py
    old: '    return char in string.punctuation'
    new: "    if char.isalnum() or char == \"_\":\n        return False\n    return char in string.punctuation"

- id: punctuation-before-nfd
  edits:
  - file: pretokenizing.py
    old: return "".join(f" {char} " if _is_punctuation(char) else char for char in text).split()
    new: return text.split()
  - file: pretokenizing.py
    old: "    text = unicodedata.normalize(\"NFD\", text)\n"
    new: "    text = \"\".join(f\" {char} \" if _is_punctuation(char) else char for char in text)\n    text = unicodedata.normalize(\"NFD\", text)\n"

- id: split-on-plain-space
  edits:
  - file: pretokenizing.py
    old: return "".join(f" {char} " if _is_punctuation(char) else char for char in text).split()
    new: return list(filter(None, "".join(f" {char} " if _is_punctuation(char) else char for char in text).split(" ")))

- id: one-symbol-words-skipped
  edits:
  - file: training.py
    old: "        for symbol in word:\n"
    new: "        if len(word) < 2:\n            continue\n        for symbol in word:\n"

- id: symbols-unweighted
  edits:
  - file: training.py
    old: "        for symbol in word:\n            symbols[symbol] += count\n"
    new: "        symbols.update(word)\n"

- id: pairs-unweighted
  edits:
  - file: training.py
    old: "        for pair in pairwise(word):\n            pairs[pair] += count\n"
    new: "        pairs.update(pairwise(word))\n"

- id: symbol-once-a-word
  edits:
  - file: training.py
    old: "        for symbol in word:\n            symbols[symbol] += count\n"
    new: "        symbols.update({symbol: count for symbol in word})\n"

- id: pair-once-a-word
  edits:
  - file: training.py
    old: "        for pair in pairwise(word):\n            pairs[pair] += count\n"
    new: "        pairs.update({pair: count for pair in pairwise(word)})\n"

- id: counts-added
  edits:
  - file: training.py
    old: symbols[left] * symbols[right]
    new: symbols[left] + symbols[right]

- id: marker-ignored-in-counts
  edits:
  - file: training.py
    old: symbols[symbol]
    new: symbols[symbol.removeprefix("##")]
  - file: training.py
    old: symbols[left] * symbols[right]
    new: symbols[left.removeprefix("##")] * symbols[right.removeprefix("##")]

- id: scores-rounded
  edits:
  - file: training.py
    old: float(score)
    new: round(float(score), 6)

- id: ranked-by-frequency
  edits:
  - file: training.py
    old: "        scores = _exact_scores(words)\n"
    new: "        scores = Counter()\n        for word, count in words.items():\n            for pair in pairwise(word):\n                scores[pair] += count\n"

- id: ties-first-seen
  edits:
  - file: training.py
    old: min(pair for pair, score in scores.items() if score == best)
    new: next(pair for pair, score in scores.items() if score == best)

- id: ties-greatest
  edits:
  - file: training.py
    old: min(pair for pair, score in scores.items() if score == best)
    new: max(pair for pair, score in scores.items() if score == best)

- id: ties-by-merged-spelling
  edits:
  - file: training.py
    old: min(pair for pair, score in scores.items() if score == best)
    new: 'min((pair for pair, score in scores.items() if score == best), key=lambda pair: pair[0] + pair[1][2:])'

- id: ties-by-concatenation
  edits:
  - file: training.py
    old: min(pair for pair, score in scores.items() if score == best)
    new: 'min((pair for pair, score in scores.items() if score == best), key=lambda pair: pair[0] + pair[1])'

- id: ties-without-marker
  edits:
  - file: training.py
    old: min(pair for pair, score in scores.items() if score == best)
    new: 'min((pair for pair, score in scores.items() if score == best), key=lambda pair: (pair[0].removeprefix("##"), pair[1][2:]))'

- id: float-scores
  edits:
  - file: training.py
    old: Fraction(count, symbols[left] * symbols[right])
    new: count / (symbols[left] * symbols[right])

- id: divided-twice
  edits:
  - file: training.py
    old: Fraction(count, symbols[left] * symbols[right])
    new: count / symbols[left] / symbols[right]

- id: stale-scores
  edits:
  - file: training.py
    old: "    while len(vocab) < vocab_size:\n"
    new: "    scores = {}\n    while len(vocab) < vocab_size:\n"
  - file: training.py
    old: "        scores = _exact_scores(words)\n"
    new: "        scores = {pair: scores.get(pair, score) for pair, score in _exact_scores(words).items()}\n"

- id: no-pair-left
  edits:
  - file: training.py
    old: "        if not scores:\n            break\n"
    new: ''

- id: one-entry-too-many
  edits:
  - file: training.py
    old: "    while len(vocab) < vocab_size:\n"
    new: "    for _ in range(vocab_size - len(vocab) + 1):\n"

- id: specials-not-counted
  edits:
  - file: training.py
    old: "    while len(vocab) < vocab_size:\n"
    new: "    while len(vocab) < vocab_size + len(specials):\n"

- id: exact-fit-refused
  edits:
  - file: training.py
    old: if vocab_size < len(vocab)
    new: if len(vocab) >= vocab_size

- id: size-unchecked
  edits:
  - file: training.py
    old: "    if vocab_size < len(vocab):\n        raise ValueError(\"no room for the specials and the starting symbols\")\n"
    new: ''

- id: inner-marker-kept
  edits:
  - file: training.py
    old: left + right[2:]
    new: left + right

- id: alphabet-unsorted
  edits:
  - file: training.py
    old: sorted({symbol for word in words for symbol in word})
    new: dict.fromkeys(symbol for word in words for symbol in word)

- id: alphabet-sorted-without-marker
  edits:
  - file: training.py
    old: sorted({symbol for word in words for symbol in word})
    new: 'sorted(sorted({symbol for word in words for symbol in word}), key=lambda symbol: symbol.removeprefix("##"))'

- id: alphabet-in-both-forms
  edits:
  - file: training.py
    old: sorted({symbol for word in words for symbol in word})
    new: sorted({symbol for word in words for symbol in word} | set("".join(word_counts)))

- id: specials-sorted
  edits:
  - file: training.py
    old: '[*specials,'
    new: '[*sorted(specials),'

- id: empty-specials-defaulted
  edits:
  - file: training.py
    old: '    vocab = [*specials'
    new: "    if not specials:\n        specials = [\"[PAD]\", \"[UNK]\", \"[CLS]\", \"[SEP]\", \"[MASK]\"]\n    vocab = [*specials"

- id: specials-extended
  edits:
  - file: training.py
    old: "    vocab = [*specials, *sorted({symbol for word in words for symbol in word})]\n"
    new: "    vocab = list(specials) if isinstance(specials, tuple) else specials\n    vocab.extend(sorted({symbol for word in words for symbol in word}))\n"

- id: training-words-lowercased
  edits:
  - file: training.py
    old: '    words: dict[Word, int] = {'
    new: "    word_counts = {word.lower(): count for word, count in word_counts.items()}\n    words: dict[Word, int] = {"

- id: first-occurrence-only
  edits:
  - file: training.py
    old: "            result.append(merged)\n            position += 2\n"
    new: "            return (*result, merged, *word[position + 2 :])\n"

- id: merged-from-the-right
  edits:
  - file: training.py
    old: "    result = []\n    position = 0\n    while position < len(word):\n        if word[position : position + 2] == pair:\n            result.append(merged)\n            position += 2\n        else:\n            result.append(word[position])\n            position += 1\n    return tuple(result)\n"
    new: "    result = list(word)\n    for position in range(len(word) - 2, -1, -1):\n        if tuple(result[position : position + 2]) == pair:\n            result[position : position + 2] = [merged]\n    return tuple(result)\n"

- id: merge-by-string-replace
  edits:
  - file: training.py
    old: "    result = []\n    position = 0\n    while position < len(word):\n        if word[position : position + 2] == pair:\n            result.append(merged)\n            position += 2\n        else:\n            result.append(word[position])\n            position += 1\n    return tuple(result)\n"
    new: "    return tuple(\" \".join(word).replace(\" \".join(pair), merged).split(\" \"))\n"

- id: prefix-kept-on-failure
  edits:
  - file: segmenting.py
    old: "        else:\n            return [\"[UNK]\"]\n"
    new: "        else:\n            pieces.append(\"[UNK]\")\n            break\n"

- id: unk-for-each-character
  edits:
  - file: segmenting.py
    old: "        else:\n            return [\"[UNK]\"]\n"
    new: "        else:\n            pieces.append(\"[UNK]\")\n            start += 1\n"

- id: shortest-match
  edits:
  - file: segmenting.py
    old: range(len(word), start, -1)
    new: range(start + 1, len(word) + 1)

- id: piece-length-capped
  edits:
  - file: segmenting.py
    old: range(len(word), start, -1)
    new: range(min(start + 16, len(word)), start, -1)

- id: match-grown-until-a-miss
  edits:
  - file: segmenting.py
    old: "        for end in range(len(word), start, -1):\n            piece = marker + word[start:end]\n            if piece in vocab:\n                pieces.append(piece)\n                start = end\n                break\n        else:\n            return [\"[UNK]\"]\n"
    new: "        end = start\n        while end < len(word) and marker + word[start : end + 1] in vocab:\n            end += 1\n        if end == start:\n            return [\"[UNK]\"]\n        pieces.append(marker + word[start:end])\n        start = end\n"

- id: looks-ahead
  edits:
  - file: segmenting.py
    old: "    pieces = []\n"
    new: "\n    def can_finish(at):\n        ends = range(len(word), at, -1)\n        return at == len(word) or any(\"##\" + word[at:end] in vocab and can_finish(end) for end in ends)\n\n    pieces = []\n"
  - file: segmenting.py
    old: 'if piece in vocab:'
    new: 'if piece in vocab and can_finish(end):'

- id: plain-entry-continues
  edits:
  - file: segmenting.py
    old: "            if piece in vocab:\n"
    new: "            if piece not in vocab:\n                piece = word[start:end]\n            if piece in vocab:\n"

- id: marker-not-returned
  edits:
  - file: segmenting.py
    old: pieces.append(piece)
    new: pieces.append(word[start:end])

- id: limit-off-by-one
  edits:
  - file: segmenting.py
    old: '> max_chars'
    new: '>= max_chars'

- id: limit-fixed
  edits:
  - file: segmenting.py
    old: '> max_chars'
    new: '> 100'

- id: limit-default-200
  edits:
  - file: segmenting.py
    old: = 100
    new: = 200

- id: limit-in-bytes
  edits:
  - file: segmenting.py
    old: len(word) > max_chars
    new: len(word.encode("utf-8")) > max_chars

- id: entry-escapes-limit
  edits:
  - file: segmenting.py
    old: "    if len(word) > max_chars:\n"
    new: "    if word in vocab:\n        return [word]\n    if len(word) > max_chars:\n"

- id: segment-lowercases
  edits:
  - file: segmenting.py
    old: "    if len(word) > max_chars:\n"
    new: "    word = word.lower()\n    if len(word) > max_chars:\n"

- id: cached-by-word
  edits:
  - file: segmenting.py
    old: def segment(
    new: "_CACHE = {}\n\n\ndef segment(word, vocab, max_chars=100):\n    if word not in _CACHE:\n        _CACHE[word] = _segment(word, vocab, max_chars)\n    return list(_CACHE[word])\n\n\ndef _segment("

- id: shared-unk-list
  edits:
  - file: segmenting.py
    old: "    if len(word) > max_chars:\n        return [\"[UNK]\"]\n"
    new: "    if len(word) > max_chars:\n        return UNKNOWN\n"
  - file: segmenting.py
    old: "        else:\n            return [\"[UNK]\"]\n"
    new: "        else:\n            return UNKNOWN\n"
  - file: segmenting.py
    old: def segment(
    new: "UNKNOWN = [\"[UNK]\"]\n\n\ndef segment("

- id: empty-pair-ignored
  edits:
  - file: tokenizer.py
    old: if pair is not None
    new: if pair

- id: pair-without-sep
  edits:
  - file: tokenizer.py
    old: pieces += [*self.tokenize(pair), "[SEP]"]
    new: pieces.extend(self.tokenize(pair))

- id: pair-with-cls
  edits:
  - file: tokenizer.py
    old: "        if pair is not None:\n            pieces += [*self.tokenize(pair), \"[SEP]\"]\n        return [self._ids[piece] for piece in pieces]"
    new: "        ids = [self._ids[piece] for piece in pieces]\n        return ids if pair is None else ids + self.encode(pair)"

- id: special-ids-assumed
  edits:
  - file: tokenizer.py
    old: return [self._ids[piece] for piece in pieces]
    new: "ids = self._ids | {\"[PAD]\": 0, \"[UNK]\": 1, \"[CLS]\": 2, \"[SEP]\": 3}\n        return [ids[piece] for piece in pieces]"

- id: id-zero-is-missing
  edits:
  - file: tokenizer.py
    old: return [self._ids[piece] for piece in pieces]
    new: return [self._ids[piece] if self._ids.get(piece) else self._ids["[UNK]"] for piece in pieces]

- id: truncated-to-512
  edits:
  - file: tokenizer.py
    old: for piece in pieces]
    new: for piece in pieces[:512]]

- id: split-instead-of-pre-tokenize
  edits:
  - file: tokenizer.py
    old: pre_tokenize(text)
    new: text.lower().split()

- id: specials-read-from-text
  edits:
  - file: tokenizer.py
    old: from collections.abc
    new: "import re\nfrom collections.abc"
  - file: tokenizer.py
    old: "        return [piece for word in pre_tokenize(text) for piece in segment(word, self._ids)]\n"
    new: "        pieces = []\n        for position, part in enumerate(re.split(r\"(\\[(?:PAD|UNK|CLS|SEP|MASK)\\])\", text)):\n            if position % 2:\n                pieces.append(part)\n            else:\n                pieces += [piece for word in pre_tokenize(part) for piece in segment(word, self._ids)]\n        return pieces\n"

- id: ids-shared-by-tokenizers
  edits:
  - file: tokenizer.py
    old: '    def __init__'
    new: "    _ids = {}\n\n    def __init__"
  - file: tokenizer.py
    old: 'self._ids = {piece: position for position, piece in enumerate(vocab)}'
    new: "for position, piece in enumerate(vocab):\n            self._ids[piece] = position"

- id: padding-kept
  edits:
  - file: tokenizer.py
    old: ', "[PAD]")'
    new: )

- id: all-specials-dropped
  edits:
  - file: tokenizer.py
    old: piece in ("[CLS]", "[SEP]", "[PAD]")
    new: piece in ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")

- id: dropped-ids-assumed
  edits:
  - file: tokenizer.py
    old: "for position in ids):\n            if piece in (\"[CLS]\", \"[SEP]\", \"[PAD]\"):\n                continue\n"
    new: "for position in ids if position not in (0, 2, 3)):\n"

- id: stops-at-sep
  edits:
  - file: tokenizer.py
    old: "            if piece in (\"[CLS]\", \"[SEP]\", \"[PAD]\"):\n"
    new: "            if piece == \"[SEP]\":\n                break\n            if piece in (\"[CLS]\", \"[PAD]\"):\n"

- id: all-hashes-stripped
  edits:
  - file: tokenizer.py
    old: piece[2:]
    new: piece.lstrip("#")
  - file: tokenizer.py
    old: piece.removeprefix("##")
    new: piece.lstrip("##")

- id: inner-hashes-removed
  edits:
  - file: tokenizer.py
    old: piece[2:]
    new: piece.replace("##", "")
  - file: tokenizer.py
    old: piece.removeprefix("##")
    new: piece.replace("##", "")

- id: first-marker-kept
  edits:
  - file: tokenizer.py
    old: piece.removeprefix("##")
    new: piece

- id: first-marker-crashes
  edits:
  - file: tokenizer.py
    old: ' and words:'
    new: ':'

- id: one-hash-joins
  edits:
  - file: tokenizer.py
    old: piece.startswith("##")
    new: piece[0] == "#"

- id: punctuation-tidied
  edits:
  - file: tokenizer.py
    old: '        return " ".join(words).strip(" ")'
    new: "        text = \" \".join(words).strip(\" \")\n        for mark in \".,!?\":\n            text = text.replace(\" \" + mark, mark)\n        return text"

- id: pieces-shared-by-tokenizers
  edits:
  - file: tokenizer.py
    old: '    def __init__'
    new: "    _pieces = []\n\n    def __init__"
  - file: tokenizer.py
    old: self._pieces = list(vocab)
    new: self._pieces[:] = vocab
