# The week's mistakes, made again in this solution to measure how often they are recognised.

- id: words-split-on-space
  edits:
    - file: pairs.py
      old: "text.split()"
      new: 'text.split(" ")'

- id: words-ascii-whitespace
  edits:
    - file: pairs.py
      old: "from collections import Counter"
      new: |2-
        import re
        from collections import Counter
    - file: pairs.py
      old: "text.split()"
      new: 're.findall(r"\S+", text, re.ASCII)'

- id: words-lowercased
  edits:
    - file: pairs.py
      old: "text.split()"
      new: "word.lower() for word in text.split()"

- id: words-lose-punctuation
  edits:
    - file: pairs.py
      old: "from collections import Counter"
      new: |2-
        import string
        from collections import Counter
    - file: pairs.py
      old: "text.split()"
      new: "word.strip(string.punctuation) for word in text.split()"

- id: words-counted-as-substrings
  edits:
    - file: pairs.py
      old: "return dict(Counter(text.split()))"
      new: "return {word: text.count(word) for word in set(text.split())}"

- id: words-accumulate
  edits:
    - file: pairs.py
      old: "Pair = tuple[str, str]"
      new: |2-
        Pair = tuple[str, str]
        WORDS = Counter()
    - file: pairs.py
      old: "return dict(Counter(text.split()))"
      new: |2-
        WORDS.update(text.split())
            return dict(WORDS)

- id: pairs-unweighted
  edits:
    - file: pairs.py
      old: ", 0) + count"
      new: ", 0) + 1"

- id: pairs-overwritten
  edits:
    - file: pairs.py
      old: "counts[pair] = counts.get(pair, 0) + count"
      new: "counts[pair] = count"

- id: pairs-once-per-word
  edits:
    - file: pairs.py
      old: "for pair in pairwise(symbols):"
      new: "for pair in dict.fromkeys(pairwise(symbols)):"

- id: pairs-miss-the-last
  edits:
    - file: pairs.py
      old: "for pair in pairwise(symbols):"
      new: |2-
        for i in range(len(symbols) - 2):
                    pair = symbols[i], symbols[i + 1]

- id: pairs-without-overlaps
  edits:
    - file: pairs.py
      old: "for pair in pairwise(symbols):"
      new: |2-
        last = None
                for pair in pairwise(symbols):
                    if pair == last:
                        last = None
                        continue
                    last = pair

- id: pairs-cross-words
  edits:
    - file: pairs.py
      old: |2-
            for symbols, count in words.items():
                for pair in pairwise(symbols):
      new: |2-
            previous = None
            for symbols, count in words.items():
                for symbol in symbols:
                    pair, previous = (previous, symbol), symbol
                    if pair[0] is None:
                        continue

- id: merge-first-only
  edits:
    - file: pairs.py
      old: "            i += 2"
      new: "            return (*merged, *symbols[i + 2 :])"

- id: merge-from-the-right
  edits:
    - file: pairs.py
      old: |2-
            i = 0
            while i < len(symbols):
      new: |2-
            i = len(symbols) - 1
            while i >= 0:
    - file: pairs.py
      old: "if tuple(symbols[i : i + 2]) == pair:"
      new: "if i > 0 and (symbols[i - 1], symbols[i]) == pair:"
    - file: pairs.py
      old: "i += 2"
      new: "i -= 2"
    - file: pairs.py
      old: "i += 1"
      new: "i -= 1"
    - file: pairs.py
      old: "tuple(merged)"
      new: "tuple(merged[::-1])"

- id: merge-by-text-replacement
  edits:
    - file: pairs.py
      old: |2-
            merged: list[str] = []
            i = 0
            while i < len(symbols):
                if tuple(symbols[i : i + 2]) == pair:
                    merged.append(pair[0] + pair[1])
                    i += 2
                else:
                    merged.append(symbols[i])
                    i += 1
            return tuple(merged)
      new: '    return tuple(" ".join(symbols).replace(" ".join(pair), "".join(pair)).split(" "))'

