"""The week's rules one character at a time, with no regular expressions, and inputs to try them on."""

import string
from itertools import product
from unicodedata import category

from coursekit.corpus import passages, prose

from autograder.testing import expect, live, remembered, spoil

SPACES = (
    " \t\n\r\x0b\x0c\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)

# Every category that a test may use, with the characters that popular shortcuts put in the wrong one.
SPECIMENS = (
    (
        "zQ\u00e9\u00df\u0130\u0131\u017f\u212a\u01c5\ufb01\uff21\U00010400"  # cased letters
        "\u02b0\u02bc\u30fc\u05d0\u0e01\u1100\u4e09\uac00\U00020000"  # other letters
        "\u0301\u0345\u0e31\ufe0f\u093e\u20dd\U0001d165"  # marks
        "09\u0663\u096b\uff12\U0001d7d8"  # decimal digits
        "\u00b2\u00bd\u2167\u2460\u3007"  # other numbers
        "\u2018\u2019\u201c\u201d\u2013\u2014\u2026\u203f\u066b\u3002\uff0c"  # punctuation
        "\u00b4\u00d7\u20ac\u24b6\ufffd\U0001f600"  # symbols
        "\u00ab\u00bf\u2010\u201b\u2032\u2212\u2581\u060c\u066c\uff07\uff0e"  # more look-alikes of separators
        "\x00\x01\x08\x1b\x7f\x9f\u200c\u200d\u200e\u2060\ufeff\ue000"  # controls, formats and private use
    )
    + string.punctuation
    + SPACES
)

# What other tokenizers keep whole or rewrite, and these rules treat like any text.
IDIOMS = [
    "Mr. U.S.A. e.g.",
    "can't won't cannot",
    "1st 1990s 007 1e-5 0x1F 1_000",
    "$5.00 +3 50% 1/2",
    "http://a.org/b?c=1 me@a.org",
    "#tag @you :-) C++",
    "<|endoftext|> <unk> [UNK]",
    "<b>&amp;</b> \\n",
    "hy-\nphen\r\n",
    "camelCase XMLFile sooooo",
    "the the THE",
    string.ascii_lowercase,
    string.ascii_uppercase,
    string.digits,
]


def in_contexts(char):
    """`char` among letters, among digits, doubled and after punctuation."""
    return f"a{char}b 1{char}2 {char}{char}!{char}"


def at_edges(char):
    """`char` at both ends of the text, before a mark, and on either side of an apostrophe and a full stop."""
    return f"{char}'a a'{char} {char}.1 1.{char} {char}\u0301 {char}"


def specimen_texts():
    """Each specimen alone, then in every kind of company, then the idioms."""
    return [*SPECIMENS, *map(in_contexts, SPECIMENS), *map(at_edges, SPECIMENS), *IDIOMS]


def short_texts(alphabet, longest):
    """Every text of up to `longest` characters from `alphabet`, shortest first."""
    return ["".join(chars) for length in range(longest + 1) for chars in product(alphabet, repeat=length)]


def real_texts():
    """Some of each language."""
    return [passage[:150] for passage in passages().values()]


def long_texts():
    """Long tokens of each kind, then many tokens, then many characters, to show a limit on any of them."""
    units = ["Ab", "90", " \n", "\u0301\u0323", "a'", "1,", "-", "!"]
    runs = [f"x{unit * count}y" for count in (6, 20, 150) for unit in units]
    line = "Rock'n'Roll" * 8 + "e\u0301--1,234.50  \n"
    return [*runs, prose()[:3000], line * 100]


def expect_fresh_results(function, rule, text):
    """`function` follows `rule` whatever was done with earlier results, and leaves those results alone."""
    for _ in range(2):
        spoil(live(function, text))
        expect(function(text), rule(text))
    earlier = live(function, text)
    for similar in (text.swapcase(), f" {text}", f"{text} x"):
        expect(function(similar), rule(similar))
    expect(earlier, rule(text), f"the result for {text!a}, read after later calls")


def is_a(kind, text, index):
    """Whether `text` has a character at `index`, of a category that starts with `kind`."""
    return index < len(text) and category(text[index]).startswith(kind)


@remembered
def characters(text):
    pieces = []
    while text:
        end = 1
        while is_a("M", text, end):
            end += 1
        pieces.append(text[:end])
        text = text[end:]
    return pieces


@remembered
def words(text):
    found, previous = [], " "
    for char in text.lower():
        if any(char in run and previous in run for run in (string.ascii_lowercase, string.digits)):
            found[-1] += char
        elif char in string.ascii_lowercase + string.digits or not (
            char.isalnum() or char.isspace() or char == "_"
        ):
            found.append(char)
        previous = char
    return found


@remembered
def punctuation(text):
    pieces = [""]
    while text:
        step = "--" if text.startswith("--") else text[0]
        if step.isspace():
            pieces.append("")
        elif step == "--" or step in ",.:;?_!\"()'":
            pieces += [step, ""]
        else:
            pieces[-1] += step
        text = text[len(step) :]
    return [piece for piece in pieces if piece]


def _goes_on(text, end):
    """Whether the token at the start of `text` takes in the character at `end` too."""
    if is_a("L", text, 0):
        return is_a(("L", "M"), text, end) or (text[end] in "'’" and is_a("L", text, end + 1))
    if is_a("Nd", text, 0):
        return is_a("Nd", text, end) or (text[end] in ".," and is_a("Nd", text, end + 1))
    if text[0].isspace():
        return text[end].isspace()
    return is_a("M", text, end)


@remembered
def tokens(text):
    found = []
    while text:
        end = 1
        while end < len(text) and _goes_on(text, end):
            end += 1
        found.append(text[:end])
        text = text[end:]
    return found


@remembered
def spans(text):
    found, start = [], 0
    for token in tokens(text):
        if not token.isspace():
            found.append((start, start + len(token)))
        start += len(token)
    return found
