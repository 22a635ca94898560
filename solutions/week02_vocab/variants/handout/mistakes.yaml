# The week's mistakes, made again in this variant, to measure how often each is recognised.

- id: first-seen-order
  edits:
    - file: building.py
      old: "return reserved + sorted(others)"
      new: "return reserved + [token for token in counts if token in others]"
- id: frequency-order
  edits:
    - file: building.py
      old: "return reserved + sorted(others)"
      new: "others.sort(key=lambda token: (-counts[token], token))\n    return reserved + others"
- id: not-sorted-after-the-cut
  edits:
    - file: building.py
      old: "for token in counts if"
      new: "for token in sorted(counts) if"
    - file: building.py
      old: "return reserved + sorted(others)"
      new: "return reserved + others"
- id: sorted-ignoring-case
  edits:
    - file: building.py
      old: "return reserved + sorted(others)"
      new: "return reserved + sorted(others, key=str.casefold)"
- id: specials-sorted
  edits:
    - file: building.py
      old: "in specials:"
      new: "in sorted(specials):"
- id: specials-repeated
  edits:
    - file: building.py
      old: "if special not in reserved:"
      new: "if special != UNK:"
- id: unk-as-special-repeated
  edits:
    - file: building.py
      old: "if special not in reserved:"
      new: "if special not in reserved[1:]:"
- id: corpus-special-repeated
  edits:
    - file: building.py
      old: " and token not in reserved]"
      new: " and token != UNK]"
- id: corpus-unk-repeated
  edits:
    - file: building.py
      old: " and token not in reserved]"
      new: " and token not in specials]"
- id: reserved-take-two-places
  edits:
    - file: building.py
      old: " and token not in reserved]"
      new: "]"
    - file: building.py
      old: "return reserved + sorted(others)"
      new: "return reserved + sorted(token for token in others if token not in reserved)"
- id: blank-tokens-dropped
  edits:
    - file: building.py
      old: "Counter(tokens)"
      new: "Counter(token for token in tokens if token.strip())"
- id: min-count-strict
  edits:
    - file: building.py
      old: ">= min_count"
      new: "> min_count"
- id: min-count-lost-with-max-size
  edits:
    - file: building.py
      old: "others.sort(key=lambda token: (-counts[token], token))"
      new: "others = sorted(set(counts) - set(reserved), key=lambda token: (-counts[token], token))"
- id: ties-first-seen
  edits:
    - file: building.py
      old: "key=lambda token: (-counts[token], token)"
      new: "key=counts.get, reverse=True"
- id: ties-greatest
  edits:
    - file: building.py
      old: "others.sort(key=lambda token: (-counts[token], token))"
      new: "others = sorted(others, key=lambda token: (counts[token], token))[::-1]"
- id: ties-shortest
  edits:
    - file: building.py
      old: "key=lambda token: (-counts[token], token)"
      new: "key=lambda token: (-counts[token], len(token), token)"
- id: cut-alphabetically
  edits:
    - file: building.py
      old: "key=lambda token: (-counts[token], token)"
      new: ""
- id: max-size-excludes-reserved
  edits:
    - file: building.py
      old: "others = others[: max_size - len(reserved)]"
      new: "others = others[:max_size]"
- id: room-counts-repeats
  edits:
    - file: building.py
      old: "others = others[: max_size - len(reserved)]"
      new: "others = others[: room]"
    - file: building.py
      old: "if max_size < len(reserved):"
      new: "room = max_size - 1 - len(specials)\n        if room < 0:"
- id: exact-fit-refused
  edits:
    - file: building.py
      old: "if max_size < len(reserved):"
      new: "if max_size <= len(reserved):"
- id: max-size-zero-unchecked
  edits:
    - file: building.py
      old: "if max_size is not None:"
      new: "if max_size:"
- id: no-room-unchecked
  edits:
    - file: building.py
      old: "if max_size < len(reserved):"
      new: "if max_size < len(specials):"
