# %% [markdown]
# # Lab 5: How surprised is your model?
#
# Your four models are about to read Wikipedia, guess at pages that they have never seen, and write some of their own.
# Everything here runs your `ngram` package; the last experiment also uses your `bpe` from week 3.
#
# The remarks describe WikiText-2. On another text your numbers will differ, and some of the rankings may too.

# %%
import sys

sys.path.append("..")
from coursekit import lab
from coursekit.lab import data, draw

lab.setup(own_text=None, data_folder=None)  # own_text="my_book.txt" runs the lab on your own text

# %% [markdown]
# ## 1. Two piles of text
#
# One pile is for counting. The other is **held out**, for scoring only. Each line, usually a paragraph, serves as a
# sentence. The makers of WikiText-2 have already put spaces around punctuation, written a hyphen as `@-@` and turned
# rare words into `<unk>`.
#
# We score an even sample of the held-out lines, so the figures are near those of the handout but not the same. If a
# cell takes minutes, lower the two sizes, and look for a `prob` that adds up counts which its constructor could have.

# %%
from ngram import MLE, AddK, Interpolated, KneserNey, count_ngrams, ngrams

TRAINING_TOKENS, HELD_OUT_TOKENS = 220_000, 16_000
ORDERS = range(1, 6)


def size(sentences):
    return sum(map(len, sentences))