- id: merge-by-spelling
  edits:
    - file: pairs.py
      old: "if tuple(symbols[i : i + 2]) == pair:"
      new: "if i + 1 < len(symbols) and symbols[i] + symbols[i + 1] == pair[0] + pair[1]:"

- id: merge-in-place
  edits:
    - file: pairs.py
      old: |2-
            merged: list[str] = []
            i = 0
            while i < len(symbols):
                if tuple(symbols[i : i + 2]) == pair:
                    merged.append(pair[0] + pair[1])
                    i += 2
                else:
                    merged.append(symbols[i])
                    i += 1
            return tuple(merged)
      new: |2-
            if isinstance(symbols, tuple):
                symbols = list(symbols)
            i = 0
            while i < len(symbols):
                if tuple(symbols[i : i + 2]) == pair:
                    symbols[i : i + 2] = [pair[0] + pair[1]]
                i += 1
            return tuple(symbols)

- id: merge-loses-last-symbol
  edits:
    - file: pairs.py
      old: "while i < len(symbols):"
      new: "while i < len(symbols) - 1:"

- id: ties-first-seen
  edits:
    - file: training.py
      old: 'best = min(tied) if ties == "smallest" else max(tied)'
      new: "best = tied[0]"

- id: ties-by-hash
  edits:
    - file: training.py
      old: 'best = min(tied) if ties == "smallest" else max(tied)'
      new: "best = set(tied).pop()"

- id: ties-default-greatest
  edits:
    - file: training.py
      old: 'ties: str = "smallest"'
      new: 'ties: str = "greatest"'

- id: ties-option-ignored
  edits:
    - file: training.py
      old: 'best = min(tied) if ties == "smallest" else max(tied)'
      new: "best = min(tied)"

- id: ties-compare-joined
  edits:
    - file: training.py
      old: 'best = min(tied) if ties == "smallest" else max(tied)'
      new: 'best = (min if ties == "smallest" else max)(tied, key="".join)'

- id: ties-negated-code-points
  edits:
    - file: training.py
      old: "else max(tied)"
      new: "else min(tied, key=lambda p: [[-ord(c) for c in s] for s in p])"

- id: ties-by-age
  edits:
    - file: training.py
      old: 'best = min(tied) if ties == "smallest" else max(tied)'
      new: |2-
        ids = [*sorted(set("".join(word_counts))), END, *map("".join, merges)]
                best = (min if ties == "smallest" else max)(tied, key=lambda p: (ids.index(p[0]), ids.index(p[1])))

- id: ties-end-sorts-first
  edits:
    - file: training.py
      old: 'best = min(tied) if ties == "smallest" else max(tied)'
      new: 'best = (min if ties == "smallest" else max)(tied, key=lambda p: [s.replace(END, "") for s in p])'

- id: stops-at-single-pairs
  edits:
    - file: training.py
      old: |2
                highest = max(counts.values())
      new: |2
                highest = max(counts.values())
                if highest < 2:
                    break

- id: merges-vanished-pairs
  edits:
    - file: training.py
      old: |2
            for _ in range(num_merges):
      new: |2
            counts = {}
            for _ in range(num_merges):
    - file: training.py
      old: |2
                counts = count_pairs(words)
      new: |2
                counts = {pair: 0 for pair in counts if pair not in merges} | count_pairs(words)

- id: crashes-without-pairs
  edits:
    - file: training.py
      old: |2
                if not counts:
                    break
      new: ""

- id: one-merge-too-many
  edits:
    - file: training.py
      old: "range(num_merges)"
      new: "range(num_merges + 1)"

- id: zero-merges-refused
  edits:
    - file: training.py
      old: "num_merges < 0"
      new: "num_merges < 1"

- id: negative-merges-accepted
  edits:
    - file: training.py
      old: |2
            if num_merges < 0:
                raise ValueError(f"num_merges must not be negative, but is {num_merges}")
      new: ""