- id: corpus-read-twice
  edits:
    - file: building.py
      old: "counts = Counter(tokens)"
      new: "types = dict.fromkeys(tokens)\n    counts = Counter(tokens)"
    - file: building.py
      old: "for token in counts if"
      new: "for token in types if"
- id: specials-changed
  edits:
    - file: building.py
      old: "    reserved = [UNK]\n"
      new: "    if isinstance(specials, list):\n        specials.insert(0, UNK)\n    reserved = [UNK]\n"
- id: corpus-sorted-in-place
  edits:
    - file: building.py
      old: "counts = Counter(tokens)"
      new: "words = tokens if isinstance(tokens, list) else list(tokens)\n    words.sort()\n    counts = Counter(words)"
- id: list-shared
  edits:
    - file: lookup.py
      old: "self._tokens = list(tokens)"
      new: "self._tokens = tokens"
- id: tokens-sorted-again
  edits:
    - file: lookup.py
      old: "self._tokens = list(tokens)"
      new: "tokens = [UNK, *sorted(tokens[1:])]\n        self._tokens = tokens"
- id: unk-anywhere
  edits:
    - file: lookup.py
      old: "len(tokens) == 0 or tokens[0] != UNK"
      new: "UNK not in tokens"
- id: empty-list-crashes
  edits:
    - file: lookup.py
      old: "len(tokens) == 0 or tokens[0] != UNK"
      new: "tokens[0] != UNK"
- id: repeats-accepted
  edits:
    - file: lookup.py
      old: "        if len(set(tokens)) != len(tokens):\n            raise ValueError(\"a vocabulary has no repeats\")\n"
      new: ""
- id: second-unk-accepted
  edits:
    - file: lookup.py
      old: "len(set(tokens)) != len(tokens)"
      new: "len(set(tokens[1:])) != len(tokens[1:])"
- id: table-shared-by-instances
  edits:
    - file: lookup.py
      old: "self._tokens = list(tokens)"
      new: "Vocab._tokens = list(tokens)"
    - file: lookup.py
      old: "self._ids = {"
      new: "Vocab._ids = {"
- id: len-without-unk
  edits:
    - file: lookup.py
      old: "return len(self._tokens)"
      new: "return len(self._tokens[1:])"
- id: id-zero-is-missing
  edits:
    - file: lookup.py
      old: "return token in self._ids"
      new: "return self._ids.get(token, 0) != 0"
- id: encode-lowercases
  edits:
    - file: lookup.py
      old: "return [self._ids.get(token, 0) for token in tokens]"
      new: "return [self._ids.get(token.lower(), 0) for token in tokens]"
- id: unknown-dropped
  edits:
    - file: lookup.py
      old: "return [self._ids.get(token, 0) for token in tokens]"
      new: "return [self._ids[token] for token in tokens if token in self]"
- id: unknown-remembered
  edits:
    - file: lookup.py
      old: "import json\n"
      new: "import json\nfrom collections import defaultdict\n"
    - file: lookup.py
      old: "{token: position for position, token in enumerate(tokens)}"
      new: "defaultdict(int, {token: position for position, token in enumerate(tokens)})"
    - file: lookup.py
      old: "return [self._ids.get(token, 0) for token in tokens]"
      new: "return [self._ids[token] for token in tokens]"
- id: negative-id-wraps
  edits:
    - file: lookup.py
      old: "token_id < 0 or token_id >= len(self)"
      new: "token_id >= len(self)"
- id: bad-id-becomes-unk
  edits:
    - file: lookup.py
      old: "raise IndexError(f\"id {token_id} is outside the vocabulary\")"
      new: "tokens.append(UNK)\n                continue"
- id: bad-id-key-error
  edits:
    - file: lookup.py
      old: "            if token_id < 0 or token_id >= len(self):\n                raise IndexError(f\"id {token_id} is outside the vocabulary\")\n"
      new: ""
    - file: lookup.py
      old: "tokens.append(self._tokens[token_id])"
      new: "tokens.append(dict(enumerate(self._tokens))[token_id])"
