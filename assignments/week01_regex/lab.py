# %% [markdown]
# # Lab 1: Where do you cut?
#
# Your tokenizers pass their tests. Now let them loose on a short story and on twelve languages, and find out what each
# one keeps, what it breaks and what it deletes without a word.
#
# Every cell runs **your** package, `regex_tokenizer`. If a function is not written yet, the cell says which: write it,
# save, and run the cell again. Write each prediction down before you look; a wrong guess teaches the most. The three
# questions are worth 10 points in all. The remarks describe the default texts, so yours may give other results.

# %%
import sys

sys.path.append("..")
from coursekit import lab
from coursekit.lab import data, draw

lab.setup(own_text=None, data_folder=None)  # own_text="my_book.txt" runs the lab on your own text

# %% [predict]
# Here is a sentence: `Zoë didn't pay $1,250.75 for a well-worn R2D2.` You will cut it into characters, at
# whitespace, and with your three splitters. Which of the five keep `didn't` whole? Which make a token of exactly
# `1,250.75`?

# %%
from regex_tokenizer import normalize, split_characters, split_punctuation, split_words, token_spans, tokenize

splitters = {
    "split_characters": split_characters,
    "str.split": str.split,
    "split_words": split_words,
    "split_punctuation": split_punctuation,
    "tokenize": tokenize,
}
sentence = "Zoë didn't pay $1,250.75 for a well-worn R2D2."  # try a sentence of your own afterwards
cuts = {name: list(split(sentence)) for name, split in splitters.items()}
draw.tokens(cuts)

# %% [markdown]
# Each box is a token, and `␣` is a space. `str.split` and `tokenize` both keep `didn't`, but `str.split` glues the
# dollar sign to the price and the full stop to the robot. Only `tokenize` finds the number. And look at what
# `split_words` has done to Zoë.
#
# ## 1. A whole story, five ways
#
# A model pays twice: in time for every **token** that it reads, and in memory for every **type**, or distinct token,
# that it must know. The text is Edith Wharton's *The Verdict*, of about 20,000 characters.

# %% [predict]
# Which splitter gives the fewest tokens, and which the fewest types? Can one splitter win both?

# %%
story = data.story()
pieces = {name: list(split(story)) for name, split in splitters.items()}
lengths = {name: len(tokens) for name, tokens in pieces.items()}
types = {name: len(set(tokens)) for name, tokens in pieces.items()}
lossless = [name for name, tokens in pieces.items() if "".join(tokens) == story]

draw.tokens(pieces, most=25)
draw.bars({"tokens": lengths, "types": types}, title="Short sequences or few types?", x="count in the story")
print("Tokens that join to give the story again:", ", ".join(lossless))

# %% [markdown]
# The winner of one contest comes last in the other. Characters need only a few dozen types, but make the longest
# sequence. `str.split` makes the shortest, with the most types. `tokenize` is much longer than the other word
# splitters because it keeps the whitespace: that is the price of getting the text back.
#
# Why does `str.split` need so many types? Here are the words that it knows in the most disguises.

# %%
import string
from collections import defaultdict

disguises = defaultdict(list)
for token in sorted(set(pieces["str.split"])):
    if word := token.strip(string.punctuation).lower():
        disguises[word].append(token)
most_disguised = sorted(disguises, key=lambda word: -len(disguises[word]))[:4]
draw.tokens({word: disguises[word] for word in most_disguised})

# %% [markdown]
# To a model, the boxes in a row are unrelated words, each to be learned from nothing.
#
# ## 2. What `split_words` loses
#
# If two texts give the same tokens, no model can ever tell them apart, however large it is.

# %% [predict]
# Which of these pairs does `split_words` turn into the same tokens?
#
# - `Help US` and `help us`
# - `10² m` and `10³ m`
# - `я люблю тебя` (I love you) and `я ненавижу тебя` (I hate you)
# - `Let's eat, Grandma` and `Let's eat Grandma`

# %%
pairs = [
    ("Help US", "help us"),
    ("10² m", "10³ m"),
    ("я люблю тебя", "я ненавижу тебя"),
    ("Let's eat, Grandma", "Let's eat Grandma"),
]
draw.tokens({text: split_words(text) for pair in pairs for text in pair})
confused = [list(split_words(one)) == list(split_words(other)) for one, other in pairs]
draw.table(["one text", "the other", "same tokens?"], [(*pairs[i], same) for i, same in enumerate(confused)])

# %% [markdown]
# Only Grandma is safe. Love and hate both come out as no tokens at all, and nothing raised an error.
#
# To measure the damage, take one text in twelve languages, the Universal Declaration of Human Rights, and count the
# letters that come out of `split_words` against those that went in.

# %% [predict]
# What share of the letters survives in German? In Vietnamese, which uses the Latin alphabet too? In Hindi?

# %%
texts = {language: normalize(text) for language, text in data.languages().items()}


def letters(text):
    return sum(char.isalpha() for char in text)


kept = {name: 100 * letters("".join(split_words(text))) / letters(text) for name, text in texts.items()}
draw.bars(
    {"split_words": kept},
    title="How much of each language survives split_words?",
    x="letters kept (%)",
    form="{:.0f}%",
)

# %%
greetings = {"German": "Schöne Grüße", "Vietnamese": "Chào buổi sáng", "Hindi": "नमस्ते दुनिया"}
for language, greeting in greetings.items():
    draw.tokens({f"{language}, {name}": splitters[name](greeting) for name in ("tokenize", "split_words")})

# %% [markdown]
# A test on English would show nothing wrong. German keeps nearly all its letters, but each one that it loses inside
# a word cuts that word in two. Vietnamese loses about three letters in ten, and the eight languages in other scripts
# lose practically all. Hindi still gives tokens, so even a check for empty output would pass: its marks survive, shown
# here on a dotted circle, without the letters that they belong to.

