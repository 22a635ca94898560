# %% [markdown]
# # Lab 7: Carving a vocabulary
#
# BPE builds a vocabulary up from characters. The unigram model starts with far too many pieces and carves away what it
# can spare. In this lab you watch your own `unigram` package do that, load T5's real vocabulary into it, and set it
# against the tokenizers of earlier weeks.
#
# Finish the exercises first, and write down each prediction before you run the next cell. The remarks describe the
# reference solution on the default text. `train` has more than one right answer, so your figures may differ a little.

# %%
import sys

sys.path.append("..")
from coursekit import lab
from coursekit.lab import data, draw

lab.setup(own_text=None, data_folder=None)  # own_text="my_book.txt" runs the lab on your own text

# %% [markdown]
# ## 1. Too many pieces
#
# We train on the first part of a story and hold the next part out. To compare texts of different lengths, `fit` gives
# the log-likelihood per character. It is negative, and higher is better. Held-out words with a character that training
# never saw have no likelihood, so we leave them out.

# %%
import math
from collections import Counter

from unigram import (
    UnigramTokenizer,
    em_step,
    log_likelihood,
    mark_words,
    piece_losses,
    seed_pieces,
    train,
    viterbi,
)

words = list(mark_words(data.story()[:15_000].replace("▁", " ").replace("<unk>", " ")))
border = len(words) * 2 // 3
counts = Counter(words[:border])
characters = set("".join(counts))
held_out = Counter(word for word in words[border:] if set(word) <= characters)


def fit(word_counts, model):
    total = sum(count * log_likelihood(word, model) for word, count in word_counts.items())
    return total / sum(count * len(word) for word, count in word_counts.items())


print(f"{counts.total():,} words to train on, {held_out.total():,} held out, {len(characters)} characters")

# %% [predict]
# The seed scores each substring by how often it occurs, so every `▁the` also counts for `▁th`, `th` and `he`. Then EM
# makes the pieces compete. Which of these four will gain probability? Can a step of EM ever lower the likelihood?

# %%
steps = [dict(seed_pieces(counts, len(characters) + 1500))]
for _ in range(6):
    steps.append(dict(em_step(counts, steps[-1])))

climb = {step: fit(counts, model) for step, model in enumerate(steps)}
draw.lines(
    {"training words": climb},
    title="The likelihood during EM",
    x="EM steps",
    y="log-likelihood per character",
)
shares = {
    label: {piece: 100 * math.exp(model.get(piece, -math.inf)) for piece in ("▁the", "▁th", "th", "he")}
    for label, model in {"seed": steps[0], "after 6 steps": steps[-1]}.items()
}
draw.bars(shares, title="Four pieces compete for one word", x="probability of the piece (%)", form="{:.2f}")

# %% [markdown]
# The likelihood never falls, and the first step brings most of the gain. `▁the` explains the word with one factor where
# its rivals need two or more, so it takes their counts. They live on what other words give them.
#
# ## 2. Pruning

# %% [predict]
# We now remove longer pieces from that model, leaving all other scores alone, in three orders: smallest `piece_losses`
# first, at random, and largest first. In the best order, what share can go before the likelihood falls visibly?

# %%
import random

