# The week's mistakes made again in this variant, to measure how well they are recognised.

- id: pieces-ascii-letters
  edits:
    - file: text.py
      old: " ?\\p{L}+| ?\\p{N}+| ?[^\\s\\p{L}\\p{N}]+"
      new: " ?[a-zA-Z]+| ?\\p{N}+| ?[^\\sa-zA-Z\\p{N}]+"

- id: pieces-ignore-case
  edits:
    - file: text.py
      old: "finditer(RULE, text)"
      new: "finditer(RULE, text, regex.I)"

- id: pieces-drop-whitespace
  edits:
    - file: text.py
      old: "finditer(RULE, text))"
      new: "finditer(RULE, text) if not match[0].isspace())"

- id: printable-soft-hyphen
  edits:
    - file: text.py
      old: " or b == 173"
      new: ""

- id: printable-range-ends
  edits:
    - file: text.py
      old: "127 <= b <= 160 or b == 173"
      new: "126 <= b <= 160 or b in (172, 173, 255)"

- id: printable-adds-256
  edits:
    - file: text.py
      old: "next(spare) if"
      new: "b + 256 if"

- id: printable-lets-others-pass
  edits:
    - file: text.py
      old: "[ALPHABET.find(char) for"
      new: "[ord(char) if ord(char) < 256 else ALPHABET.find(char) for"

- id: parse-always-skips-first
  edits:
    - file: text.py
      old: "(number == 0 and line.startswith(\"#version\"))"
      new: "number == 0"

- id: parse-comments
  edits:
    - file: text.py
      old: "(number == 0 and line.startswith(\"#version\"))"
      new: "line[0] == \"#\""

- id: parse-version-anywhere
  edits:
    - file: text.py
      old: "number == 0 and "
      new: ""

- id: parse-drops-last-line
  edits:
    - file: text.py
      old: "        line = line.rstrip("
      new: "        if not line.endswith(\"\\n\"):\n            break\n        line = line.rstrip("

- id: parse-skips-bad-lines
  edits:
    - file: text.py
      old: "raise FormatError(line)"
      new: "continue"

- id: parse-encodes-symbols
  edits:
    - file: text.py
      old: "from_printable(side)"
      new: "side.encode()"

- id: ties-smallest
  edits:
    - file: learning.py
      old: "max(pair for pair in tally if tally[pair] == top)"
      new: "min(pair for pair in tally if tally[pair] == top)"

- id: ties-first-seen
  edits:
    - file: learning.py
      old: "max(pair for pair in tally if tally[pair] == top)"
      new: "tally.most_common(1)[0][0]"

- id: ties-printable
  edits:
    - file: learning.py
      old: "max(pair for pair in tally if tally[pair] == top)"
      new: "max((pair for pair in tally if tally[pair] == top), key=lambda p: (to_printable(p[0]), to_printable(p[1])))"
    - file: learning.py
      old: "pre_tokenize, scan"
      new: "pre_tokenize, scan, to_printable"

- id: ties-joined
  edits:
    - file: learning.py
      old: "max(pair for pair in tally if tally[pair] == top)"
      new: "max((pair for pair in tally if tally[pair] == top), key=lambda p: p[0] + p[1])"

- id: train-counts-types
  edits:
    - file: learning.py
      old: "for piece in pieces for"
      new: "for piece in set(pieces) for"

- id: train-stops-at-one
  edits:
    - file: learning.py
      old: "        yield winner"
      new: "        if top == 1:\n            return\n        yield winner"

- id: train-keeps-specials
  edits:
    - file: learning.py
      old: "for stretch, _ in scan(text, specials) for"
      new: "for parts in scan(text, specials) for stretch in parts for"

- id: train-joins-stretches
  edits:
    - file: learning.py
      old: "[piece for stretch, _ in scan(text, specials) for piece in pre_tokenize(stretch)]"
      new: "list(pre_tokenize(\"\".join(s for s, _ in scan(text, specials))))"

- id: train-on-characters
  edits:
    - file: learning.py
      old: "*symbols_of(piece), GAP"
      new: "*map(str.encode, piece), GAP"

- id: train-accepts-negative
  edits:
    - file: learning.py
      old: "        raise ValueError(num_merges)"
      new: "        return"

- id: ids-are-byte-values
  edits:
    - file: codec.py
      old: "sorted(range(256), key=lambda byte: ALPHABET[byte])"
      new: "range(256)"

- id: encode-leftmost-pair
  edits:
    - file: codec.py
      old: "        for left, right in self.merges:\n            join_in_place(row, left, right)\n"
      new: "        while pair := next((p for p in zip(row, row[1:]) if p in self.merges), None):\n            join_in_place(row, *pair)\n"

- id: encode-whole-piece-shortcut
  edits:
    - file: codec.py
      old: "row = symbols_of(piece)"
      new: "row = [piece.encode()] if piece.encode() in self.table else symbols_of(piece)"