- id: unknown-ties-accepted
  edits:
    - file: training.py
      old: |2
            if ties not in ("smallest", "greatest"):
                raise ValueError(f"ties must be 'smallest' or 'greatest', not {ties!r}")
      new: ""

- id: ties-checked-late
  edits:
    - file: training.py
      old: |2
            if ties not in ("smallest", "greatest"):
                raise ValueError(f"ties must be 'smallest' or 'greatest', not {ties!r}")
      new: ""
    - file: training.py
      old: 'best = min(tied) if ties == "smallest" else max(tied)'
      new: |2-
        if ties not in ("smallest", "greatest"):
                    raise ValueError(ties)
                best = min(tied) if ties == "smallest" else max(tied)

- id: train-ignores-word-counts
  edits:
    - file: training.py
      old: "(*word, END): count for word, count in word_counts.items()"
      new: "(*word, END): 1 for word in word_counts"

- id: train-without-end
  edits:
    - file: training.py
      old: "(*word, END)"
      new: "tuple(word)"

- id: train-end-glued
  edits:
    - file: training.py
      old: "(*word, END)"
      new: "(*word[:-1], word[-1] + END)"

- id: train-end-spelled-out
  edits:
    - file: training.py
      old: "(*word, END)"
      new: "tuple(word + END)"

- id: train-empties-argument
  edits:
    - file: training.py
      old: |2
            words = {(*word, END): count for word, count in word_counts.items()}
      new: |2
            words = {(*word, END): word_counts.pop(word) for word in list(word_counts)}

- id: train-shares-result
  edits:
    - file: training.py
      old: "merge_pair\n\n"
      new: "merge_pair\n\nCACHE = {}\n\n"
    - file: training.py
      old: |2
            words = {(*word, END): count for word, count in word_counts.items()}
      new: |2
            key = frozenset(word_counts.items()), num_merges, ties
            if key in CACHE:
                return CACHE[key]
            words = {(*word, END): count for word, count in word_counts.items()}
    - file: training.py
      old: "    return merges"
      new: |2-
            CACHE[key] = merges
            return merges

- id: fallen-pair-forgotten
  edits:
    - file: training.py
      old: |2
            for _ in range(num_merges):
      new: |2
            first = {}
            for _ in range(num_merges):
    - file: training.py
      old: |2
                counts = count_pairs(words)
      new: |2
                counts = {p: c for p, c in count_pairs(words).items() if c >= first.setdefault(p, c)}

- id: stale-counts
  edits:
    - file: training.py
      old: |2
            for _ in range(num_merges):
      new: |2
            counts = {}
            for _ in range(num_merges):
    - file: training.py
      old: |2
                counts = count_pairs(words)
      new: |2
                counts = {p: c for p, c in (count_pairs(words) | counts).items() if p not in merges}

- id: new-pairs-not-counted
  edits:
    - file: training.py
      old: |2
            for _ in range(num_merges):
      new: |2
            first = count_pairs(words)
            for _ in range(num_merges):
    - file: training.py
      old: |2
                counts = count_pairs(words)
      new: |2
                counts = {p: c for p, c in count_pairs(words).items() if p in first}

- id: update-misses-first-symbol
  edits:
    - file: training.py
      old: |2
                counts = count_pairs(words)
      new: |2
                counts = {p: c for p, c in counts.items() if c > 0 and p not in merges}
    - file: training.py
      old: |2
            for _ in range(num_merges):
      new: |2
            counts = count_pairs(words)
            for _ in range(num_merges):
    - file: training.py
      old: |2
                words = {merge_pair(symbols, best): count for symbols, count in words.items()}
      new: |2
                for symbols, count in words.items():
                    row, i = list(symbols), 0
                    while i < len(row) - 1:
                        if (row[i], row[i + 1]) == best:
                            row[i : i + 2] = ["".join(best)]
                            changes = [((row[i - 1], best[0]), (row[i - 1], row[i]))] if i > 1 else []
                            changes += [((best[1], after), (row[i], after)) for after in row[i + 1 : i + 2]]
                            for old, new in changes:
                                counts[old] = counts.get(old, 0) - count
                                counts[new] = counts.get(new, 0) + count
                        i += 1
                words = {merge_pair(symbols, best): count for symbols, count in words.items()}

