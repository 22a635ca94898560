# The week's mistakes, made again in this variant.

- id: nfc-only
  edits:
    - file: cutting.py
      old: '("NFKC"'
      new: '("NFC"'

- id: split-on-spaces
  edits:
    - file: cutting.py
      old: 'in unicodedata.normalize("NFKC", text).split():'
      new: 'in filter(None, unicodedata.normalize("NFKC", text).split(" ")):'

- id: split-before-nfkc
  edits:
    - file: cutting.py
      old: 'unicodedata.normalize("NFKC", text).split():'
      new: "text.split():\n        word = unicodedata.normalize(\"NFKC\", word)"

- id: underscore-mark
  edits:
    - file: cutting.py
      old: 'f"▁{word}"'
      new: 'f"_{word}"'

- id: path-not-reversed
  edits:
    - file: cutting.py
      old: '(head, *tails[j][1])'
      new: '(*tails[j][1], head)'
    - file: cutting.py
      old: '("<unk>", *tails[i + 1][1])'
      new: '(*tails[i + 1][1], "<unk>")'

- id: score-starts-at-one
  edits:
    - file: cutting.py
      old: '(0.0, ())'
      new: '(1.0, ())'

- id: longest-piece-wins
  edits:
    - file: cutting.py
      old: 'max(ways, key=lambda way: way[0])'
      new: 'ways[-1]'

- id: unknowns-not-fused
  edits:
    - file: cutting.py
      old: 'return fused,'
      new: 'return path,'

- id: all-repeats-fused
  edits:
    - file: cutting.py
      old: '([key] if key == "<unk>" else run)'
      new: '[key]'

- id: one-unknown-a-word
  edits:
    - file: cutting.py
      old: 'fused = tuple(p for key, run in groupby(path) for p in ([key] if key == "<unk>" else run))'
      new: 'fused = tuple(p for n, p in enumerate(path) if p != "<unk>" or p not in path[:n])'

- id: unknown-run-scored-once
  edits:
    - file: cutting.py
      old: 'np.float64(score)'
      new: 'np.float64(sum(log_probs.get(p, penalty) for p in fused))'

- id: unknown-costs-ten
  edits:
    - file: cutting.py
      old: 'min(log_probs.values()) - 10'
      new: '-10'

- id: unknown-from-highest
  edits:
    - file: cutting.py
      old: 'min(log_probs.values())'
      new: 'max(log_probs.values())'

- id: unknown-as-last-resort
  edits:
    - file: cutting.py
      old: 'if word[i] not in log_probs:'
      new: 'if not ways:'

- id: pieces-of-16-at-most
  edits:
    - file: cutting.py
      old: "range(i + 1, len(word) + 1) if word[i:j] in log_probs]\n        ways"
      new: "range(i + 1, min(i + 16, len(word)) + 1) if word[i:j] in log_probs]\n        ways"

- id: zero-score-is-missing
  edits:
    - file: cutting.py
      old: "if word[i:j] in log_probs]\n        ways"
      new: "if log_probs.get(word[i:j])]\n        ways"
    - file: cutting.py
      old: 'if word[i] not in log_probs:'
      new: 'if not log_probs.get(word[i]):'

- id: best-path-only
  edits:
    - file: learning.py
      old: 'tails[i] += probability * tails[j]'
      new: 'tails[i] = max(tails[i], probability * tails[j])'

- id: likelihood-underflows
  edits:
    - file: learning.py
      old: 'return np.float64(whole.ln())'
      new: 'return np.float64(math.log(float(whole)) if float(whole) else -math.inf)'

- id: likelihood-with-unknowns
  edits:
    - file: learning.py
      old: '    whole = '
      new: "    log_probs = {**{c: min(log_probs.values()) - 10 for c in word}, **log_probs}\n    whole = "

- id: characters-required
  edits:
    - file: learning.py
      old: '    whole = '
      new: "    if set(word) - set(log_probs):\n        return np.float64(\"-inf\")\n    whole = "

- id: hard-counts
  edits:
    - file: learning.py
      old: "        lattice = _lattice(word, log_probs)\n"
      new: "        for piece in viterbi(word, log_probs)[0]:\n            uses[piece] = uses.get(piece, 0.0) + count\n        continue\n"

- id: em-ignores-counts
  edits:
    - file: learning.py
      old: '[Decimal(count)]'
      new: '[Decimal(1)]'

- id: em-not-divided-by-word
  edits:
    - file: learning.py
      old: '[Decimal(count)]'
      new: '[count * tails[0]]'

- id: em-overwrites
  edits:
    - file: learning.py
      old: 'uses.get(word[i:j], 0.0) + float(part)'
      new: 'float(part)'

