# %% [markdown]
# # Lab 8: When are two words the same word?
#
# Someone who searches for `connecting` would like to find `connected` too. You have built two tools for that: a
# stemmer, which cuts by rule, and a lemmatizer, which looks things up. Here you measure what each one joins, and
# hunt for the words that fool them. Everything runs your `stemming` package; the last experiment also uses your
# `bpe` from week 3.
#
# The remarks on the corpus describe WikiText-2. Another text will give other numbers and other surprises.

# %%
import sys

sys.path.append("..")
from coursekit import lab
from coursekit.lab import data, draw

lab.setup(own_text=None, data_folder=None)  # own_text="my_book.txt" runs the lab on your own text

# %% [markdown]
# ## 1. Where the knife falls
#
# For each word that loses letters we show those that survive in its stem, then the rest. Change the sentence and
# try your own.

# %%
import re
from collections import Counter
from os.path import commonprefix

from stemming import Lemmatizer, collisions, measure, stem, step1


def words_of(text):
    return re.findall("[a-z]+", text.replace("<unk>", " ").lower())


def cut(word):
    # A y that is respelled as i has not been cut off.
    kept = len(commonprefix([word.replace("y", "i"), stem(word).replace("y", "i")]))
    return [part for part in (word[:kept], word[kept:]) if part]


sentence = words_of("The happy organizers were studying universities and connecting generations")
draw.tokens({"words": sentence, "after step 1": map(step1, sentence), "stems": map(stem, sentence)})
draw.tokens({f"{word} (m = {measure(word)})": cut(word) for word in sentence if len(cut(word)) > 1})

# %% [markdown]
# `happi` and `studi` are not words, and need not be: a stem is only a key under which words are filed.
#
# ## 2. How far does a vocabulary shrink?

# %% [predict]
# We stem every distinct word of a corpus. By what share does the vocabulary shrink? Which removes more entries: step 1,
# with its handful of rules for `s`, `ed` and `ing`, or the dozens of rules in steps 2 to 5?

# %%
training_text, held_out_text = data.wikitext()
words, held_out = words_of(training_text), words_of(held_out_text)
counts = Counter(words)
distinct = {*words, *held_out}
keys = {
    "words": {word: word for word in distinct},
    "after step 1": {word: step1(word) for word in distinct},
    "stems": {word: stem(word) for word in distinct},
}
sizes = {name: len({key[word] for word in counts}) for name, key in keys.items()}
draw.bars({"size": sizes}, title=f"The vocabulary of {len(words):,} running words", x="distinct entries")

# %% [markdown]
# About a third of the vocabulary goes, and step 1 does over two thirds of that work. Plurals and verb endings attach
# to nearly any noun or verb; `ization` is choosier.

# %% [predict]
# A smaller vocabulary should miss fewer words of a new text. As we read more and more, does stemming bring the share
# of unknown words to zero?

