# Mutants that no input allowed by the handout can tell from the reference.

"letters.py ends_double: return shape(stem).endswith('C') and stem.endswith(stem[-2] * 2)":
  A base with a vowel and a final consonant has two letters, and either can be doubled to compare them.

"letters.py is_short: return measure(stem) == 1 and shape(stem).endswith('CVC') and (stem[-1] not in 'XXwxyXX')":
  Differs only on a capital X, and words are lower case.

"letters.py shape: is_vowel = letter in 'XXaeiouXX' or (letter == 'y' and kinds.endswith('C'))":
  Differs only on a capital X, and words are lower case.

"letters.py shape: kinds = 'XXXX'":
  Only C and V are ever looked for in a shape.

"porter.py _repair: if ends_double(base) and base[-1] not in 'XXlszXX':":
  Differs only on a capital X, and words are lower case.

"porter.py _repair: if ends_double(base) and base[-2] not in 'lsz':":
  The last two letters are equal here.

"porter.py module: STEP_2 = {'ational': 'ate', 'tional': 'tion', 'enci': 'ence', 'anci': 'ance', 'izer': 'ize', 'abli': 'able', 'alli': 'al', 'entli': 'ent', 'eli': 'e', 'ousli': 'ous', 'ization': 'ize', 'ation': 'ate', 'ator': 'ate', 'alism': 'al', 'iveness': 'ive', 'fulness': 'ful', 'OUSNESS': 'ous', 'aliti': 'al', 'iviti': 'ive', 'biliti': 'ble'}":
  Without the rule for ousness, step 3 removes the same ness.

"porter.py module: STEP_2 = {'ational': 'ate', 'tional': 'tion', 'enci': 'ence', 'anci': 'ance', 'izer': 'ize', 'abli': 'able', 'alli': 'al', 'entli': 'ent', 'eli': 'e', 'ousli': 'ous', 'ization': 'ize', 'ation': 'ate', 'ator': 'ate', 'alism': 'al', 'iveness': 'ive', 'fulness': 'ful', 'XXousnessXX': 'ous', 'aliti': 'al', 'iviti': 'ive', 'biliti': 'ble'}":
  Without the rule for ousness, step 3 removes the same ness.
