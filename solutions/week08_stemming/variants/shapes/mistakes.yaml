# The week's mistakes, made again in this variant.

- id: y-always-consonant
  edits:
    - file: stripping.py
      old: 'at == 0 or not consonant(text, at - 1)'
      new: 'True'

- id: y-always-vowel
  edits:
    - file: stripping.py
      old: 'at == 0 or not consonant(text, at - 1)'
      new: 'False'

- id: first-y-vowel
  edits:
    - file: stripping.py
      old: 'at == 0 or not consonant(text, at - 1)'
      new: 'at > 0 and not consonant(text, at - 1)'

- id: y-after-y
  edits:
    - file: stripping.py
      old: 'at == 0 or not consonant(text, at - 1)'
      new: 'at == 0 or text[at - 1] in "aeiou"'

- id: counts-vowel-runs
  edits:
    - file: stripping.py
      old: '    return sum(consonant'
      new: "    text += \"b\"\n    return sum(consonant"

- id: sses-loses-only-s
  edits:
    - file: stripping.py
      old: ' sses>ss'
      new: ''

- id: ss-loses-s
  edits:
    - file: stripping.py
      old: 's ss>ss '
      new: 's '

- id: ies-to-y
  edits:
    - file: stripping.py
      old: 'ies>i'
      new: 'ies>y'

- id: step1-skips-short-words
  edits:
    - file: stripping.py
      old: '    word, _ = apply(PLURALS'
      new: "    if len(word) <= 2:\n        return word\n    word, _ = apply(PLURALS"

- id: eed-falls-through
  edits:
    - file: stripping.py
      old: 'word, removed = apply(VERBS, word)'
      new: "word, removed = apply(VERBS, word)\n    if not removed:\n        word, removed = apply(table(\"ed\", voiced), word)"

- id: eed-measures-word
  edits:
    - file: stripping.py
      old: '"eed>ee", lambda base: m(base)'
      new: '"eed>ee", lambda base: m(base + "eed")'

- id: ed-needs-measure
  edits:
    - file: stripping.py
      old: '"ed ing", voiced'
      new: '"ed ing", lambda base: m(base) >= 1'

- id: has-vowel-ignores-y
  edits:
    - file: stripping.py
      old: 'not all(consonant(text, at) for at in range(len(text)))'
      new: 'bool(re.search("[aeiou]", text))'

- id: repairs-every-word
  edits:
    - file: stripping.py
      old: 'if removed in ("ed", "ing"):'
      new: 'if removed != "eed":'

- id: undoubles-lsz
  edits:
    - file: stripping.py
      old: '([^lsz])'
      new: '(.)'

- id: undoubles-a-fixed-list
  edits:
    - file: stripping.py
      old: '[^lsz]'
      new: '[bdfgmnprt]'

- id: undoubles-vowels
  edits:
    - file: stripping.py
      old: ' and consonant(word, len(word) - 1)'
      new: ''

- id: short-allows-wxy
  edits:
    - file: stripping.py
      old: ' and not re.search("[wxy]$", text)'
      new: ''

- id: short-of-any-measure
  edits:
    - file: stripping.py
      old: '(m(word) == 1 and cvc(word))'
      new: 'cvc(word)'

- id: y-only-after-consonant
  edits:
    - file: stripping.py
      old: '"y>i", voiced'
      new: '"y>i", lambda base: voiced(base) and base[-1] not in "aeiou"'

- id: y-is-its-own-vowel
  edits:
    - file: stripping.py
      old: '"y>i", voiced'
      new: '"y>i", lambda base: voiced(base + "y")'

- id: shorter-suffix-tried
  edits:
    - file: stripping.py
      old: "    for rules in (DOUBLES, SINGLES, LAST, FINAL_E):\n        word, _ = apply(rules, word)"
      new: "    for rules in (DOUBLES, SINGLES, LAST, FINAL_E):\n        for old in sorted(rules, key=len, reverse=True):\n            word, done = apply({old: rules[old]}, word)\n            if done:\n                break"

- id: measures-whole-word
  edits:
    - file: stripping.py
      old: 'if condition(base):'
      new: 'if condition(word if rules in (DOUBLES, SINGLES, LAST) and match[0] != "ion" else base):'

- id: bli-rule
  edits:
    - file: stripping.py
      old: 'abli>able'
      new: 'bli>ble'