# %%
amounts = [len(words) // part for part in (32, 16, 8, 4, 2, 1)]
unknown = {name: {} for name in keys}
for name, key in keys.items():
    for amount in amounts:
        known = {key[word] for word in words[:amount]}
        unknown[name][amount] = 100 * sum(key[word] not in known for word in held_out) / max(1, len(held_out))
draw.lines(
    unknown,
    title="Stemming helps with unknown words, up to a point",
    x="running words read (log scale)",
    y="held-out words not in the vocabulary (%)",
    log_x=True,
)
known = {keys["stems"][word] for word in counts}
still_unknown = Counter(word for word in held_out if keys["stems"][word] not in known)
draw.tokens({"commonest still unknown": [word for word, _ in still_unknown.most_common(15)]})

# %% [markdown]
# Stemming helps at every size, but more than half of the unknown words remain. Look at them: no suffix rule leads to a
# name or a topic that the training text never mentioned.
#
# ## 3. Collisions

# %% [predict]
# How many different words share the most crowded stem? Will they all be about the same thing?

# %%
groups = {
    key: list(members)
    for key, members in dict(collisions({word: keys["stems"][word] for word in counts})).items()
}
crowded = sorted(groups, key=lambda key: (-len(groups[key]), key))[:8]
draw.tokens({key: groups[key] for key in crowded})

# %% [markdown]
# Some groups are one happy family, like `develop`. But one of the largest, `gener`, files army generals with electric
# generators. Joining what should stay apart is **over-stemming**; missing what belongs together is **under-stemming**.

# %% [predict]
# Someone searches the corpus for `organ`, and the search engine matches stems. What share of the hits is `organ` or
# `organs`? Afterwards, try a query of your own.

# %%
QUERY = "organ"
hits = {word: count for word, count in counts.most_common() if keys["stems"][word] == stem(QUERY)}
if hits:
    draw.bars({"hits": hits}, title=f"What a search for '{QUERY}' finds", x="occurrences in the corpus")
else:
    print(f"No word of this text has the stem '{stem(QUERY)}'. Try one of: {', '.join(crowded)}.")

# %% [markdown]
# Most of the hits are about something else. Stemming raises **recall**, the share of what you wanted that is found, and
# can lower **precision**, the share of what is found that you wanted.

# %% [predict]
# Textbooks and lecture notes like these pairs. Which of them does Porter's algorithm really join?
#
# `universe`/`university`, `universal`/`university`, `policy`/`police`, `arm`/`army`, `new`/`news`, `run`/`running`,
# `run`/`runner`, `run`/`ran`

# %%
FAMOUS = (
    "universe/university universal/university policy/police arm/army new/news run/running run/runner run/ran"
)
famous = {pair: [stem(word) for word in pair.split("/")] for pair in FAMOUS.split()}
draw.table(
    ["pair", "stems", "verdict"],
    [(pair, f"{a} / {b}", "joined" if a == b else "apart") for pair, (a, b) in famous.items()],
)

# %% [markdown]
# The universe and the university do collide. But `policy`/`police` and `arm`/`army`, often quoted as collisions, stay
# apart, and `runner` keeps its `er`, because `runn` has only m = 1. It pays to run an example before repeating it.

# %% [question] stemming_errors 3
# Using your own stemmer, find one pair of words that it joins though their meanings differ, and one pair of forms
# of the same word that it keeps apart. Do not use pairs from the handout or those that the lab discusses. Give the
# stems, name the rule (or the missing rule) that is responsible, and say whether each error harms a search's
# precision or its recall.

# %% [markdown]
# ## 4. Stems against lemmas
#
# A lemmatizer needs a dictionary. Ours is tiny and made by hand, where a real one has tens of thousands of entries. We
# also tell it each word's part of speech, which in practice another program has to guess.

# %%
lexicon = {
    "noun": words_of(
        "mouse study university universe organ organization news leaf saw meeting wolf decision"
    ),
    "verb": words_of("be run study see saw meet leave connect decide"),
    "adj": words_of("good happy big new"),
}
exceptions = {
    ("mice", "noun"): "mouse",
    ("were", "verb"): "be",
    ("ran", "verb"): "run",
    ("saw", "verb"): "see",
    ("better", "adj"): "good",
}
lemmatizer = Lemmatizer(lexicon, exceptions)

# %% [predict]
# Give the stem and the lemma of each: `mice`, `were`, `better`, `studies`; `leaves` as a noun and as a verb; and
# `blogging`, which our dictionary has never heard of.

# %%
TAGGED = "mice:noun were:verb better:adj studies:noun leaves:noun leaves:verb saw:noun saw:verb blogging:verb"
tagged = [tuple(item.split(":")) for item in TAGGED.split()]
lemmas = {(word, pos): lemmatizer.lemmatize(word, pos) for word, pos in tagged}
draw.table(
    ["word", "part of speech", "stem", "lemma"],
    [(word, pos, stem(word), lemmas[word, pos]) for word, pos in tagged],
)

# %% [markdown]
# The lemmatizer returns real words, knows the irregular forms that we listed, and tells the two `leaves` apart. But
# outside its dictionary it does nothing at all, while the stemmer takes `blogging` in its stride.

# %% [predict]
# Now a match over five kinds of pair. A searcher would want the first four kinds joined and the last kept apart. Which
# tool wins each round? Does either win them all?

# %%
# Each kind: whether to join, and its pairs with their parts of speech.
ROUNDS = {
    "regular forms": (True, "study:noun studies:noun, run:verb running:verb, connect:verb connected:verb"),
    "irregular forms": (True, "mouse:noun mice:noun, run:verb ran:verb, good:adj better:adj"),
    "new words": (True, "blog:verb blogging:verb, selfie:noun selfies:noun, vape:verb vaped:verb"),
    "derived words": (
        True,
        "connect:verb connection:noun, happy:adj happiness:noun, decide:verb decision:noun",
    ),
    "false friends": (
        False,
        "universe:noun university:noun, organ:noun organization:noun, new:adj news:noun",
    ),
}
tools = {"stemmer": lambda word, pos: stem(word), "lemmatizer": lemmatizer.lemmatize}
right, rows = {name: dict.fromkeys(ROUNDS, 0) for name in tools}, []
for kind, (join, pairs) in ROUNDS.items():
    for pair in pairs.split(", "):
        first, second = (item.split(":") for item in pair.split())
        rows.append([kind, f"{first[0]} / {second[0]}"])
        for name, tool in tools.items():
            a, b = tool(*first), tool(*second)
            right[name][kind] += (a == b) == join
            rows[-1].append(f"{'✓' if (a == b) == join else '✗'} {a} / {b}")
draw.table(["kind", "pair", *tools], rows)
draw.table(["pairs right, of 3", *tools], [(kind, *(right[name][kind] for name in tools)) for kind in ROUNDS])

# %% [markdown]
# Both handle these regular forms. The lemmatizer wins on irregular forms and false friends, the stemmer on new and
# derived words, and neither joins `decide` with `decision`. The pairs were picked to show kinds of error, so the totals
# say nothing of how common each kind is.

# %% [question] stem_or_lemma 3
# You are building two products: a search over chat messages full of new slang, and a reading aid that shows a
# learner the dictionary entry of any word they tap. Choose a stemmer or a lemmatizer for each. Say what each tool
# needs in order to work, and give for each product one word on which your choice will still fail.

# %% [markdown]
# ## 5. Why language models use neither

# %% [predict]
# Can two sentences that tell different stories come out exactly alike after stemming? After lemmatizing?

# %%
stories = ["the organizer connected universities", "the organs connect universes"]
stemmed = [[stem(word) for word in story.split()] for story in stories]
draw.tokens(dict(zip(stories, stemmed, strict=True)))

tales = ["mice ran", "mouse runs"]
lemmatized = [
    [lemmatizer.lemmatize(word, pos) for word, pos in zip(tale.split(), ("noun", "verb"), strict=True)]
    for tale in tales
]
draw.tokens(dict(zip(tales, lemmatized, strict=True)))

# %% [markdown]
# Both tools throw information away, and no decoder can bring it back. That suits an index, but not a model that has to
# write. The last experiment needs your `bpe` package from week 3.

# %% [predict]
# BPE knows no English, only counts. After 400 merges on the commonest words, will it cut where Porter does? Will it
# keep the two stories apart?

# %%
from bpe import BPETokenizer, train

tokenizer = BPETokenizer("abcdefghijklmnopqrstuvwxyz", list(train(dict(counts.most_common(2000)), 400)))
SHOWN = ["played", "playing", "connected", "connection", "universities", "blogging"]
by_bpe = {word: list(tokenizer.tokenize(word)) for word in SHOWN}
for word in SHOWN:
    draw.tokens({"Porter": cut(word), "BPE": by_bpe[word]})
restored = [tokenizer.decode(list(tokenizer.encode(story))) for story in stories]
print("Decoded from BPE ids:", *restored, sep="\n  ")

# %% [markdown]
# BPE finds endings such as `ing` by frequency alone, though many of its other cuts mean nothing. The real difference is
# that it **keeps** the ending as a token, so both stories come back whole.

# %% [question] why_neither_is_enough 4
# A colleague wants to shrink the vocabulary of a text-generating model by stemming or lemmatizing all of its text, and
# then using one token a word. Give three different reasons why neither tool is enough, each with an example. Then say
# how a subword tokenizer such as BPE does better, and name one thing that a lemmatizer gives which BPE does not.
