"""Exercise 3: all of Porter's steps."""

from string import ascii_lowercase

from coursekit.stemming_cases import expect_each, letters
from hypothesis import given, settings
from hypothesis import strategies as st
from stemming import stem

from autograder.testing import expect, reference

solution = reference("stemming")

# For each rule, words whose base is large enough and words whose base falls just short.
STEP_2 = {
    "mutational": "mutat",  # ational
    "derivational": "deriv",  # ational
    "frictional": "friction",  # tional
    "demotional": "demot",  # tional
    "transactional": "transact",  # tional
    "cogency": "cogenc",  # enci
    "subvalency": "subval",  # enci
    "mordancy": "mordanc",  # anci
    "conservancy": "conserv",  # anci
    "stylizer": "styliz",  # izer
    "vectorizer": "vector",  # izer
    "likably": "likabl",  # abli
    "unclickably": "unclick",  # abli
    "zonally": "zonal",  # alli
    "lexically": "lexic",  # alli
    "lucently": "lucent",  # entli
    "translucently": "transluc",  # entli
    "snidely": "snide",  # eli
    "effetely": "effet",  # eli
    "viscously": "viscous",  # ousli
    "bodaciously": "bodaci",  # ousli
    "ionization": "ioniz",  # ization
    "tokenization": "token",  # ization
    "truncation": "truncat",  # ation
    "pixelation": "pixel",  # ation
    "truncator": "truncat",  # ator
    "paginator": "pagin",  # ator
    "nodalism": "nodal",  # alism
    "minimalism": "minim",  # alism
    "fictiveness": "fictiv",  # iveness
    "iterativeness": "iter",  # iveness
    "wishfulness": "wish",  # fulness
    "purposefulness": "purpos",  # fulness
    "viscousness": "viscous",  # ousness
    "bodaciousness": "bodaci",  # ousness
    "modality": "modal",  # aliti
    "lexicality": "lexic",  # aliti
    "tensivity": "tensiv",  # iviti
    "recursivity": "recurs",  # iviti
    "risibility": "risibl",  # biliti
    "debuggability": "debugg",  # biliti
}
STEP_2_TOO_SMALL = {
    "stational": "station",  # ational
    "flotional": "flotion",  # tional
    "ztional": "ztional",  # tional
    "blency": "blenci",  # enci
    "chancy": "chanci",  # anci
    "frizer": "frizer",  # izer
    "drably": "drabli",  # abli
    "scally": "scalli",  # alli
    "spently": "spentli",  # entli
    "sprely": "spreli",  # eli
    "flously": "flousli",  # ousli
    "prization": "prizat",  # ization
    "cration": "cration",  # ation
    "gator": "gator",  # ator
    "fralism": "fralism",  # alism
    "liveness": "live",  # iveness
    "frofulness": "froful",  # fulness
    "flousness": "flous",  # ousness
    "duality": "dualiti",  # aliti
    "flivity": "fliviti",  # iviti
    "lability": "labil",  # biliti
}
STEP_3 = {
    "lubricate": "lubric",  # icate
    "syllabicate": "syllab",  # icate
    "curative": "cur",  # ative
    "iterative": "iter",  # ative
    "verbalize": "verbal",  # alize
    "lexicalize": "lexic",  # alize
    "cyclicity": "cyclic",  # iciti
    "atomicity": "atom",  # iciti
    "cyclical": "cyclic",  # ical
    "graphemical": "graphem",  # ical
    "mugful": "mug",  # ful
    "teacupful": "teacup",  # ful
    "glibness": "glib",  # ness
    "nerdiness": "nerdi",  # ness
}
STEP_3_TOO_SMALL = {
    "plicate": "plicat",  # icate
    "dative": "dativ",  # ative
    "dualize": "dualiz",  # alize
    "spicity": "spiciti",  # iciti
    "pical": "pical",  # ical
    "spryful": "spryful",  # ful
    "spryness": "spryness",  # ness
}
STEP_4 = {
    "phonemal": "phonem",  # al
    "adjectival": "adjectiv",  # al
    "capacitance": "capacit",  # ance
    "luminance": "lumin",  # ance
    "putrescence": "putresc",  # ence
    "subvalence": "subval",  # ence
    "compiler": "compil",  # er
    "retransmitter": "retransmitt",  # er
    "graphemic": "graphem",  # ic
    "algorithmic": "algorithm",  # ic
    "reloadable": "reload",  # able
    "uninstallable": "uninstal",  # able
    "deductible": "deduct",  # ible
    "reconstructible": "reconstruct",  # ible
    "coagulant": "coagul",  # ant
    "antioxidant": "antioxid",  # ant
    "effacement": "effac",  # ement
    "refereement": "refer",  # ement
    "enjambment": "enjamb",  # ment
    "redeployment": "redeploy",  # ment
    "detergent": "deterg",  # ent
    "bioluminescent": "bioluminesc",  # ent
    "recursion": "recurs",  # ion
    "deconvolution": "deconvolut",  # ion
    "carcajou": "carcaj",  # ou
    "tinamarou": "tinamar",  # ou
    "botulism": "botul",  # ism
    "polymorphism": "polymorph",  # ism
    "paginate": "pagin",  # ate
    "refrigerate": "refriger",  # ate
    "viscosity": "viscos",  # iti
    "modularity": "modular",  # iti
    "fibrinous": "fibrin",  # ous
    "homophonous": "homophon",  # ous
    "reflexive": "reflex",  # ive
    "noninvasive": "noninvas",  # ive
    "tokenize": "token",  # ize
    "parameterize": "parameter",  # ize
}
STEP_4_TOO_SMALL = {
    "modal": "modal",  # al
    "vibrance": "vibranc",  # ance
    "plovence": "plovenc",  # ence
    "blogger": "blogger",  # er
    "toxic": "toxic",  # ic
    "clickable": "clickabl",  # able
    "fungible": "fungibl",  # ible
    "coolant": "coolant",  # ant
    "bodement": "bodement",  # ement
    "oddment": "oddment",  # ment
    "lambent": "lambent",  # ent
    "flexion": "flexion",  # ion
    "bayou": "bayou",  # ou
    "cubism": "cubism",  # ism
    "lactate": "lactat",  # ate
    "sparsity": "sparsiti",  # iti
    "gibbous": "gibbou",  # ous
    "fictive": "fictiv",  # ive
    "stylize": "styliz",  # ize
}
SUFFIXES = [*solution.porter.STEP_2, *solution.porter.STEP_3, *solution.porter.STEP_4, "e", "ll"]


