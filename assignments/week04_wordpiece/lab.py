# %% [markdown]
# # Lab 4: WordPiece, from five words to BERT
#
# WordPiece and BPE both merge pairs, and choose them by different rules. Here you find out what WordPiece's score
# likes, read text just as BERT does, and race the two trainers on one story.
#
# Every experiment runs your own `wordpiece` package, and the last one your `bpe` from week 3 as well. The remarks
# describe the standard text, Edith Wharton's *The Verdict*. Another text gives other figures.

# %%
import sys

sys.path.append("..")
from coursekit import lab
from coursekit.lab import data, draw

lab.setup(own_text=None, data_folder=None)  # own_text="my_book.txt" runs the lab on your own text

# %% [markdown]
# ## 1. What the score likes
#
# The score of a pair is count(pair) / (count(left) × count(right)). Take the handout's five words, and add an intruder.

# %% [predict]
# `hug`, `pug`, `pun`, `bun` and `hugs` occur 36 times in all, and `##u ##g` 20 times. We add the word `ox`, just once.
# Where will `o ##x` rank among the pairs? Would it rank higher if `ox` occurred 100 times?

# %%
from collections import Counter

from wordpiece import WordPieceTokenizer, pair_scores, pre_tokenize, segment, train

spellings = {"h ##u ##g": 10, "p ##u ##g": 5, "p ##u ##n": 12, "b ##u ##n": 4, "h ##u ##g ##s": 5}
toy = {tuple(spelling.split()): count for spelling, count in spellings.items()}
rare_ox, common_ox = (dict(pair_scores(toy | {("o", "##x"): count})) for count in (1, 100))
ranked = sorted(rare_ox, key=lambda pair: (-rare_ox[pair], pair))
draw.bars(
    {
        label: {" ".join(pair): float(scores[pair]) for pair in ranked}
        for label, scores in {"ox occurs once": rare_ox, "ox occurs 100 times": common_ox}.items()
    },
    title="WordPiece scores, with a rare or a common intruder",
    x="score",
    form="{:.3f}",
)

# %% [markdown]
# Seen once, `o ##x` scores 1, twenty times as much as the next pair. Seen 100 times, it comes **last**, although `o`
# and `##x` are as inseparable as before. Keep that in mind as we move to real text.
#
# ## 2. Training on a story
#
# We train on the first four fifths of the story and hold out the rest. The vocabulary has room for the specials, for
# each character with and without `##`, and for 300 merges or so.

# %%
words = [word for word in pre_tokenize(data.story()[:25_000]) if "#" not in word]
cut = len(words) * 4 // 5
counts, held_out = Counter(words[:cut]), Counter(words[cut:])
alphabet = sorted(set("".join(counts)))
vocab_size = 5 + 2 * len(alphabet) + 300
common = [word for word, _ in counts.most_common() if len(word) > 2][:10]
print(
    f"{cut:,} words to train on, {len(counts):,} of them different. The vocabulary will have {vocab_size} entries."
)
print("The most frequent words of three letters or more:", *common)

# %% [predict]
# Which letters will the first merges join? How many of those ten frequent words will end up as a single piece?

# %%
vocab = list(train(counts, vocab_size))
entries = set(vocab)
learned = [piece for piece in vocab[5:] if len(piece.removeprefix("##")) > 1]
whole = [word for word in common if word in entries]
longest = sorted((word for word in counts if word in entries), key=lambda word: (-len(word), word))[:6]
draw.tokens(
    {
        "first merges": learned[:20],
        "frequent words": [piece for word in common for piece in segment(word, entries)],
        "longest whole words": longest,
    }
)
print(f"{len(whole)} of the ten frequent words are one piece:", *whole)
print("The longest whole words occur this often:", {word: counts[word] for word in longest})

# %% [markdown]
# The trainer goes first for rare letters such as `x`, `q` and `j`, and spends its entries on spelling out long words
# that it has seen only once. Meanwhile `the`, the most frequent word of all, is still in pieces.

# %% [question] wordpiece_score_prefers 4
# WordPiece merges the pair with the best count(pair) / (count(left) × count(right)). In some corpus `t ##h` occurs 400
# times, `t` 800 times and `##h` 1,000 times; `q ##u` occurs 10 times, `q` 10 times and `##u` 500 times. Which of the
# two would WordPiece merge first, and which BPE? Say what the score prefers, and why the denominator has that effect.
# What is the score of two symbols that occur n times, always together, and what does that mean for rare words?

# %% [markdown]
# ## 3. BERT's real vocabulary
#
# A WordPiece tokenizer needs only a list of pieces, so yours can use the list that BERT was published with.

# %%
bert_vocab = data.bert_vocab()
if bert_vocab:
    bert = WordPieceTokenizer(bert_vocab)
    greeting = list(bert.encode("Hello, how are you?"))
    print(f"{len(bert_vocab):,} pieces")
    draw.table(["id", "piece"], [(str(number), bert_vocab[number]) for number in greeting])

# %% [predict]
# Where will BERT cut `playing`, `tokenization`, `unhappiness`, `unaffordable` and `dragonrider`? And `1999` and `2024`?

# %%
if bert_vocab:
    probes = ["playing", "tokenization", "unhappiness", "unaffordable", "dragonrider", "1999", "2024"]
    cuts = {word: list(bert.tokenize(word)) for word in probes}
    draw.tokens(cuts)

