# %% [markdown]
# # Lab 3: Growing a vocabulary, one merge at a time
#
# Your BPE trainer knows no English. Here you watch it find pieces of English anyway, hand it a word that it has
# never seen, and measure what a larger vocabulary buys.
#
# Every experiment runs your own `bpe` package. You need exercises 1 to 6; without exercise 7, allow a minute for
# training. The remarks describe the standard text, Wikipedia articles from WikiText-2. Another text gives
# other figures.

# %%
import sys

sys.path.append("..")
from coursekit import lab
from coursekit.lab import data, draw

lab.setup(own_text=None, data_folder=None)  # own_text="my_book.txt" runs the lab on your own text

# %% [markdown]
# ## 1. Merges, step by step
#
# Start with a text that is small enough to follow by eye. These are its most frequent pairs before any merge.

# %%
from bpe import BPETokenizer, count_pairs, count_words, segment, train

toy_text = "dragon dragon dragons dragonfly rider rider riders outrider"
toy_counts = dict(count_words(toy_text))
toy_pairs = dict(count_pairs({(*word, "</w>"): count for word, count in toy_counts.items()}))
print(toy_text)
draw.table(
    ["pair", "count"],
    [
        (" ".join(pair), int(toy_pairs[pair]))
        for pair in sorted(toy_pairs, key=lambda p: (-toy_pairs[p], p))[:10]
    ],
)

# %% [predict]
# The word `dragonrider` is not in that text. Into which pieces will twelve merges cut it?

# %%
toy_merges = list(train(toy_counts, 12))
steps = {"no merges": list(segment("dragonrider", []))}
for number, (left, right) in enumerate(toy_merges, 1):
    steps[f"{number}. {left} + {right}"] = list(segment("dragonrider", toy_merges[:number]))
draw.tokens(steps)

# %% [markdown]
# Twelve symbols have become two, `dragon` and `rider</w>`, where a vocabulary of words could only say `<unk>`.
# The last two merges leave it as it was: `dragon + </w>`, for one, fits only where `dragon` ends a word.

# %% [question] bpe_by_hand 4
# A corpus is the single word `aababab`, seen once, with the end symbol `</w>`. Do three rounds of BPE by hand. For
# each, give the count of every pair (overlaps count), the merge (of equal counts, the smallest pair wins) and the
# symbols afterwards. Then cut the new word `baabab` with your three merges, showing each step.

# %% [markdown]
# ## 2. Training to a target size
#
# Now for real text: 12,000 words to train on, and 3,000 words of other articles that we **hold out** for testing.
# WikiText has already replaced its rarest words by `<unk>`. We leave those out, so every unknown below is our own.
#
# A model's designer chooses the size of the vocabulary, but `train` takes a number of merges. Each merge adds an
# entry, so we ask for as many as there is room for after `<unk>`, `</w>` and the characters.

# %%
train_text, test_text = (
    " ".join([word for word in text.split() if "<unk>" not in word and "</w>" not in word][:most])
    for text, most in zip(data.wikitext(), (12_000, 3_000), strict=True)
)
train_counts, test_counts = dict(count_words(train_text)), dict(count_words(test_text))
alphabet = sorted(set("".join(train_counts)))
base_size = len(list(BPETokenizer(alphabet, []).vocab))
print(f"{len(train_counts):,} different words, and {base_size} entries before the first merge")

# %% [predict]
# What will the very first merge be? Which word of three letters or more will be the first to become one token?

# %%
TARGET_SIZE = 1_200

merges = list(train(train_counts, max(0, TARGET_SIZE - base_size)))
tokenizer = BPETokenizer(alphabet, merges)
print(f"{len(merges):,} merges give a vocabulary of {len(list(tokenizer.vocab)):,}")
learned = [left + right for left, right in merges]
draw.tokens({"first merges": learned[:20], "last merges": learned[-20:]})

# %% [markdown]
# The first merge is `e + </w>`: the commonest pair is no pair of letters, but a way to end a word. `the</w>` is
# complete within ten merges. The last merges are longer, and tell you more about these articles than about English.
#
# Training is greedy, so the first 100 merges of a long run are just what a run of 100 would learn. One run therefore
# gives us every smaller tokenizer too. Put in a sentence of your own.

# %%
sentence = "The dragonrider was the first to cross the northern mountains"
draw.tokens(
    {
        f"{len(merges[:number]):,} merges": list(BPETokenizer(alphabet, merges[:number]).tokenize(sentence))
        for number in (0, 30, 300, len(merges))
    }
)

# %% [markdown]
# These articles never mention a dragon or a rider, so this time the pieces of `dragonrider` are smaller and mean
# little. They still spell it exactly. BPE finds what is frequent, which is only sometimes what is meaningful.
#
# ## 3. Saving and loading
#
# A model is of no use without the very tokenizer that it was trained with. The alphabet and the merges are all that
# we need to keep. JSON has no tuples, so the pairs come back as lists and must be turned into tuples again.

# %%
import json
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "tokenizer.json")
    file.write_text(json.dumps({"alphabet": alphabet, "merges": merges}), encoding="utf-8")
    print(f"The whole tokenizer takes {file.stat().st_size:,} bytes.")
    saved = json.loads(file.read_text(encoding="utf-8"))