- id: decode-drops-unk
  edits:
    - file: lookup.py
      old: "tokens.append(self._tokens[token_id])"
      new: "if token_id != 0:\n                tokens.append(self._tokens[token_id])"
- id: ids-read-twice
  edits:
    - file: lookup.py
      old: "            tokens.append(self._tokens[token_id])"
      new: "        for token_id in ids:\n            tokens.append(self._tokens[token_id])"
- id: decode-joins
  edits:
    - file: lookup.py
      old: "        return tokens\n"
      new: "        return \" \".join(tokens)\n"
- id: rate-of-types
  edits:
    - file: lookup.py
      old: "ids = self.encode(tokens)"
      new: "ids = self.encode(dict.fromkeys(tokens))"
- id: literal-unk-known
  edits:
    - file: lookup.py
      old: "ids = self.encode(tokens)\n        return ids.count(0) / len(ids) if ids else 0.0"
      new: "unknown = [token not in self for token in tokens]\n        return sum(unknown) / len(unknown) if unknown else 0.0"
- id: rate-divides-by-zero
  edits:
    - file: lookup.py
      old: " if ids else 0.0"
      new: ""
- id: empty-iterator-is-true
  edits:
    - file: lookup.py
      old: "ids = self.encode(tokens)\n        return ids.count(0) / len(ids) if ids else 0.0"
      new: "if not tokens:\n            return 0.0\n        ids = self.encode(tokens)\n        return ids.count(0) / len(ids)"
- id: rate-reads-twice
  edits:
    - file: lookup.py
      old: "return ids.count(0) / len(ids) if ids else 0.0"
      new: "return ids.count(0) / len(tokens) if ids else 0.0"
- id: rate-in-percent
  edits:
    - file: lookup.py
      old: "return ids.count(0) / len(ids) if ids else 0.0"
      new: "return ids.count(0) / len(ids) * 100 if ids else 0.0"
- id: rate-rounded
  edits:
    - file: lookup.py
      old: "return ids.count(0) / len(ids) if ids else 0.0"
      new: "return round(ids.count(0) / len(ids), 2) if ids else 0.0"
- id: saved-as-object
  edits:
    - file: lookup.py
      old: "json.dumps(self._tokens)"
      new: "json.dumps(self._ids)"
- id: saved-as-python
  edits:
    - file: lookup.py
      old: "json.dumps(self._tokens)"
      new: "repr(self._tokens)"
- id: saved-without-escapes
  edits:
    - file: lookup.py
      old: "json.dumps(self._tokens)"
      new: "\"[\" + \", \".join(f'\"{token}\"' for token in self._tokens) + \"]\""
- id: saved-sorted
  edits:
    - file: lookup.py
      old: "json.dumps(self._tokens)"
      new: "json.dumps(sorted(self._tokens))"
- id: loaded-as-list
  edits:
    - file: lookup.py
      old: "return cls(json.loads(text))"
      new: "return json.loads(text)"
- id: loading-repairs
  edits:
    - file: lookup.py
      old: "return cls(json.loads(text))"
      new: "tokens = [UNK]\n        for token in json.loads(text):\n            if token not in tokens:\n                tokens.append(token)\n        return cls(tokens)"
- id: loading-forgets-the-ids
  edits:
    - file: lookup.py
      old: "return cls(json.loads(text))"
      new: "vocab = cls([UNK])\n        vocab._tokens = json.loads(text)\n        return vocab"
- id: forgery-allowed
  edits:
    - file: lookup.py
      old: "if word.startswith(\"<|\") and word.endswith(\"|>\"):\n                    ids.append(0)\n                else:\n                    "
      new: ""
- id: forgery-dropped
  edits:
    - file: lookup.py
      old: "ids.append(0)"
      new: "continue"
- id: only-users-are-checked
  edits:
    - file: lookup.py
      old: "word.startswith(\"<|\") and word.endswith(\"|>\")"
      new: "role == \"user\" and word.startswith(\"<|\") and word.endswith(\"|>\")"