def thin(sentences, tokens):
    """Evenly spaced sentences, with roughly this many tokens at most."""
    return sentences[:: 1 + size(sentences) // tokens]


piles = [[line.split() for line in text.splitlines() if line.strip()] for text in data.wikitext()]
training, held_out = thin(piles[0], TRAINING_TOKENS), thin(piles[1], HELD_OUT_TOKENS)
print(f"{size(training):,} tokens to count, {size(held_out):,} held out")

example = next((sentence for sentence in held_out if len(sentence) >= 20), max(held_out, key=len))[:16]
draw.tokens({f"n = {n}": [" ".join(gram) for gram in ngrams(example[:7], n)] for n in (1, 2, 3)})

# %% [predict]
# Both piles are English from the same source. What share of the held-out bigrams never occurs in training? And what
# share of the 5-grams?

# %%
unseen = {}
for n in ORDERS:
    seen, met = dict(count_ngrams(training, n)), dict(count_ngrams(held_out, n))
    unseen[n] = 100 * sum(count for gram, count in met.items() if not seen.get(gram)) / sum(met.values())
draw.bars(
    {"unseen": {f"n = {n}": share for n, share in unseen.items()}},
    title="How much of a new text is new?",
    x="held-out n-grams that never occur in training (%)",
    form="{:.0f}%",
)

# %% [markdown]
# More than a third of the bigrams are new, and over nine in ten of the 5-grams. The unseen n-gram is no corner case:
# it is what a model meets most of the time.
#
# ## 2. The model that believes what it has seen

# %% [predict]
# We score `MLE` twice: on lines that it was trained on, and on held-out lines. Which way does each perplexity move as
# n grows?

# %%
familiar = thin(training, HELD_OUT_TOKENS)
mle_familiar, mle_held_out = {}, {}
for n in ORDERS:
    model = MLE(training, n)
    mle_familiar[n], mle_held_out[n] = float(model.perplexity(familiar)), float(model.perplexity(held_out))
draw.table(["n", "training lines", "held-out lines"], [(n, mle_familiar[n], mle_held_out[n]) for n in ORDERS])

# %% [markdown]
# On its training text the 5-gram model is close to the perfect score of 1: it has learned the text by heart. On
# held-out text every order from 2 up scores infinity, since one probability of 0 is enough. (The unigram model escapes
# only because unknown words count as `<unk>`, which this training text contains.)

# %% [question] derive_mle_add_k 3
# In a training text the context h is followed c(h w) times by each word w of a vocabulary of V words, and c(h) > 0
# times in all.
#
# 1. Write down the log-likelihood of these counts, and show that P(w | h) = c(h w) / c(h) maximises it among all
#    probabilities that sum to 1.
# 2. Add k to each count and derive the add-k formula. Then write it as λ × (the estimate of part 1) + (1 - λ) × 1/V,
#    and work out λ for c(h) = 10, k = 1 and V = 10,000.

# %% [markdown]
# ## 3. The smoothing contest

# %% [predict]
# Five smoothed models, each for n = 1 to 5. The handout has figures for four of them: sketch their curves without
# looking. The newcomer is add-k with k = 0.01. Does a small k let add-k catch up with Kneser-Ney?

# %%
SMOOTHINGS = {
    "interpolated": lambda sentences, n: Interpolated(sentences, n),
    "Kneser-Ney": lambda sentences, n: KneserNey(sentences, n),
    "modified Kneser-Ney": lambda sentences, n: KneserNey(sentences, n, discount=None),
    "add-k, k = 1": lambda sentences, n: AddK(sentences, n, k=1.0),
    "add-k, k = 0.01": lambda sentences, n: AddK(sentences, n, k=0.01),
}


def contest(to_count, to_score):
    """The perplexity of each smoothing at each order."""
    results = {}
    for name, make in SMOOTHINGS.items():
        for n in ORDERS:
            try:
                model = make(to_count, n)
            except ValueError as error:
                if not name.startswith("modified"):
                    raise
                print(f"No {name} from n = {n} on. {error}")
                break
            results.setdefault(name, {})[n] = float(model.perplexity(to_score))
    return results


on_words = contest(training, held_out)
AXES = {
    "x": "n, the order of the model",
    "y": "held-out perplexity (log scale; lower is better)",
    "log_y": True,
}
draw.lines(on_words, title="Perplexity against n, on words", **AXES)

# %% [markdown]
# **Add-k gets worse at every step**, with either k. After an unseen context it can only answer 1/V, and the longer the
# context, the more often that happens. A small k delays the damage but does not prevent it. **From n = 2 on, Kneser-Ney
# beats add-k** by a wide margin; at n = 1 there is no context to handle well, and they are nearly level.
#
# The three best curves are crowded together, so here they are from close up.

# %%
close_up = {
    name: {n: value for n, value in curve.items() if n > 1}
    for name, curve in on_words.items()
    if not name.startswith("add-k")
}
draw.lines(close_up, title="Does a longer context still help?", x=AXES["x"], y="held-out perplexity")
draw.table(
    ["smoothing", *(f"n = {n}" for n in ORDERS)],
    [(name, *(curve.get(n, "") for n in ORDERS)) for name, curve in on_words.items()],
)

# %% [markdown]
# All three fall back on shorter contexts, so a large n does them little harm. But interpolation and plain Kneser-Ney
# still trust a long context seen once a little too much, and turn upward. Only modified Kneser-Ney, which estimates
# its discounts for each order, is still improving at n = 5, if barely.

# %% [question] ngram_bias_variance 3
# On 200,000 words of Wikipedia, an unsmoothed 5-gram model has a perplexity near 1 on its training text and an
# infinite one on held-out text. With add-1 smoothing, held-out perplexity rises from about 600 at n = 1 to about 12,000
# at n = 5, while modified Kneser-Ney falls from about 600 to about 230. Explain the three results in terms of bias and
# variance. What would a thousand times more training text do to the best n, and why?

# %% [markdown]
# ## 4. Surprise, word by word
#
# A perplexity is an average. Here is what goes into it: the surprise, -log2 p, at each token of one held-out line.

# %% [predict]
# The line is the one whose start you saw in section 1. Which kinds of token will be cheap for a good trigram model,
# and which dear? What will add-1 make of the cheap ones?

# %%
import math

trigrams = {name: SMOOTHINGS[name](training, 3) for name in ("add-k, k = 1", "Kneser-Ney")}
surprise = {
    name: {f"{i + 1}. {word}": -math.log2(model.prob(word, example[:i])) for i, word in enumerate(example)}
    for name, model in trigrams.items()
}
blind_guess = math.log2(len(list(trigrams["Kneser-Ney"].vocab)))
draw.bars(surprise, title="Two trigram models read one line", x="surprise (bits)", form="{:.1f}")
print(f"A blind guess costs {blind_guess:.1f} bits.")

# %% [markdown]
# Add-1 pays about the price of a blind guess for most tokens, however obvious. Kneser-Ney takes sides: it gets some
# tokens for a few bits, and can pay more than a blind guess for another. It wins on average, not on every word.

# %% [question] perplexity_of_100 2
# A model gives the N tokens of a text the probabilities p1, ..., pN. Starting from the probability of the whole text,
# show that its inverse N-th root equals 2 to the power of the mean of -log2 p. What does a perplexity of 100 mean, in
# bits and as a number of choices? Does it mean that the model's first guess is right once in 100 tokens?

# %% [markdown]
# ## 5. Let them write

# %% [predict]
# Who writes the most convincing Wikipedia: `MLE` with n = 1, 2 or 5, add-1 or Kneser-Ney with n = 3? Is it the one with
# the best held-out perplexity? Afterwards, try other seeds.

# %%
SEED = 3
writers = {f"MLE, n = {n}": MLE(training, n) for n in (1, 2, 5)}
writers |= {f"{name}, n = 3": model for name, model in trigrams.items()}
samples = {name: list(model.sample(SEED, max_length=20)) for name, model in writers.items()}
draw.tokens(samples)

source = "\n".join(f" {' '.join(sentence)} " for sentence in training)


def longest_copy(tokens):
    """The length of the longest run of these tokens that is also in the training text."""
    runs = (tokens[start:end] for end in range(len(tokens) + 1) for start in range(end))
    return max((len(run) for run in runs if f" {' '.join(run)} " in source), default=0)


copied = {name: longest_copy(tokens) for name, tokens in samples.items()}
draw.table(
    ["writer", "tokens", "longest copied run"], [(name, len(samples[name]), copied[name]) for name in samples]
)

# %% [markdown]
# The 5-gram `MLE` is fluent because it recites: most of its contexts were seen with just one continuation. Its
# held-out perplexity is infinite, so a good sample is no proof of a good model. Add-1 soon steps into an unseen
# context, and from there draws words out of a hat.
#
# ## 6. Words or pieces?
#
# This experiment needs your `bpe` package from week 3. We learn 300 merges on a smaller share of the training text and
# cut both piles into pieces, leaving the marker `<unk>` whole.

# %%
from bpe import BPETokenizer, count_words, train

few_words, few_held_out = thin(training, 25_000), thin(held_out, 8_000)
word_counts = dict(count_words(" ".join(word for line in few_words for word in line if word != "<unk>")))
tokenizer = BPETokenizer("".join(word_counts), list(train(word_counts, 300)))
distinct = {word for line in [*few_words, *few_held_out, example] for word in line}
pieces = {word: list(tokenizer.tokenize(word)) for word in distinct} | {"<unk>": ["<unk>"]}


def cut(sentence):
    return [piece for word in sentence for piece in pieces[word]]


draw.tokens({"words": example, "BPE pieces": cut(example)})

# %% [predict]
# The same contest, on pieces. Will the perplexities be higher or lower than on words? Will add-k still be best at n
# = 1?

# %%
piece_training, piece_held_out = list(map(cut, few_words)), list(map(cut, few_held_out))
on_pieces = contest(piece_training, piece_held_out)
draw.lines(on_pieces, title="Perplexity against n, on BPE pieces", **AXES)

# %% [markdown]
# With only a few hundred different tokens, bigrams are seen often enough for even add-k to gain from them; from there
# it worsens as before. Kneser-Ney beats it again, and now gains a lot from n = 3, as a piece is less context than a
# word. (Modified Kneser-Ney may refuse: its estimates need rare tokens, and a small vocabulary has very few.)

# %% [predict]
# We train Kneser-Ney with n = 3 on the same lines, once as words and once as pieces. Which has the lower perplexity?
# Which needs fewer bits for the whole held-out text?

# %%
word_model = KneserNey(few_words, 3)
per_token = {"words": float(word_model.perplexity(few_held_out)), "BPE pieces": on_pieces["Kneser-Ney"][3]}
scored = {"words": few_held_out, "BPE pieces": piece_held_out}
known = {"words": set(word_model.vocab), "BPE pieces": {piece for line in piece_training for piece in line}}
bits, lost, rows = {}, {}, []
for name, lines in scored.items():
    predictions = size(lines) + len(lines)  # each line's </s> is predicted too
    bits[name] = predictions * math.log2(per_token[name])
    lost[name] = 100 * sum(token not in known[name] for line in lines for token in line) / size(lines)
    rows.append((name, per_token[name], predictions, round(bits[name]), f"{lost[name]:.1f}%"))
draw.table(["tokens", "perplexity", "predictions", "bits in all", "outside the vocabulary"], rows)

# %% [markdown]
# The two measures disagree. Pieces have by far the lower perplexity, but there are over twice as many to predict, and
# the total in bits is higher. That is no win for words either: about a sixth of them are outside the word model's
# vocabulary, and it is let off with saying `<unk>` where the other model must spell them out.

# %% [question] perplexity_across_tokenizers 2
# Two models are scored on one text. A word model has a perplexity of 128 over 1,000 tokens, a fifth of which it
# reads as `<unk>`. A BPE model has a perplexity of 32 over 2,200 tokens, none of them `<unk>`. Work out the total
# bits of each. Why does neither the perplexity nor the total show which is the better model, and what would be a
# fair comparison?
