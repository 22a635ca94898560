"""Every call is a ValueError."""

BOS, EOS, UNK = "<s>", "</s>", "<unk>"


def refuse(*args, **kwargs):
    raise ValueError


ngrams = count_ngrams = perplexity = MLE = AddK = Interpolated = KneserNey = refuse
