"""Exercise 2: steps 1a, 1b and 1c."""

from string import ascii_lowercase

from coursekit.stemming_cases import expect_each, letters
from hypothesis import given, settings
from hypothesis import strategies as st
from stemming import step1

from autograder.testing import expect, reference

solution = reference("stemming")
ENDINGS = ["", "s", "ss", "sses", "ies", "eed", "ed", "ing", "y", "eeds", "ings", "ying", "ated", "bling"]


def test_plurals_have_no_condition():
    """Step 1a: sses becomes ss, ies becomes i, ss stays and one s goes, whatever the base."""
    expect_each(step1, {"emojis": "emoji", "smoothies": "smoothi", "wusses": "wuss", "zuss": "zuss"})
    expect_each(step1, {"zies": "zi", "sses": "ss", "pffts": "pfft", "zss": "zss", "zsss": "zsss"})
    expect_each(step1, {"sudses": "sudse", "bijous": "bijou"})
    expect(step1(word="sysops"), "sysop")


def test_tiny_words():
    """Step 1 applies to words of any length, and the word s becomes the empty string."""
    for letter in ascii_lowercase:
        expect(step1(letter + "s"), "ss" if letter == "s" else letter)
        expect(step1(letter), "" if letter == "s" else letter)
    for ending in ENDINGS[1:]:
        expect(step1(ending), solution.step1(ending))


def test_eed_needs_a_measure():
    """Step 1b: eed becomes ee if the base has m > 0. If not, ed is not tried."""
    expect_each(step1, {"emceed": "emcee", "fricasseed": "fricassee", "gleed": "gleed", "queed": "queed"})
    expect_each(step1, {"kyeed": "kyeed", "oyeed": "oyee", "eed": "eed"})


def test_ed_and_ing_need_a_vowel():
    """Step 1b: ed and ing go if the base has a vowel, which a y after a consonant is. Its m does not matter."""
    expect_each(step1, {"synced": "sync", "syncing": "sync", "skied": "ski", "gluing": "glu"})
    expect_each(step1, {"spryed": "spry", "sprying": "spry", "shmed": "shmed", "schwing": "schwing"})
    expect_each(step1, {"yed": "yed", "ying": "ying", "oed": "o", "uing": "u"})


def test_one_suffix_a_step():
    """Each of 1a, 1b and 1c removes one suffix at most, and only from the end of the word."""
    expect_each(step1, {"pinged": "ping", "kerchinged": "kerching", "embeding": "embed"})
    expect_each(step1, {"unseeding": "unseed", "pingpinging": "pingping", "redacteded": "redacted"})
    expect_each(step1, {"gased": "gase", "yummy": "yummi"})


def test_at_bl_and_iz_of_any_measure():
    """After ed or ing is removed, at, bl and iz gain an e, whatever the measure."""
    expect_each(step1, {"paginating": "paginate", "spoated": "spoate", "zated": "zate", "burbled": "burble"})
    expect_each(step1, {"unscrambling": "unscramble", "vectorizing": "vectorize", "ized": "ize"})
    expect_each(step1, {"spaized": "spaize"})
    expect_each(step1, {"retweeted": "retweet", "rejazed": "rejaz", "furled": "furl"})


def test_every_double_consonant():
    """After ed or ing is removed, any double consonant but ll, ss and zz loses a letter, and gains nothing."""
    for letter in "bcdfghjkmnpqrtvwx":
        expect(step1(f"zo{letter}{letter}ed"), f"zo{letter}")
    expect_each(step1, {"debugging": "debug", "reformatted": "reformat", "egged": "eg"})
    expect_each(step1, {"uninstalling": "uninstall", "dissed": "diss", "frizzing": "frizz"})


def test_what_a_double_consonant_is():
    """A double consonant is two equal letters of which the last is a consonant, as in `byy` but not `bayy`."""
    expect_each(step1, {"emceeing": "emcee", "shampooed": "shampoo", "byyed": "by", "bayyed": "bayi"})
    expect_each(step1, {"synthed": "synth", "zaaed": "zaa"})


def test_what_a_short_base_is():
    """A base gains an e if m = 1 and it ends in consonant, vowel, consonant, the last not w, x or y."""
    expect_each(step1, {"vaping": "vape", "skyped": "skype", "yuked": "yuke", "scoped": "scope"})
    expect_each(step1, {"sprewed": "sprew", "hexed": "hex", "splayed": "splai", "uped": "up", "oafed": "oaf"})
    expect_each(step1, {"quoped": "quop"})
    expect_each(step1, {"pivoted": "pivot", "syphoned": "syphon", "stymed": "styme", "ayuped": "ayup"})
    expect_each(step1, {"yped": "yped", "zaying": "zai", "zoyed": "zoi", "zolked": "zolk"})
    for letter in "bcdfghjklmnpqrstvz":
        expect(step1(f"zu{letter}ing"), f"zu{letter}e")


def test_repair_only_after_removal():
    """The repair is made only if ed or ing was removed in step 1b."""
    expect_each(step1, {"vlogged": "vlog", "vlog": "vlog", "vlogs": "vlog", "reformat": "reformat"})
    expect_each(step1, {"reformats": "reformat", "biz": "biz", "blogg": "blogg", "bloggs": "blogg"})
    expect_each(step1, {"cybl": "cybl"})


def test_y_needs_a_vowel_before_it():
    """Step 1c: a final y becomes i if there is a vowel anywhere before it, even right before it."""
    expect_each(step1, {"nerdy": "nerdi", "vocoy": "vocoi", "iy": "ii", "synthy": "synthi", "zyy": "zyi"})
    expect_each(step1, {"yy": "yy", "scry": "scry", "yny": "yny"})


def test_steps_follow_each_other():
    """Step 1b works on the result of 1a, and 1c on that of 1b; the later steps are no part of step1."""
    expect_each(step1, {"embeddings": "embed", "emceeds": "emcee", "cosplays": "cosplai"})
    expect_each(step1, {"cosplayed": "cosplai", "gamifying": "gamifi", "gamified": "gamifi"})
    expect_each(step1, {"tokenizations": "tokenization", "google": "google", "uninstall": "uninstall"})


@settings(max_examples=100)
@given(letters(), st.sampled_from(ENDINGS))
def test_any_word(base, ending):
    """step1 does steps 1a, 1b and 1c in order, each with its longest suffix."""
    expect(step1(base + ending), solution.step1(base + ending))