losses = dict.fromkeys((piece for piece in steps[-1] if len(piece) > 1), 0.0) | dict(
    piece_losses(counts, steps[-1])
)
by_loss = sorted(losses, key=lambda piece: (losses[piece], piece))
orders = {
    "smallest loss first": by_loss,
    "at random": random.Random(0).sample(sorted(losses), len(losses)),
    "largest loss first": by_loss[::-1],
}
# EM may have starved a character, and every word must stay possible.
whole = steps[-1] | {char: max(steps[-1].get(char, -20.0), -20.0) for char in characters}
pruned = {label: {} for label in orders}
for label, order in orders.items():
    for percent in range(0, 91, 10):
        gone = set(order[: len(order) * percent // 100])
        pruned[label][percent] = fit(counts, {piece: whole[piece] for piece in whole if piece not in gone})
draw.lines(
    pruned,
    title="The likelihood while pruning",
    x="share of the longer pieces removed (%)",
    y="log-likelihood per character",
)
draw.tokens({"largest losses": by_loss[::-1][:15], "smallest losses": by_loss[:15]})

# %% [markdown]
# In the right order half of the pieces go almost for free, since no best segmentation uses them. Losing just the most
# useful tenth does far more harm. But each loss assumes that all the other pieces stay, which is why `train` drops only
# a fifth at a time and then lets EM adjust the scores.

# %% [predict]
# Now your `train` prunes all the way down to four sizes. A larger vocabulary should fit the training words better. Does
# the same hold for the held-out words? (This is the slowest cell of the lab.)

# %%
sizes = [len(characters) + extra for extra in (50, 150, 400, 800)]
models = {size: dict(train(counts, size)) for size in sizes}
fits = {
    label: {size: fit(word_counts, model) for size, model in models.items()}
    for label, word_counts in {"training words": counts, "held-out words": held_out}.items()
}
draw.lines(fits, title="How far should we prune?", x="vocabulary size", y="log-likelihood per character")
sample = " ".join(word[1:] for word in words[border : border + 14])
draw.tokens({f"{size} pieces": UnigramTokenizer(model).tokenize(sample) for size, model in models.items()})

# %% [markdown]
# The training words always gain from more pieces. The held-out words gain at first and then lose: the largest model has
# spent its probability on whole words of a short text, and has little left for the parts that new words need. That is
# overfitting, as in week 5. Real vocabularies can be large because their corpora are.
#
# ## 3. T5's vocabulary
#
# T5's tokenizer is a unigram model of about 32,000 pieces, and your `viterbi` can run it. If a published vocabulary
# cannot be had, the cells that need it do nothing.

# %% [predict]
# A unigram model gives every segmentation a probability. Which will T5 like best for `unhappiness`? Is it far ahead of
# the others, or a close call?

# %%
t5_scores = data.t5_pieces()
if t5_scores:
    t5 = UnigramTokenizer(t5_scores)
    word = "▁unhappiness"
    best = list(next(iter(viterbi(word, t5_scores))))
    rivals = [
        best,
        *map(str.split, ["▁un h a pp iness", "▁un ha pp iness", "▁un h app i ness", "▁ un h app iness"]),
    ]
    total = log_likelihood(word, t5_scores)
    chances = {
        " ".join(pieces): 100 * math.exp(sum(t5_scores.get(piece, -math.inf) for piece in pieces) - total)
        for pieces in rivals
    }
    chances = dict(sorted(chances.items(), key=lambda item: -item[1]))
    chances["all the others"] = 100 - sum(chances.values())
    draw.bars(
        {"T5": chances},
        title="Five of the ways to cut one word",
        x="share of the word's probability (%)",
        form="{:.1f}",
    )

# %% [markdown]
# The winner is `▁un h app iness`, not the linguist's *un-happi-ness*: T5 has no piece `happi`. Other cuts keep a real
# share of the probability. Drawing one at random during training, known as subword regularization, shows a model many
# spellings of one word. A list of merges has no such probabilities to draw from.
#
# ## 4. GPT-2, BERT and T5
#
# The rest of the lab also needs your packages from earlier weeks: `wordpiece` (week 4) and `byte_bpe` (week 6) here,
# and `bpe` (week 3) in the last section.

# %% [predict]
# Each tokenizer encodes and then decodes four texts: plain English, a name with accents, two lines of code, and Chinese
# with an emoji. Which of the three give back exactly what they were given? What do the others lose?

# %%
from byte_bpe import ByteBPETokenizer, parse_merges
from wordpiece import WordPieceTokenizer

cutters, round_trips = {}, {}
if merges := list(parse_merges(data.gpt2_merges())):
    gpt2 = ByteBPETokenizer(merges)
    cutters["GPT-2"] = lambda text: [gpt2.decode([number]) for number in gpt2.encode(text)]
    round_trips["GPT-2"] = lambda text: gpt2.decode(list(gpt2.encode(text)))
if bert_vocab := data.bert_vocab():
    bert = WordPieceTokenizer(bert_vocab)
    cutters["BERT"] = lambda text: list(bert.tokenize(text))
    round_trips["BERT"] = lambda text: bert.decode(list(bert.encode(text)))
if t5_scores:
    cutters["T5"] = lambda text: list(t5.tokenize(text))
    round_trips["T5"] = lambda text: t5.detokenize(list(t5.tokenize(text)))

sentences = ["The children are playing with tokenizers", "Zoë met José", "if x:\n    y = {x}", "你好 😀"]
if cutters:
    for sentence in sentences:
        print(repr(sentence))
        draw.tokens({name: cutter(sentence) for name, cutter in cutters.items()})
    draw.table(
        ["given", *(f"back from {name}" for name in round_trips)],
        [[repr(text), *(repr(trip(text)) for trip in round_trips.values())] for text in sentences],
    )

# %% [markdown]
# Only GPT-2 returns all four. Uncased BERT drops capitals and accents, and both BERT and T5 lose the layout of the
# code. T5 works on characters, not bytes, so `ë`, braces and Chinese all become `<unk>`. These differences come from
# the alphabet and the clean-up before cutting, not from how the pieces were learned.

# %% [predict]
# Here is the opening of the Universal Declaration of Human Rights in five languages. Which tokenizer needs the fewest
# tokens for Chinese? Does that make it the best for Chinese?

# %%
import unicodedata


def letters(text):
    """Without case, accents or the marks for unknown text."""
    known = text.replace("<unk>", "").replace("[UNK]", "")
    return Counter(filter(str.isalpha, unicodedata.normalize("NFKD", known).lower()))


texts = data.languages()
openings = {
    name: texts[name][: len(texts[name]) // 10]
    for name in ("English", "German", "Russian", "Hindi", "Chinese")
}
if cutters:
    lengths, lost = {name: {} for name in cutters}, {name: {} for name in cutters}
    for name, cutter in cutters.items():
        for language, text in openings.items():
            lengths[name][language] = len(cutter(text))
            missing = letters(text) - letters(round_trips[name](text))
            lost[name][language] = 100 * missing.total() / letters(text).total()
    draw.bars(lengths, title="Tokens for the same text", x="tokens")
    draw.bars(lost, title="What is lost in encoding and decoding", x="share of the letters (%)")

# %% [markdown]
# T5 needs by far the fewest tokens for Chinese, because it throws the text away: a whole run of unknown characters
# fuses into one `<unk>`. GPT-2 needs the most and loses nothing. On German, which was in its training text, T5 beats
# both others honestly. A token count means little until you know what survives.

# %% [question] fewest_tokens_trap 4
# On a Chinese text, T5's unigram tokenizer gives far fewer tokens than GPT-2's byte-level BPE. A colleague concludes
# that unigram is the better algorithm for Chinese. Explain what really causes the low count, give a check that exposes
# it, and describe a fair comparison of the two algorithms.

# %% [markdown]
# ## 5. Bottom-up against top-down
#
# Those three differ in corpus, size and alphabet. For a fair race we train week 3's BPE on our own training words, to
# the same sizes as the unigram models. Its `</w>` after a word takes the place of `▁` before it.

# %% [predict]
# Which method needs fewer tokens for the training words, and which for the held-out words? Which ends up with more idle
# pieces, ones of two or more symbols that it never uses when it cuts its own training words?

# %%
import bpe

learned = list(bpe.train({word[1:]: count for word, count in counts.items()}, sizes[-1] - len(characters)))
per_word, idle = {}, {"BPE": {}, "unigram": {}}
for size, model in models.items():
    kept, tokenizer = learned[: size - len(characters)], UnigramTokenizer(model)
    methods = {
        "BPE": {word: list(bpe.segment(word[1:], kept)) for word in counts + held_out},
        "unigram": {word: list(tokenizer.tokenize(word[1:])) for word in counts + held_out},
    }
    longer = {"BPE": {left + right for left, right in kept}, "unigram": model.keys() - characters}
    for name, cut in methods.items():
        idle[name][size] = sorted(longer[name] - {piece for word in counts for piece in cut[word]})
        for part, word_counts in {"training": counts, "held-out": held_out}.items():
            tokens = sum(count * len(cut[word]) for word, count in word_counts.items())
            per_word.setdefault(f"{name}, {part} words", {})[size] = tokens / word_counts.total()

draw.lines(per_word, title="BPE and unigram on one corpus", x="vocabulary size", y="tokens per word")
draw.table(
    ["vocabulary size", "idle in BPE", "idle in unigram"],
    [(size, *(len(idle[name][size]) for name in idle)) for size in sizes],
)
draw.tokens({f"idle in {name}": idle[name][sizes[-1]] for name in idle}, most=20)

# %% [markdown]
# Neither wins everywhere. At the largest size unigram needs fewer tokens for the training words, and BPE fewer for
# the held-out ones. BPE is left with many idle pieces: stepping stones to longer ones, which it can never take back.
# They are not all waste, since a new word may need them. Unigram can keep a long piece without any of the steps
# towards it.

# %% [question] bottom_up_top_down 6
# BPE builds its vocabulary bottom-up, and the unigram model prunes one top-down. Compare what each starts from, how it
# chooses its next step, and how it cuts a new word. Why can BPE end with pieces that it never uses on its own training
# text, while unigram has few or none? Give one reason to choose each method.
