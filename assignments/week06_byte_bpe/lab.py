# %% [markdown]
# # Lab 6: What a language model really reads
#
# GPT-2's tokenizer is the algorithm that you wrote plus a file of 50,000 merges. In this lab you load that file into
# your own `byte_bpe` package, dig through the vocabulary for oddities, and work out who pays how much for a text.
#
# Finish the exercises first. Write down each prediction before you run the next cell: the wrong guesses are the ones
# you will remember. The remarks describe the default texts, so on your own text check whether they still hold.

# %%
import sys

sys.path.append("..")
from coursekit import lab
from coursekit.lab import data, draw

lab.setup(own_text=None, data_folder=None)  # own_text="my_book.txt" runs the lab on your own text

# %% [markdown]
# ## 1. Your code, GPT-2's ids
#
# `show` draws each token in a colour of its own, with `␣` for a space. A token that holds only part of a character
# cannot be decoded alone, and appears as `�`. If GPT-2's merges cannot be had, the cells that need them do nothing.

# %%
from byte_bpe import ByteBPETokenizer, parse_merges, train

merges = list(parse_merges(data.gpt2_merges()))
gpt2 = ByteBPETokenizer(merges, ["<|endoftext|>"])


def cut(text, tokenizer=gpt2):
    return [tokenizer.decode([number]) for number in tokenizer.encode(text)]


def cost(text, tokenizer=gpt2):
    return len(list(tokenizer.encode(text)))


def show(*texts):
    if merges:
        draw.tokens({repr(text): cut(text) for text in texts})


fox = "The quick brown fox jumps over the lazy dog."
if merges:
    draw.tokens({"text": cut(fox), "ids": map(str, gpt2.encode(fox))})

# %% [predict]
# Those are the very numbers that GPT-2 is given. How many tokens is `strawberry`? Does it matter whether a space comes
# before it, or whether it is in capitals? And where would you cut `unhappiness`?

# %%
show("strawberry", " strawberry", " Strawberry", " STRAWBERRY", "unhappiness")

# %% [markdown]
# One fruit is three tokens, one or four. A word usually follows a space, so that is the form that earned a token.
# Asked to count the r's in ` strawberry`, the model gets the single id 41236 and no letters at all. And
# `un h appiness` shows that merges follow frequency, not meaning: they cut straight through *happi*.

# %% [predict]
# Which of `1000`, `1001`, `2019` and `2031` are single tokens after a space? What do eight spaces of indentation cost?
# Can one emoji cost more than one token?

# %%
code = "if ready:\n        go()"
show(" 1000 1001 2019 2031", " 12345 + 54321", code, "😀", "👍🏽")

# %% [markdown]
# Familiar numbers are whole, and others break with no regard for place value, which is a poor start for arithmetic.
# Every space of the indentation but the last is a token of its own. The smiley is four bytes in two tokens, neither of
# which is a character: that is why `decode` must join the bytes first.

# %% [predict]
# GPT-2 was published in February 2019, and its vocabulary has been frozen since. Rank these by their number of tokens:
# ` Ebola`, ` COVID-19`, ` Facebook`, ` TikTok`, ` SolidGoldMagikarp`.

# %%
show(" Ebola", " COVID-19", " Facebook", " TikTok", " SolidGoldMagikarp")

# %% [markdown]
# A vocabulary is a snapshot of one corpus. Newer words are never unknown, only dearer: ` COVID-19` takes four tokens.
# Meanwhile ` SolidGoldMagikarp`, a Reddit user's name, has a token to itself. Models answered prompts that held it with
# nonsense. The likely reason is that it was common in the tokenizer's corpus and almost absent from the model's.
#
# ## 2. A hunt for odd tokens

# %% [predict]
# What will the longest of the 50,257 tokens look like? Which tokens have a capital letter in the middle?

# %%
import re

if merges:
    vocabulary = [gpt2.decode([number]) for number in range(256 + len(merges))]
    longest = sorted(vocabulary, key=len, reverse=True)

    def hunt(pattern, most=12):
        return [token for token in longest if re.search(pattern, token)][:most]

    draw.tokens(
        {
            "longest": longest[:7],
            "capital inside": hunt("[a-z][A-Z]"),
            "long numbers": hunt("[0-9]{6}"),
            "your hunt": hunt("ization$"),  # try patterns of your own
        }
    )