# %% [question] silent_loss 3
# A team tests `split_words` on English news, sees nothing wrong, and uses it on customer messages from all over the
# world. (a) Give two short texts of your own that differ in meaning but give the same tokens, and say what was lost.
# (b) Why can more training data not mend this? (c) Propose an automatic check that would have warned the team without
# anyone being able to read the languages. Say why "the list of tokens is not empty" is not good enough.

# %% [markdown]
# ## 3. One word, two spellings
#
# Depending on the keyboard and the program, an accented letter may arrive as one code point or as several.

# %% [predict]
# `Việt` looks like four characters, and the Korean `한글` like two. What is the `len` of each in NFD? How many pieces
# will `split_characters` make of each in NFD?

# %%
spellings = {(word, form): normalize(word, form) for word in ("Việt", "한글") for form in ("NFC", "NFD")}
for (word, form), spelled in spellings.items():
    draw.tokens(
        {
            f"{word} in {form}: code points": list(spelled),
            "split_characters": split_characters(spelled),
            "split_words": split_words(spelled),
        }
    )

# %% [markdown]
# Both have six code points in NFD. `ệ` falls into a letter and two marks, which `split_characters` puts back in one
# piece. A Korean syllable falls into *letters*, called jamo, so a rule about marks leaves them apart: six pieces, where
# a reader sees two blocks. Unicode's full rules for graphemes do join them. Notice too that `split_words` gives
# different tokens for the two spellings of `Việt`.

# %% [predict]
# Now the twelve whole texts. Which language grows most from NFC to NFD, in code points? In which will the number of
# pieces from `split_characters` change? And the number of tokens from `tokenize`?


# %%
def growth(split):
    """By how many per cent each text has more pieces in NFD than in NFC."""
    return {
        language: 100 * (len(list(split(normalize(text, "NFD")))) / len(list(split(text))) - 1)
        for language, text in texts.items()
    }


grown = {"code points": growth(list), "split_characters": growth(split_characters)}
draw.bars(grown, title="The same text, longer in NFD", x="growth from NFC to NFD (%)", form="{:.0f}%")
changed = [language for language, percent in growth(tokenize).items() if percent]
print("Languages in which tokenize gives another number of tokens:", changed or "none")

# %% [markdown]
# Korean about doubles, and Vietnamese grows by about 30%. `split_characters` absorbs the growth everywhere but in
# Korean, and `tokenize` counts the same in all twelve. So does the form not matter to `tokenize`?

# %% [predict]
# A corpus holds the Vietnamese text twice, once from a source that writes NFC and once from one that writes NFD. How
# many types does `tokenize` find, compared with one copy?

# %%
vietnamese = texts["Vietnamese"]
mixed = vietnamese + normalize(vietnamese, "NFD")
corpora = {"one copy": vietnamese, "NFC copy + NFD copy": mixed, "both, after normalize": normalize(mixed)}
mixed_types = {name: len(set(tokenize(text))) for name, text in corpora.items()}
draw.bars({"types": mixed_types}, title="Twins that look alike on screen", x="types that tokenize finds")

# %% [markdown]
# Not one new word was added, yet most types have gained a twin. One call of `normalize` makes them one again.

# %% [question] normalisation_counts 4
# (a) `ệ` is an `e` with a dot below and a circumflex, and `café` ends in an `e` with an acute accent. For the text
# `ệ café`, with its one space, give the number of code points and the number of graphemes (characters as a reader
# sees them), in NFC and in NFD. Explain why one count changes and the other does not. (b) A corpus mixes NFC and NFD.
# What does that do to the number of types (distinct tokens) from `tokenize`, why does it hurt a model, and what is
# the cure? (c) Why does `split_characters` not count the graphemes of Korean in NFD correctly?

# %% [markdown]
# ## 4. Lossless is not the same as useful
#
# `tokenize` drops nothing in any script. But does it find words?

# %% [predict]
# The twelve texts say the same thing. Leaving out whitespace, which will have the fewest tokens, and why?

# %%
found = {name: [text[start:end] for start, end in token_spans(text)] for name, text in texts.items()}
counts = {name: len(tokens) for name, tokens in found.items()}
draw.bars(
    {"tokens": dict(sorted(counts.items(), key=lambda item: -item[1]))},
    title="One text in twelve languages",
    x="tokens from tokenize, without whitespace",
)
draw.tokens(
    {
        f"longest in {name}": [max(found[name], key=len)]
        for name in ("English", "German", "Chinese", "Japanese", "Thai")
    }
)

# %% [markdown]
# Chinese, Japanese and Thai have the fewest, and that is no good news. They put no spaces between words, so a "word"
# runs on to the next punctuation mark or space, and can be a whole clause that a model may never meet again.

# %% [question] choosing_units 3
# You must choose between `split_characters` and `tokenize` for a model that reads English and Chinese. (a) On English,
# give one advantage of each, in terms of sequence length and the number of types (distinct tokens). (b) `tokenize` is
# lossless, and gives far fewer tokens for a Chinese text than for its English translation. Why is it still a poor
# tokenizer for Chinese? (c) Describe units that would serve both languages better, and where they could come from.

# %% [markdown]
# ## Go further
#
# Find a text on which you disagree with `tokenize`. Here are a few to start with. Could you add a rule for each
# without breaking another? From week 3 on, the data will choose the pieces instead.

# %%
hard = ["Dr. O'Neil's at 3:45 p.m.", "https://example.org/a_b?x=1", "C++ or C#? :-)", "pages 1,2,3"]
draw.tokens({text: tokenize(text) for text in hard})
