"""Porter's stemmer, as it was published in 1980."""


def step1(word: str) -> str:
    """The word after steps 1a, 1b and 1c, each working on the result of the one before.

    A step tries only its longest suffix that ends the word. Conditions are about the base, the word
    without that suffix. "Short" means m = 1 and ending in consonant, vowel, consonant but not w, x or y.

    1a. sses -> ss, ies -> i, ss stays, s goes.
    1b. eed -> ee if m > 0. ed and ing go if the base has a vowel, and then the first of these that fits
        is done: at, bl and iz gain an e; a double consonant (two equal letters, the last a consonant)
        loses a letter unless it is ll, ss or zz; a short base gains an e.
    1c. y -> i if the base has a vowel.

    >>> [step1(word) for word in ("selfies", "blogging", "vaped", "glitchy")]
    ['selfi', 'blog', 'vape', 'glitchi']
    """
    raise NotImplementedError


def stem(word: str) -> str:
    """The word, however short, after `step1` and then steps 2 to 5b, which are read in the same way.

    2.  If m > 0: ational, ation, ator -> ate; tional -> tion; enci -> ence; anci -> ance; eli -> e;
        izer, ization -> ize; abli -> able; alli, alism, aliti -> al; entli -> ent; biliti -> ble;
        ousli, ousness -> ous; iveness, iviti -> ive; fulness -> ful.
    3.  If m > 0: icate, iciti, ical -> ic; alize -> al; ative, ful and ness go.
    4.  If m > 1 these go: al, ance, ence, er, ic, able, ible, ant, ement, ment, ent, ou, ism, ate, iti,
        ous, ive, ize, and ion if the base also ends in s or t.
    5a. e goes if m > 0 and the base is not short.
    5b. ll -> l if the whole word has m > 1.

    >>> [stem(word) for word in ("lexicalizations", "tokenizer", "uninstalled")]
    ['lexic', 'token', 'uninstal']
    """
    raise NotImplementedError