def test_every_rule_of_step_2():
    """Step 2 replaces its longest suffix if the base has m > 0, and the later steps follow."""
    expect_each(stem, STEP_2)


def test_step_2_needs_a_measure():
    """Step 2 needs m > 0, measured on the base without the suffix or its replacement."""
    expect_each(stem, {"ovational": "ovat"})
    expect_each(stem, STEP_2_TOO_SMALL)


def test_every_rule_of_step_3():
    """Step 3 replaces its longest suffix if the base has m > 0, and the later steps follow."""
    expect_each(stem, STEP_3)


def test_step_3_needs_a_measure():
    """Step 3 needs m > 0, measured on the base without the suffix or its replacement."""
    expect_each(stem, {"oddful": "odd"})
    expect_each(stem, STEP_3_TOO_SMALL)


def test_every_rule_of_step_4():
    """Step 4 removes its longest suffix if the base has m > 1."""
    expect_each(stem, STEP_4)


def test_step_4_needs_a_measure():
    """Step 4 needs m > 1, measured on the base without the suffix."""
    expect_each(stem, {"unzipper": "unzipp"})
    expect_each(stem, STEP_4_TOO_SMALL)


def test_ion_needs_s_or_t():
    """Step 4 removes ion only if the base has m > 1 and ends in s or t, which counts towards m and stays."""
    expect_each(stem, {"demotion": "demot", "elision": "elis", "quaternion": "quaternion"})
    expect_each(stem, {"perihelion": "perihelion", "ruction": "ruction", "scansion": "scansion"})
    for letter in ascii_lowercase:
        word = f"zabac{letter}ion"
        expect(stem(word), word[:-3] if letter in "st" else word)