- id: logi-rule
  edits:
    - file: stripping.py
      old: '"tional>tion"'
      new: '"tional>tion logi>log"'

- id: ational-missing
  edits:
    - file: stripping.py
      old: 'ational>ate '
      new: ''

- id: step-3-needs-two
  edits:
    - file: stripping.py
      old: 'm(rest) >= 1'
      new: 'm(rest) >= 2'

- id: step-4-needs-one
  edits:
    - file: stripping.py
      old: 'ous", lambda base: m(base) >= 2'
      new: 'ous", lambda base: m(base) >= 1'
    - file: stripping.py
      old: 'm(base) >= 2 and'
      new: 'm(base) >= 1 and'

- id: step-4-repeats
  edits:
    - file: stripping.py
      old: '        word, _ = apply(rules, word)'
      new: "        word, done = apply(rules, word)\n        while done and rules is LAST:\n            word, done = apply(rules, word)"

- id: ion-after-any-letter
  edits:
    - file: stripping.py
      old: ' and base[-1] in "st"'
      new: ''

- id: ion-takes-its-letter
  edits:
    - file: stripping.py
      old: 'table("ion", lambda base: m(base) >= 2 and base[-1] in "st")'
      new: 'table("sion tion", lambda base: m(base) >= 2)'

- id: e-goes-after-short-base
  edits:
    - file: stripping.py
      old: '(m(base) == 1 and not cvc(base))'
      new: 'm(base) == 1'

- id: ll-of-any-measure
  edits:
    - file: stripping.py
      old: ' if m(word) >= 2 else word'
      new: ''

- id: 5b-before-5a
  edits:
    - file: stripping.py
      old: 'LAST, FINAL_E):'
      new: 'LAST):'
    - file: stripping.py
      old: 'np.str_(re.sub("ll$", "l", word) if m(word) >= 2 else word)'
      new: 'apply(FINAL_E, re.sub("ll$", "l", word) if m(word) >= 2 else word)[0]'

- id: keeps-lone-words
  edits:
    - file: lookup.py
      old: ' if run[1:]'
      new: ''

- id: words-unsorted
  edits:
    - file: lookup.py
      old: '(stems[word], word)'
      new: 'stems[word]'

- id: empty-stem-dropped
  edits:
    - file: lookup.py
      old: 'if run[1:]'
      new: 'if stem and run[1:]'

- id: own-stem-left-out
  edits:
    - file: lookup.py
      old: 'sorted(stems, key'
      new: 'sorted((w for w in stems if w != stems[w]), key'

- id: lexicon-before-exceptions
  edits:
    - file: lookup.py
      old: '        regular ='
      new: "        if word in known:\n            return word\n        regular ="

- id: lemma-is-reduced
  edits:
    - file: lookup.py
      old: "    yield word\n"
      new: ''

- id: pos-checked-late
  edits:
    - file: lookup.py
      old: '        if pos not in GUESSES:'
      new: "        if (word, pos) in self.exceptions:\n            return self.exceptions[word, pos]\n        if pos not in GUESSES:"

- id: lemmas-of-any-pos
  edits:
    - file: lookup.py
      old: 'self.lexicon.get(pos, ())'
      new: '[lemma for lemmas in self.lexicon.values() for lemma in lemmas]'

- id: first-rule-only
  edits:
    - file: lookup.py
      old: "                yield guess[:-1]\n"
      new: "                yield guess[:-1]\n            return\n"

- id: undoubled-first
  edits:
    - file: lookup.py
      old: "            yield guess\n"
      new: ''
    - file: lookup.py
      old: "                yield guess[:-1]\n"
      new: "                yield guess[:-1]\n            yield guess\n"

- id: undoubles-plurals
  edits:
    - file: lookup.py
      old: 'rule in ("ed>", "ing>", "er>", "est>")'
      new: 'not new'

- id: lemmatizer-spares-lsz
  edits:
    - file: lookup.py
      old: '(.)'
      new: '([^lsz])'

- id: exceptions-shared
  edits:
    - file: lookup.py
      old: '    def __init__('
      new: "    exceptions = {}\n\n    def __init__("
    - file: lookup.py
      old: 'self.exceptions = exceptions'
      new: 'self.exceptions |= exceptions'

- id: lexicon-filled-in
  edits:
    - file: lookup.py
      old: 'lexicon.get(pos, ())'
      new: 'lexicon.setdefault(pos, [])'