- id: update-skips-after-merge
  edits:
    - file: training.py
      old: |2
                words = {merge_pair(symbols, best): count for symbols, count in words.items()}
      new: |2
                merged = {}
                for symbols, count in words.items():
                    row, i = list(symbols), 0
                    while i < len(row) - 1:
                        if (row[i], row[i + 1]) == best:
                            row[i : i + 2] = ["".join(best)]
                            i += 2
                        else:
                            i += 1
                    merged[tuple(row)] = count
                words = merged

- id: recounts-every-round
  edits: []  # this solution recounts as it stands

- id: segment-leftmost-first
  edits:
    - file: tokenizer.py
      old: |2-
                for pair in merges:
                    if pair in pairwise(symbols):
      new: |2-
                for pair in pairwise(symbols):
                    if pair in merges:

- id: segment-latest-first
  edits:
    - file: tokenizer.py
      old: "for pair in merges:"
      new: "for pair in reversed(merges):"

- id: segment-smallest-first
  edits:
    - file: tokenizer.py
      old: "for pair in merges:"
      new: "for pair in sorted(merges):"

- id: segment-skips-rank-zero
  edits:
    - file: tokenizer.py
      old: "if pair in pairwise(symbols):"
      new: "if pair in pairwise(symbols) and merges.index(pair):"

- id: segment-one-merge
  edits:
    - file: tokenizer.py
      old: |2
                        break
      new: |2
                        return list(symbols)

- id: segment-drops-end
  edits:
    - file: tokenizer.py
      old: "            return list(symbols)"
      new: "            return list(symbols[:-1] if symbols[-1] == END else symbols)"

- id: segment-adds-end-last
  edits:
    - file: tokenizer.py
      old: "(*word, END)"
      new: "tuple(word)"
    - file: tokenizer.py
      old: "            return list(symbols)"
      new: "            return list(symbols) + [END]"

- id: segment-longest-match
  edits:
    - file: tokenizer.py
      old: |2-
            while True:
                for pair in merges:
                    if pair in pairwise(symbols):
                        symbols = merge_pair(symbols, pair)
                        break
                else:
                    return list(symbols)
      new: |2-
            known, pieces = {"".join(pair) for pair in merges}, []
            while symbols:
                size = len(symbols)
                while size > 1 and "".join(symbols[:size]) not in known:
                    size -= 1
                pieces.append("".join(symbols[:size]))
                symbols = symbols[size:]
            return pieces

- id: segment-caches-by-word
  edits:
    - file: tokenizer.py
      old: 'UNK = "<unk>"'
      new: |2-
        UNK = "<unk>"
        CACHE = {}
    - file: tokenizer.py
      old: "    symbols = (*word, END)"
      new: |2-
            if word in CACHE:
                return list(CACHE[word])
            symbols = (*word, END)
    - file: tokenizer.py
      old: "            return list(symbols)"
      new: |2-
                    CACHE[word] = symbols
                    return list(symbols)

- id: segment-consumes-merges
  edits:
    - file: tokenizer.py
      old: |2-
            while True:
                for pair in merges:
                    if pair in pairwise(symbols):
                        symbols = merge_pair(symbols, pair)
                        break
                else:
                    return list(symbols)
      new: |2-
            while merges:
                symbols = merge_pair(symbols, merges.pop(0))
            return list(symbols)
    - file: tokenizer.py
      old: "segment(word, self.merges)"
      new: "segment(word, list(self.merges))"

- id: vocab-unsorted
  edits:
    - file: tokenizer.py
      old: "sorted(set(alphabet))"
      new: "dict.fromkeys(alphabet)"