- id: em-keeps-unused
  edits:
    - file: learning.py
      old: 'return _shares({piece: n for piece, n in uses.items() if n > 0})'
      new: 'return {**{p: -np.inf for p in log_probs}, **_shares({piece: n for piece, n in uses.items() if n > 0})}'

- id: em-drops-rare
  edits:
    - file: learning.py
      old: 'if n > 0}'
      new: 'if n > 1e-12}'

- id: em-divides-by-words
  edits:
    - file: learning.py
      old: 'return _shares({piece: n for piece, n in uses.items() if n > 0})'
      new: 'return {p: np.log(n) - np.log(sum(word_counts.values())) for p, n in uses.items() if n > 0}'

- id: seed-ties-first-seen
  edits:
    - file: learning.py
      old: '(-chunks[chunk], chunk)'
      new: '-chunks[chunk]'

- id: seed-ties-to-greater
  edits:
    - file: learning.py
      old: 'nsmallest'
      new: 'nlargest'
    - file: learning.py
      old: '(-chunks[chunk], chunk)'
      new: '(chunks[chunk], chunk)'

- id: seed-ignores-counts
  edits:
    - file: learning.py
      old: 'width]] += n'
      new: 'width]] += 1'

- id: seed-max-length-excluded
  edits:
    - file: learning.py
      old: 'range(1, max_length + 1)'
      new: '[1, *range(2, max_length)]'

- id: seed-size-without-characters
  edits:
    - file: learning.py
      old: '(room, chunks'
      new: '(size, chunks'

- id: seed-shares-of-all
  edits:
    - file: learning.py
      old: 'return _shares({**letters, **{chunk: chunks[chunk] for chunk in chosen}})'
      new: "every = _shares(letters + chunks)\n    return {p: every[p] for p in [*letters, *chosen]}"

- id: loss-sign-flipped
  edits:
    - file: learning.py
      old: "= fall\n"
      new: "= -fall\n"

- id: loss-ignores-counts
  edits:
    - file: learning.py
      old: 'times * ('
      new: '('

- id: zero-losses-left-out
  edits:
    - file: learning.py
      old: '            falls[piece] = fall'
      new: "            if fall:\n                falls[piece] = fall"

- id: removed-pieces-stay-out
  edits:
    - file: learning.py
      old: "    falls = {}\n"
      new: "    falls, rest = {}, dict(log_probs)\n"
    - file: learning.py
      old: 'rest = {other: score for other, score in log_probs.items() if other != piece}'
      new: 'del rest[piece]'

- id: loss-of-the-piece-alone
  edits:
    - file: learning.py
      old: '(viterbi(word, log_probs)[1] - viterbi(word, rest)[1])'
      new: 'viterbi(word, log_probs)[0].count(piece) * (log_probs[piece] - viterbi(piece, rest)[1])'

- id: never-prunes
  edits:
    - file: learning.py
      old: 'if len(model) <= vocab_size:'
      new: 'if model:'

- id: seeds-the-final-size
  edits:
    - file: learning.py
      old: '10 * vocab_size'
      new: 'vocab_size'

- id: prunes-the-most-useful
  edits:
    - file: learning.py
      old: '(model[piece], piece)'
      new: '(-model[piece], piece)'

- id: floor-not-normalised
  edits:
    - file: learning.py
      old: 'model = _shares(weights)'
      new: 'model = {piece: math.log(weight) for piece, weight in weights.items()}'

- id: characters-pruned
  edits:
    - file: learning.py
      old: "            return model\n"
      new: "            return _shares({p: math.exp(s) for p, s in model.items() if s > -9})\n"

- id: no-floor
  edits:
    - file: learning.py
      old: 'weights.update({char: max(weights.get(char, 0), 1e-4) for char in alphabet})'
      new: 'weights = {piece: weight for piece, weight in weights.items() if weight}'

- id: small-size-accepted
  edits:
    - file: learning.py
      old: 'raise NoRoom(vocab_size)'
      new: 'vocab_size = len(alphabet)'

- id: pruning-ties-by-order
  edits:
    - file: learning.py
      old: 'in sorted(word_counts.items())'
      new: 'in word_counts.items()'
    - file: learning.py
      old: 'model.keys() - alphabet, key=lambda piece: (model[piece], piece)'
      new: '[p for p in model if len(p) > 1], key=model.get'

- id: text-cut-as-one-word
  edits:
    - file: cutting.py
      old: 'for word in mark_words(text)'
      new: 'for word in ["".join(mark_words(text))]'

- id: cache-shared
  edits:
    - file: cutting.py
      old: 'self.model = '
      new: 'UnigramTokenizer.model = '

- id: spaces-stripped
  edits:
    - file: cutting.py
      old: 'text[1:] if text.startswith(" ") else text'
      new: 'text.strip()'

- id: first-character-dropped
  edits:
    - file: cutting.py
      old: 'text[1:] if text.startswith(" ") else text'
      new: 'text[1:]'