- id: only-known-markers-blocked
  edits:
    - file: lookup.py
      old: "word.startswith(\"<|\") and word.endswith(\"|>\")"
      new: "word in {\"<|endoftext|>\", \"<|system|>\", \"<|user|>\"}"
- id: either-end-blocked
  edits:
    - file: lookup.py
      old: "word.startswith(\"<|\") and word.endswith(\"|>\")"
      new: "word.startswith(\"<|\") or word.endswith(\"|>\")"
- id: any-angle-brackets-blocked
  edits:
    - file: lookup.py
      old: "word.startswith(\"<|\") and word.endswith(\"|>\")"
      new: "word[0] == \"<\" and word[-1] == \">\""
- id: split-on-space-only
  edits:
    - file: lookup.py
      old: "for word in content.split():"
      new: "for word in content.split(\" \"):"
- id: content-lowercased
  edits:
    - file: lookup.py
      old: "self._ids.get(word, 0)"
      new: "self._ids.get(word.lower(), 0)"
- id: role-unchecked
  edits:
    - file: lookup.py
      old: "ids.append(self._marker_id(\"<|\" + role + \"|>\"))"
      new: "ids.append(self._ids.get(\"<|\" + role + \"|>\", 0))"
- id: end-unchecked
  edits:
    - file: lookup.py
      old: "ids.append(self._marker_id(\"<|endoftext|>\"))"
      new: "ids.append(self._ids.get(\"<|endoftext|>\", 0))"
- id: end-required-without-messages
  edits:
    - file: lookup.py
      old: "ids.append(self._marker_id(\"<|endoftext|>\"))"
      new: "ids.append(end)"
    - file: lookup.py
      old: "for role, content in messages:"
      new: "end = self._marker_id(\"<|endoftext|>\")\n        for role, content in messages:"
- id: one-end-for-all
  edits:
    - file: lookup.py
      old: "            ids.append(self._marker_id(\"<|endoftext|>\"))"
      new: "        if ids:\n            ids.append(self._marker_id(\"<|endoftext|>\"))"
- id: empty-message-skipped
  edits:
    - file: lookup.py
      old: "for role, content in messages:"
      new: "for role, content in messages:\n            if not content.split():\n                continue"
- id: one-message-a-role
  edits:
    - file: lookup.py
      old: "for role, content in messages:"
      new: "contents = dict(messages)\n        for role, content in contents.items():"
- id: messages-read-twice
  edits:
    - file: lookup.py
      old: "for role, content in messages:"
      new: "for role, _ in messages:\n            self._marker_id(\"<|\" + role + \"|>\")\n        for role, content in messages:"
- id: first-listed-wins
  edits:
    - file: specials.py
      old: "max(matches, key=len)"
      new: "matches[0]"
- id: shortest-wins
  edits:
    - file: specials.py
      old: "max(matches, key=len)"
      new: "min(matches, key=len)"
- id: longest-anywhere-wins
  edits:
    - file: specials.py
      old: "    pieces = []\n"
      new: "    for special in sorted(candidates, key=len, reverse=True):\n        if special in text:\n            before, _, after = text.partition(special)\n            return [*split_specials(before, candidates), special, *split_specials(after, candidates)]\n    pieces = []\n"
- id: specials-not-escaped
  edits:
    - file: specials.py
      old: "from collections.abc"
      new: "import re\nfrom collections.abc"
    - file: specials.py
      old: "[special for special in candidates if text.startswith(special, position)]"
      new: "[hit[0] for special in candidates if (hit := re.match(special, text[position:])) and hit[0]]"
- id: specials-dropped
  edits:
    - file: specials.py
      old: "[text[start:position], longest]"
      new: "[text[start:position]]"
- id: no-specials-cuts-everywhere
  edits:
    - file: specials.py
      old: "candidates = list(specials)"
      new: "candidates = list(specials)\n    if not candidates:\n        return list(text)"