loaded = BPETokenizer(saved["alphabet"], [tuple(pair) for pair in saved["merges"]])
ids = list(tokenizer.encode(sentence))
print("Same ids after loading:", list(loaded.encode(sentence)) == ids)
print("Decoded:", loaded.decode(ids))

# %% [predict]
# A colleague tidies the file by sorting the merges: shortest result first, then alphabetically. None is lost. You
# decode your old ids with the tidy file. Do you get your sentence, an error or something else?

# %%
tidy_merges = sorted(merges, key=lambda pair: (len("".join(pair)), "".join(pair)))
garbled = BPETokenizer(alphabet, tidy_merges).decode(ids)
print(garbled)

# %% [markdown]
# Nonsense, and no error to warn you. The order of the merges decides the ids, so it is part of the tokenizer.
#
# ## 4. How large should the vocabulary be?
#
# We sweep the size of the vocabulary and measure two things:
#
# - **Compression**: characters per token, counting one space for each word. Higher means shorter sequences.
# - The **out-of-vocabulary (OOV) rate**: the share of the held-out text's words that come out with an `<unk>` in them.

# %% [predict]
# With no merges, a token is one character. How many characters will it hold with 1,200 entries? Will the last
# hundred merges gain as much as the first hundred? Will the held-out text gain as much as the training text?


# %%
def measure(candidate, counts):
    """Characters per token, and the percentage of words that hold an unknown."""
    pieces = {word: list(candidate.tokenize(word)) for word in counts}
    characters = sum((len(word) + 1) * count for word, count in counts.items())
    tokens = sum(len(pieces[word]) * count for word, count in counts.items())
    unknown = sum(count for word, count in counts.items() if "<unk>" in pieces[word])
    return characters / tokens, 100 * unknown / sum(counts.values())


on_training, on_held_out, bpe_oov = {}, {}, {}
for number in sorted({min(number, len(merges)) for number in (0, 100, 250, 500, 800, len(merges))}):
    smaller = BPETokenizer(alphabet, merges[:number])
    size = len(list(smaller.vocab))
    on_training[size], _ = measure(smaller, train_counts)
    on_held_out[size], bpe_oov[size] = measure(smaller, test_counts)

draw.lines(
    {"training text": on_training, "held-out text": on_held_out},
    title="BPE: compression against vocabulary size",
    x="vocabulary size (entries)",
    y="characters per token",
)

# %% [markdown]
# Held-out tokens grow to between two and three characters, and each stretch of the curve is flatter than the one
# before. The two curves part as well: late merges fit the training articles, and do less for other ones.

# %% [predict]
# Give a tokenizer of whole words the same number of entries, filled with the most frequent training words. What is
# its OOV rate at 1,200 entries? What is BPE's, and how does BPE's change with the size?

# %%
by_frequency = sorted(train_counts, key=lambda word: (-train_counts[word], word))


def word_oov_rate(known):
    missed = sum(test_counts[word] for word in test_counts.keys() - set(known))
    return 100 * missed / sum(test_counts.values())


word_oov = {size: word_oov_rate(by_frequency[: size - 1]) for size in bpe_oov}  # one entry is <unk>
draw.lines(
    {"whole words": word_oov, "BPE": bpe_oov},
    title="Unknown words against vocabulary size",
    x="vocabulary size (entries)",
    y="held-out words with an <unk> (%)",
)
draw.table(
    ["entries", "BPE: characters per token", "BPE: OOV (%)", "words: OOV (%)"],
    [(size, on_held_out[size], bpe_oov[size], word_oov[size]) for size in bpe_oov],
)
print(f"Even with all {len(by_frequency):,} training words, {word_oov_rate(by_frequency):.1f}% are unknown.")
print("Held-out characters that BPE has never seen:", sorted(set("".join(test_counts)) - set(alphabet)))

# %% [markdown]
# Subwords all but remove unknowns. Whole words miss more than 30% of this text at every size in the plot, and BPE
# misses nothing, since training has met every character in it. BPE's line is flat from the start: it is the
# **alphabet** that covers new words. Merges only make the spelling shorter.

# %% [predict]
# So is the problem solved? Which of the lines below will survive encoding and decoding?

# %%
probes = ["flibbertigibbet", "zxqv grrrl", "snow \u2603 man", "\u4f60\u597d world"]
draw.tokens({probe: list(tokenizer.tokenize(probe)) for probe in probes})
returned = {probe: tokenizer.decode(list(tokenizer.encode(probe))) for probe in probes}
draw.table(["text", "after encoding and decoding"], returned.items())

# %% [markdown]
# Any string of known characters comes back, however odd. A character that training never met is lost, and no number
# of merges can save it. Week 6 closes this gap by starting from bytes.
#
# ## 5. Questions

# %% [question] bpe_why_not_characters 3
# A vocabulary of characters is tiny and has as few unknowns as BPE. Give two reasons why most language models use
# subwords all the same. Put numbers on one: if subwords hold 2.5 characters on average, what happens to the length of
# a sequence, and to the work of a layer that compares every token with every other? Name a task
# that characters suit better.

# %% [question] bpe_unknowns_and_size 3
# As a vocabulary grows, the out-of-vocabulary rate of whole words on held-out text falls, while that of
# character-based BPE stays the same: at or near zero. Explain why BPE's rate is low, why merges do
# not change it, and what is still unknown. Then give one gain and one cost of more merges.