- id: encode-no-pre-tokenizing
  edits:
    - file: codec.py
      old: "in pre_tokenize(stretch)"
      new: "in [stretch]"

- id: encode-shared-cache
  edits:
    - file: codec.py
      old: "lru_cache(maxsize=4096)(self.work_out)"
      new: "lambda piece: MEMO.get(piece) or MEMO.setdefault(piece, self.work_out(piece))"
    - file: codec.py
      old: "class UnknownId"
      new: "MEMO = {}\n\n\nclass UnknownId"

- id: encode-hands-out-cache
  edits:
    - file: codec.py
      old: "    def encode(self, text: str, *, allow_specials: bool = False) -> Iterator[int]:"
      new: "    @lru_cache\n    def encode(self, text, *, allow_specials=False):\n        return list(self.ids(text, allow_specials))\n\n    def ids(self, text, allow_specials):"

- id: specials-allowed-by-default
  edits:
    - file: codec.py
      old: "allow_specials: bool = False"
      new: "allow_specials: bool = True"

- id: specials-first-listed
  edits:
    - file: text.py
      old: "(text.find(special), -len(special))"
      new: "text.find(special)"

- id: specials-unescaped
  edits:
    - file: text.py
      old: "    while found := [special for special in specials if special in text]:\n        first = min(found, key=lambda special: (text.find(special), -len(special)))\n        stretch, _, text = text.partition(first)\n        yield stretch, first\n    yield text, \"\""
      new: "    parts = regex.split(\"(\" + \"|\".join(sorted(specials, key=len)[::-1]) + \")\", text) if specials else [text]\n    yield from zip(parts[::2], [*parts[1::2], \"\"])"

- id: specials-numbered-by-length
  edits:
    - file: codec.py
      old: "tuple(merges), tuple(specials)"
      new: "tuple(merges), sorted(specials, key=lambda s: -len(s))"

- id: specials-share-table
  edits:
    - file: codec.py
      old: "self.table.index(symbol)"
      new: "{token: i for i, token in enumerate(self.table)}[symbol]"

- id: decode-token-by-token
  edits:
    - file: codec.py
      old: "data += self.table[i]"
      new: "data += str(self.table[i], \"utf-8\", \"replace\").encode()"

- id: decode-ignores-errors
  edits:
    - file: codec.py
      old: "\"replace\""
      new: "\"ignore\""

- id: decode-strict
  edits:
    - file: codec.py
      old: ", \"replace\""
      new: ""

- id: decode-negative
  edits:
    - file: codec.py
      old: "i < 0 or "
      new: ""

- id: decode-drops-specials
  edits:
    - file: codec.py
      old: "data += self.table[i]"
      new: "data += self.table[i] if i < 256 + len(self.merges) else b\"\""

- id: stream-chunk-by-chunk
  edits:
    - file: codec.py
      old: "in self.recut(chunks)"
      new: "in chunks"

- id: stream-eager
  edits:
    - file: codec.py
      old: "            if count % 3 == 0:\n                *done, buffer = regex.split(r\"(?<=\\S)(?=\\s)\", buffer)\n                yield from done\n"
      new: ""

- id: stream-holds-one-piece
  edits:
    - file: codec.py
      old: "            if count % 3 == 0:\n                *done, buffer = regex.split(r\"(?<=\\S)(?=\\s)\", buffer)\n                yield from done\n"
      new: "            *done, buffer = list(pre_tokenize(buffer)) or [\"\"]\n            yield from done\n"

- id: stream-rejoins-pieces
  edits:
    - file: codec.py
      old: "            if count % 3 == 0:\n                *done, buffer = regex.split(r\"(?<=\\S)(?=\\s)\", buffer)\n                yield from done\n"
      new: "            pieces = list(pre_tokenize(buffer))\n            yield \"\".join(pieces[:-2])\n            buffer = \"\".join(pieces[-2:])\n"

- id: stream-cuts-at-last-space
  edits:
    - file: codec.py
      old: "            if count % 3 == 0:\n                *done, buffer = regex.split(r\"(?<=\\S)(?=\\s)\", buffer)\n                yield from done\n"
      new: "            if (at := buffer.rfind(\" \")) > 0:\n                yield buffer[:at]\n                buffer = buffer[at:]\n"

- id: stream-stops-at-empty-chunk
  edits:
    - file: codec.py
      old: "            buffer += chunk\n"
      new: "            if chunk == \"\":\n                break\n            buffer += chunk\n"

- id: stream-flushes-when-full
  edits:
    - file: codec.py
      old: "            buffer += chunk\n"
      new: "            buffer += chunk\n            if len(buffer) > 255:\n                yield buffer\n                buffer = \"\"\n"

- id: speed-no-memory
  edits:
    - file: codec.py
      old: "lru_cache(maxsize=4096)(self.work_out)"
      new: "self.work_out"