- id: empty-pieces-kept
  edits:
    - file: specials.py
      old: "return [piece for piece in pieces if piece]"
      new: "return pieces"
- id: empty-text-is-a-piece
  edits:
    - file: specials.py
      old: "candidates = list(specials)"
      new: "candidates = list(specials)\n    if not candidates:\n        return [text]"
- id: blank-pieces-dropped
  edits:
    - file: specials.py
      old: "return [piece for piece in pieces if piece]"
      new: "return [piece for piece in pieces if piece.strip()]"
- id: case-ignored
  edits:
    - file: specials.py
      old: "text.startswith(special, position)"
      new: "text[position : position + len(special)].lower() == special.lower()"
    - file: specials.py
      old: "position], longest]"
      new: "position], text[position : position + len(longest)]]"
- id: cuts-run-out
  edits:
    - file: specials.py
      old: "while position < len(text):"
      new: "while position < len(text) and len(pieces) < 32:"
- id: specials-read-twice
  edits:
    - file: specials.py
      old: "candidates = list(specials)"
      new: "candidates = specials"
- id: specials-sorted-in-place
  edits:
    - file: specials.py
      old: "candidates = list(specials)"
      new: "candidates = specials if isinstance(specials, list) else list(specials)\n    candidates.sort(key=len, reverse=True)"
- id: padded-on-the-left
  edits:
    - file: batching.py
      old: "ids[row, : len(kept)]"
      new: "ids[row, width - len(kept) :]"
    - file: batching.py
      old: "mask[row, : len(kept)]"
      new: "mask[row, width - len(kept) :]"
- id: cut-on-the-left
  edits:
    - file: batching.py
      old: "kept = sequence[:width]"
      new: "kept = sequence[max(0, len(sequence) - width) :]"
- id: widened-to-max-length
  edits:
    - file: batching.py
      old: "min(width, max_length)"
      new: "max_length"
- id: max-length-zero-ignored
  edits:
    - file: batching.py
      old: "if max_length is not None:"
      new: "if max_length:"
- id: mask-from-values
  edits:
    - file: batching.py
      old: "return ids, mask"
      new: "return ids, (ids != pad_id).astype(int)"
- id: mask-inverted
  edits:
    - file: batching.py
      old: "width), 0, dtype"
      new: "width), 1, dtype"
    - file: batching.py
      old: "len(kept)] = 1"
      new: "len(kept)] = 0"
- id: padded-with-zero
  edits:
    - file: batching.py
      old: "width), pad_id,"
      new: "width), 0,"
- id: float-ids
  edits:
    - file: batching.py
      old: "pad_id, dtype=int"
      new: "pad_id, dtype=float"
- id: narrow-ids
  edits:
    - file: batching.py
      old: "pad_id, dtype=int"
      new: "pad_id, dtype=np.int16"
- id: lists-returned
  edits:
    - file: batching.py
      old: "return ids, mask"
      new: "return ids.tolist(), mask.tolist()"
- id: no-sequences-crash
  edits:
    - file: batching.py
      old: "width = max((len(sequence) for sequence in sequences), default=0)"
      new: "width = max(len(sequence) for sequence in sequences)"
- id: no-sequences-one-dimension
  edits:
    - file: batching.py
      old: "width = max((len(sequence) for sequence in sequences), default=0)"
      new: "if not sequences:\n        return np.array([], dtype=int), np.array([], dtype=int)\n    width = max((len(sequence) for sequence in sequences), default=0)"
- id: empty-rows-dropped
  edits:
    - file: batching.py
      old: "width = max((len(sequence) for sequence in sequences), default=0)"
      new: "sequences = [sequence for sequence in sequences if sequence]\n    width = max((len(sequence) for sequence in sequences), default=0)"
- id: sequences-cut-in-place
  edits:
    - file: batching.py
      old: "kept = sequence[:width]"
      new: "del sequence[width:]\n        kept = sequence"