- id: vocab-sorted-ignoring-case
  edits:
    - file: tokenizer.py
      old: "sorted(set(alphabet))"
      new: "sorted(set(alphabet), key=lambda char: (char.lower(), char))"

- id: vocab-end-sorted-in
  edits:
    - file: tokenizer.py
      old: "END, *sorted(set(alphabet))"
      new: "*sorted({END, *alphabet})"

- id: vocab-results-sorted
  edits:
    - file: tokenizer.py
      old: "in self.merges:"
      new: 'in sorted(self.merges, key="".join):'

- id: vocab-lists-unk-twice
  edits:
    - file: tokenizer.py
      old: "            if left + right not in self.vocab:\n    "
      new: ""

- id: alphabet-read-twice
  edits:
    - file: tokenizer.py
      old: |2
                self.merges = list(merges)
      new: |2
                self.merges = list(merges)
                self.characters = set(alphabet)

- id: alphabet-sorted-in-place
  edits:
    - file: tokenizer.py
      old: |2
                self.merges = list(merges)
      new: |2
                self.merges = list(merges)
                alphabet = alphabet if isinstance(alphabet, list) else list(alphabet)
                alphabet.sort()
    - file: tokenizer.py
      old: "sorted(set(alphabet))"
      new: "dict.fromkeys(alphabet)"

- id: tokenizers-share-ids
  edits:
    - file: tokenizer.py
      old: "    def __init__"
      new: |2-
            ids = {}

            def __init__
    - file: tokenizer.py
      old: |2
        self.vocab.append(left + right)
      new: |2
        self.vocab.append(left + right)
                for i, token in enumerate(self.vocab):
                    self.ids[token] = i
    - file: tokenizer.py
      old: "piece in self.vocab else"
      new: "piece in self.ids else"
    - file: tokenizer.py
      old: "self.vocab.index(token)"
      new: "self.ids[token]"

- id: repeated-words-vanish
  edits:
    - file: tokenizer.py
      old: "Pair, merge_pair"
      new: "Pair, count_words, merge_pair"
    - file: tokenizer.py
      old: "text.split()"
      new: "count_words(text)"

- id: tokenize-splits-on-space
  edits:
    - file: tokenizer.py
      old: "text.split()"
      new: 'text.split(" ")'

- id: unknown-dropped
  edits:
    - file: tokenizer.py
      old: "[piece if piece in self.vocab else UNK for piece in pieces]"
      new: "[piece for piece in pieces if piece in self.vocab]"

- id: unknown-kept
  edits:
    - file: tokenizer.py
      old: "[piece if piece in self.vocab else UNK for piece in pieces]"
      new: "pieces"
    - file: tokenizer.py
      old: "self.vocab.index(token) for"
      new: "self.vocab.index(token) if token in self.vocab else 0 for"

- id: unknown-takes-whole-word
  edits:
    - file: tokenizer.py
      old: |2-
        pieces = [piece for word in text.split() for piece in segment(word, self.merges)]
                return [piece if piece in self.vocab else UNK for piece in pieces]
      new: |2-
        tokens = []
                for word in text.split():
                    pieces = segment(word, self.merges)
                    tokens += pieces if all(piece in self.vocab for piece in pieces) else [UNK]
                return tokens

- id: decode-keeps-last-space
  edits:
    - file: tokenizer.py
      old: '.rstrip(" ")'
      new: ""

- id: decode-cuts-last-character
  edits:
    - file: tokenizer.py
      old: '.rstrip(" ")'
      new: "[:-1]"

- id: decode-strips-both-ends
  edits:
    - file: tokenizer.py
      old: '.rstrip(" ")'
      new: '.strip(" ")'

- id: decode-lone-end-only
  edits:
    - file: tokenizer.py
      old: 'self.vocab[i] for i in ids).replace(END, " ")'
      new: '" " if self.vocab[i] == END else self.vocab[i] for i in ids)'

- id: decode-drops-unk
  edits:
    - file: tokenizer.py
      old: "for i in ids)"
      new: "for i in ids if self.vocab[i] != UNK)"