# %% [markdown]
# The longest tokens are no words: they are ruled lines, and a run of `ÃÂ` left by text that was decoded wrongly again
# and again. Then come user names and scraps of software, such as `BuyableInstoreAndOnline`. BPE keeps whatever repeats.
#
# ## 3. One text in twelve languages
#
# The Universal Declaration of Human Rights says the same in each translation, so its token counts can be compared. Call
# a language's count divided by that of English its **premium**.

# %% [predict]
# The languages are English, German, Spanish and Vietnamese (all in Latin letters), Russian, Arabic, Hindi, Thai,
# Amharic, Chinese, Japanese and Korean. How large is the largest premium? Are the four in Latin letters the cheapest?

# %%
import time

texts = data.languages()
start = time.process_time()
cost(texts["English"][:300])
if time.process_time() - start > 0.1:
    print(
        "Your encode is slow with 50,000 merges, so only the start of each text is used. Figures will differ."
    )
    texts = {name: text[: len(text) // 20] for name, text in texts.items()}

if merges:
    costs = {name: cost(text) for name, text in texts.items()}
    premium = {name: costs[name] / costs["English"] for name in sorted(costs, key=costs.get)}
    draw.bars(
        {"GPT-2": premium},
        title="What the same text costs in GPT-2's tokens",
        x=f"tokens, as a multiple of English ({costs['English']:,} tokens)",
        form="{:.1f}×",
    )
    draw.tokens({name: cut(texts[name][:37]) for name in premium}, most=30)

# %% [markdown]
# Every other language costs more than English, from about twice as much for Spanish to nearly nine times for Hindi
# and Thai. Each language in another script is dearer than English, Spanish and German. But script is not the whole
# story: Vietnamese, in Latin letters with many accents, is dearer than Chinese, Japanese, Arabic and Korean. These
# are the figures of one text and one translation each: the Amharic one lacks the preamble, so its true premium is
# higher.

# %% [predict]
# A premium has two possible sources: the text has more UTF-8 bytes, or the merges pack fewer bytes into a token. A
# Chinese character takes three bytes. Is the Chinese text longer in bytes than the English? Which source matters more?

# %%
if merges:
    size = {name: len(texts[name].encode()) for name in premium}
    packed = {name: size[name] / costs[name] for name in premium}
    more_bytes = {name: size[name] / size["English"] for name in premium}
    worse_packing = {name: packed["English"] / packed[name] for name in premium}
    draw.bars(
        {"bytes in the text": more_bytes, "tokens per byte": worse_packing},
        title="Two factors, whose product is the premium",
        x="multiple of English",
        form="{:.1f}×",
    )
    draw.table(
        ["language", "characters", "bytes", "tokens", "bytes per token"],
        [(name, len(texts[name]), size[name], costs[name], packed[name]) for name in premium],
    )

# %% [markdown]
# Chinese needs *fewer* bytes than English, and still pays nearly three times as much. For all eleven languages the
# merges are the larger factor. English packs over five bytes into a token, and Amharic one: GPT-2's 50,000 merges do
# next to nothing for it.

# %% [predict]
# Can training mend this? Your `train` learns 400 merges twice, from equally many bytes: once from an English story, and
# once from the first tenth of all twelve translations. Both tokenizers then encode the second half of each translation.
# Who gains from the shared merges, and who loses? (Training takes a little while.)

# %%
mixture = "\n".join(text[: len(text) // 10] for text in texts.values())
english = data.story().encode()[: len(mixture.encode())].decode(errors="ignore")
trained = {
    "English merges": ByteBPETokenizer(list(train(english, 400))),
    "shared merges": ByteBPETokenizer(list(train(mixture, 400))),
}
held_out = {name: texts[name][len(texts[name]) // 2 :] for name in (premium if merges else texts)}
bills = {
    label: {name: cost(text, tokenizer) for name, text in held_out.items()}
    for label, tokenizer in trained.items()
}
draw.bars(bills, title="Two ways to spend 400 merges", x="tokens for the second half of the text")
draw.table(
    ["tokenizer", "dearest language ÷ cheapest"],
    [(label, max(bill.values()) / min(bill.values())) for label, bill in bills.items()],
)

# %% [markdown]
# With shared merges every language in another script gets cheaper, Hindi and Thai by more than half, and the gap
# between the dearest and the cheapest shrinks without closing. English pays for it, and Spanish a little. So the
# premium is not fixed by a script: it depends on whose text the merges were learned from, and on how many merges
# there are to share.

# %% [question] language_premium 6
# With GPT-2's tokenizer the Universal Declaration of Human Rights takes about 2,000 tokens in English, 5,900 in
# Chinese, 11,500 in Vietnamese and 18,100 in Thai. Its UTF-8 sizes are about 10,700, 8,600, 16,700 and 27,100 bytes.
# Use these figures to explain where this language premium comes from. Is it unfair? Argue from two consequences for
# users. Then propose one way to mend it, and say what that would cost and whom.

# %% [markdown]
# ## 4. The bill for a chat
#
# A model remembers nothing between requests, so each turn sends the whole conversation again. In our pretend chat every
# question and every reply is a two-hundredth of the Declaration. We leave out role markers and discounts for caching.

# %% [predict]
# If 20 turns send a certain number of tokens in all, how many times as many do 40 turns send? GPT-2's context holds
# 1,024 tokens. At which turn does a request no longer fit, in English and in Hindi?

# %%
from itertools import accumulate, pairwise

CONTEXT, TURNS = 1024, 40
if merges:
    request, sent = {}, {}
    for name in ("English", "Chinese", "Hindi"):
        borders = [len(texts[name]) * index // 200 for index in range(2 * TURNS + 1)]
        messages = [texts[name][begin:end] for begin, end in pairwise(borders)]
        # A request ends with a question, and questions are every other message.
        lengths = list(accumulate(map(cost, messages)))[::2]
        request[name] = dict(enumerate(lengths, start=1))
        sent[name] = dict(enumerate(accumulate(lengths), start=1))
    limit = {"GPT-2's context": dict.fromkeys(range(1, TURNS + 1), CONTEXT)}
    draw.lines(request | limit, title="How a chat fills the context", x="turn", y="tokens in this request")
    draw.lines(sent, title="What the chat has sent so far", x="turn", y="tokens in all requests")
    full = {
        name: next((turn for turn, length in lengths.items() if length > CONTEXT), "still fits")
        for name, lengths in request.items()
    }
    draw.table(
        ["language", "too long at turn", "sent in 20 turns", "sent in 40 turns"],
        [(name, full[name], sent[name][20], sent[name][40]) for name in sent],
    )

# %% [markdown]
# Requests grow in a straight line, so their sum grows with the square: twice the turns send about four times the
# tokens. The premium is paid in memory as well as money. The Hindi chat overflows within ten turns, while the English
# one still fits after forty.
#
# ## 5. What minifying saves

# %% [predict]
# The same twenty records are written as indented JSON, as minified JSON (no optional whitespace) and as CSV. What share
# of the tokens does minifying save? Would taking the spaces out of English prose save tokens too?

# %%
import json

records = [
    {"id": number, "fruit": fruit, "price": 3 + number % 7, "ripe": number % 3 == 0}
    for number, fruit in enumerate(["apple", "pear", "plum", "cherry"] * 5)
]
prose = texts["English"][:1000]
forms = {
    "JSON, indented by 4": json.dumps(records, indent=4),
    "JSON, minified": json.dumps(records, separators=(",", ":")),
    "CSV": "\n".join(",".join(map(str, row)) for row in [records[0], *map(dict.values, records)]),
    "prose": prose,
    "prose without spaces": prose.replace(" ", ""),
}
if merges:
    spent = {label: cost(text) for label, text in forms.items()}
    draw.bars({"GPT-2": spent}, title="Fewer characters, fewer tokens?", x="GPT-2 tokens")
    draw.tokens({label: cut(text) for label, text in forms.items()}, most=28)

# %% [markdown]
# Minifying saves over half of the JSON's tokens, and CSV, which names each field once, saves more still. But the prose
# gets shorter and *dearer*: its spaces rode free inside the words' tokens. Count tokens, never characters.

# %% [question] chat_token_budget 4
# A chat service sends the whole conversation to its model at every turn. Each question and each reply is 50 tokens.
# How many tokens are sent in all over 10 turns, and over n turns? To save tokens with GPT-2's tokenizer, a colleague
# wants to delete the spaces both from indented JSON and from the English prose in the messages. Say what each deletion
# does to the token count, and why.