# %% [markdown]
# `playing` and `1999` are entries, so they stay whole. `token ##ization` looks like grammar, but that is luck: the
# longest match takes `una` from `unaffordable` and hides the prefix `un`. In `dragonrider` it finds `##ride` and leaves
# an `##r` over. And `2024` is `202 ##4`, so two years need not look at all alike to the model.

# %% [predict]
# Each text below is encoded and decoded. What is lost from each? Does the space before the emoji matter?

# %%
if bert_vocab:
    texts = ["Caf\u00e9 prices in the US aren't low.", "I love pizza \U0001f355", "I love pizza\U0001f355"]
    draw.tokens({text: list(bert.tokenize(text)) for text in texts})
    returned = [bert.decode(list(bert.encode(text))) for text in texts]
    draw.table(["text", "after encoding and decoding"], zip(texts, returned, strict=True))

# %% [markdown]
# Capitals, accents and spacing are gone, so the `US` is now `us`. The emoji is unknown, and without the space it
# takes `pizza` down with it: one unknown character costs the **whole** word.

# %% [predict]
# This BERT was trained on English. We give it one text in twelve languages. Which will lose most words to `[UNK]`?
# Will Russian and Arabic, which have their own alphabets, be among them?

# %%
if bert_vocab:
    unknown, pieces_per_word = {}, {}
    for language, text in data.languages().items():
        pieces, word_total = list(bert.tokenize(text[:3_000])), len(list(pre_tokenize(text[:3_000])))
        unknown[language] = 100 * pieces.count("[UNK]") / word_total
        pieces_per_word[language] = len(pieces) / word_total
    draw.bars(
        {"BERT": dict(sorted(unknown.items(), key=lambda item: item[1]))},
        title="What English BERT cannot read",
        x="words, as pre_tokenize cuts them, that become [UNK] (%)",
        form="{:.1f}",
    )
    draw.table(
        ["language", "pieces per word"],
        [(name, pieces_per_word[name]) for name in ("English", "Russian", "Arabic")],
    )

# %% [markdown]
# Russian and Arabic lose nothing, because their letters are entries. They pay in length, with over four pieces to a
# word where English takes about one. Amharic vanishes altogether, and most of Thai and Chinese too. Mind what a "word"
# is here: one ideograph in Chinese, but a whole phrase in Thai, which puts no spaces between words.

# %% [question] wordpiece_unknown_word 3
# BERT's vocabulary holds `pizza` but no emoji. Explain why `pizza` followed at once by an emoji becomes a single
# `[UNK]`, and what BPE on characters would make of it. Russian text gives BERT next to no `[UNK]`: why does that not
# show that the vocabulary suits Russian, and what else would you measure?

# %% [markdown]
# ## 4. WordPiece against BPE
#
# This part needs your `bpe` package from week 3. Both trainers get the same words and the same number of entries.
# Both are greedy, so the start of a vocabulary is itself the vocabulary that a shorter run would give.

# %% [predict]
# Which of the two will cut the held-out part of the story into fewer tokens? By a little, or by a lot?

# %%
import bpe

bpe_base = len(list(bpe.BPETokenizer(alphabet, []).vocab))
merges = list(bpe.train(counts, len(vocab) - bpe_base))
bpe_tokenizer = bpe.BPETokenizer(alphabet, merges)
sample = " ".join(words[cut : cut + 25])
draw.tokens(
    {
        "WordPiece: first merges": learned[:12],
        "BPE: first merges": [left + right for left, right in merges[:12]],
        "WordPiece: held-out text": list(WordPieceTokenizer(vocab).tokenize(sample)),
        "BPE: held-out text": list(bpe_tokenizer.tokenize(sample)),
    }
)


# %%
def tokens_per_word(tokenizer):
    return (
        sum(len(list(tokenizer.tokenize(word))) * count for word, count in held_out.items())
        / held_out.total()
    )


first_size = max(len(vocab) - len(learned), bpe_base)
sizes = [first_size + (len(vocab) - first_size) * step // 5 for step in range(6)]
wordpiece_curve = {size: tokens_per_word(WordPieceTokenizer(vocab[:size])) for size in sizes}
bpe_curve = {size: tokens_per_word(bpe.BPETokenizer(alphabet, merges[: size - bpe_base])) for size in sizes}
draw.lines(
    {"WordPiece": wordpiece_curve, "BPE": bpe_curve},
    title="Two trainers on one story",
    x="vocabulary size (entries)",
    y="tokens per held-out word (lower is shorter)",
)

# %% [markdown]
# At the full size WordPiece needs over one and a half times as many tokens as BPE. A merge saves one token each time it
# applies, so the most frequent pair is the best buy, and the score looks elsewhere. (At the left edge WordPiece has
# made no merge yet and BPE a few dozen, since BPE needs no second, `##` copy of the alphabet.)
#
# This is a result about this score on a small text, and about length only. It is no verdict on BERT, whose list was
# made from billions of words by a trainer that Google did not release.

# %% [question] wordpiece_against_bpe 3
# Trained on one short story to a few hundred entries each, BPE cuts held-out text into far fewer tokens than WordPiece
# with the score count(pair) / (count(left) × count(right)). Explain why. Propose one change to WordPiece's training
# that should narrow the gap, and say why this result does not show that a model using BPE would be the better model.