def test_only_the_longest_suffix():
    """A step tries only its longest suffix, even if the condition fails and a shorter one would pass."""
    expect_each(stem, {"generational": "gener", "vectorization": "vector", "glational": "glation"})
    expect_each(stem, {"sprization": "sprizat", "tracement": "tracement", "zigment": "zigment"})


def test_each_step_once_and_in_order():
    """Each step is done once, on the result of the step before, and replaces only the end of the word."""
    expect_each(stem, {"adverbializers": "adverbi", "tokenizing": "token", "differentialer": "differential"})
    expect_each(stem, {"zestfulful": "zestful", "icalical": "ical", "ationation": "ation"})
    expect_each(stem, {"alizalize": "aliz"})
    expect_each(stem, {"numericality": "numer", "nativeful": "nativ", "ethicalness": "ethic"})
    expect_each(stem, {"tonalityness": "tonality", "creationalism": "creation", "zabableli": "zababl"})
    expect(stem(word="gamified"), "gamifi")


def test_no_later_rules():
    """Only the handout's rules apply: abli but not bli, no logi, and no other suffixes or special words."""
    expect_each(stem, {"unlovably": "unlov", "fungibly": "fungibli", "crumbly": "crumbli"})
    expect_each(stem, {"ufology": "ufologi", "zestfully": "zestfulli", "cluelessly": "cluelessli"})
    expect_each(stem, {"nerdly": "nerdli", "vlogist": "vlogist", "nerdhood": "nerdhood", "zies": "zi"})
    expect_each(stem, {"zied": "zi"})


def test_short_words_are_stemmed():
    """Words of one or two letters go through every step too, and the word s becomes the empty string."""
    for letter in ascii_lowercase:
        for word in (letter + "s", letter + "y", letter + "e", letter):
            expect(stem(word), solution.stem(word))


def test_final_e():
    """Step 5a drops a final e if the base has m > 1, or has m = 1 and is not short."""
    expect_each(stem, {"recompile": "recompil", "transcode": "transcod", "glampe": "glamp", "uke": "uk"})
    expect_each(stem, {"skype": "skype", "zowe": "zow", "zaxe": "zax", "zaye": "zay", "zoope": "zoop"})
    expect_each(stem, {"sprue": "sprue", "zhe": "zhe", "emcee": "emce", "quope": "quop", "zyke": "zyke"})
    expect_each(stem, {"ype": "ype"})


def test_final_ll():
    """Step 5b, after 5a, turns ll into l if the whole word has m > 1. Other double letters stay."""
    expect_each(stem, {"reinstall": "reinstal", "rickroll": "rickrol", "shill": "shill", "zazelle": "zazel"})
    expect_each(stem, {"rickrolling": "rickrol", "rickroller": "rickrol", "zaballl": "zaball"})
    expect_each(stem, {"sysdiff": "sysdiff", "unsass": "unsass", "topazz": "topazz", "pixel": "pixel"})


def test_every_suffix_on_every_base():
    """Each suffix of steps 2 to 5 follows its rule on a base of any measure, even an empty one."""
    for base in ("zab", "zy", "", "zabyt", "oyabas"):
        for suffix in SUFFIXES:
            expect(stem(base + suffix), solution.stem(base + suffix))


@settings(max_examples=100)
@given(
    letters(1, 5), st.lists(st.sampled_from(SUFFIXES), max_size=2), st.sampled_from(["", "s", "ed", "ing"])
)
def test_any_word(base, suffixes, ending):
    """A word goes through every step once, in order, and each tries only its longest suffix."""
    word = "".join([base, *suffixes, ending])
    expect(stem(word), solution.stem(word))
