"""What the reference's models predict after a few beginnings of sentences, for each kind and amount of smoothing."""

import math
import re
from collections import Counter
from typing import Any

from coursekit.corpus import prose

HISTORIES = ("", "there is", "it was", "in the", "a few", "do not", "zebra was", "the zebra")
ORDERS = (2, 3)
SEEN_ROWS = 7
UNSEEN_ROWS = 3
HELD_OUT_EVERY = 10  # sentences
# The reference's class, its name on the page, and the name and values of its parameter.
METHODS: list[tuple[str, str, str, list[float]]] = [
    ("AddK", "Add-k", "k", [0.0001, 0.001, 0.01, 0.1, 0.5, 1]),
    ("Interpolated", "Interpolation", "Weight", [0.1, 0.3, 0.5, 0.7, 0.9]),
    ("KneserNey", "Kneser-Ney", "Discount", [0.1, 0.25, 0.5, 0.75, 0.9, 1]),
    ("MLE", "No smoothing", "", []),
]


def corpus() -> tuple[list[list[str]], list[list[str]]]:
    """Sentences for training, and every tenth one for measuring perplexity."""
    sentences = [re.sub(r"[^\w'’\s]", " ", text).split() for text in re.split(r"[.!?\n]", prose().lower())]
    sentences = [sentence for sentence in sentences if sentence]
    training = [sentence for index, sentence in enumerate(sentences) if index % HELD_OUT_EVERY]
    return training, sentences[::HELD_OUT_EVERY]


def _context(training: list[list[str]], history: list[str], n: int) -> dict[str, Any]:
    """The words to show: those that most often follow the context, and common words that never do."""
    from ngram import BOS, UNK, count_ngrams

    common = Counter(word for sentence in training for word in sentence)
    context = tuple([BOS] * n + [word if word in common else UNK for word in history])[1 - n :]
    seen = Counter(
        {ngram[-1]: count for ngram, count in count_ngrams(training, n).items() if ngram[:-1] == context}
    )
    unseen = [(word, 0) for word, _ in common.most_common() if word not in seen]
    return {
        "context": context,
        "seen": list(seen),
        "total": seen.total(),
        "rows": seen.most_common(SEEN_ROWS) + unseen[:UNSEEN_ROWS],
    }


def _prediction(model: Any, history: list[str], context: dict[str, Any]) -> dict[str, object]:
    shown = [model.prob(word, history) for word, _ in context["rows"]]
    seen = [model.prob(word, history) for word in context["seen"]]
    total = 1 if any(shown) else 0  # without smoothing, an unseen context gives every word 0

    def short(probability: float) -> float:
        return float(f"{max(0, round(probability, 12)):.6g}")

    return {
        "words": list(map(short, shown)),
        "rest": short(total - math.fsum(shown)),
        "unseen": short(total - math.fsum(seen)),
    }


def _results(
    model: Any, held_out: list[list[str]], histories: list[list[str]], contexts: list[dict[str, Any]]
) -> dict[str, object]:
    perplexity = model.perplexity(held_out)
    return {
        "perplexity": round(perplexity) if math.isfinite(perplexity) else None,
        "predictions": [_prediction(model, *pair) for pair in zip(histories, contexts, strict=True)],
    }


def tables() -> dict[str, object]:
    import ngram

    training, held_out = corpus()
    histories = [history.split() for history in HISTORIES]
    orders = {}
    for n in ORDERS:
        contexts = [_context(training, history, n) for history in histories]
        models: dict[str, list[object]] = {}
        for kind, _, _, values in METHODS:
            settings = [[value] for value in values] if values else [[]]  # a method may have no parameter
            for arguments in settings:
                model = getattr(ngram, kind)(training, n, *arguments)
                models.setdefault(kind, []).append(_results(model, held_out, histories, contexts))
        shown = [{key: context[key] for key in ("context", "total", "rows")} for context in contexts]
        orders[n] = {"contexts": shown, "models": models}
    return {
        "histories": HISTORIES,
        "methods": [
            dict(zip(("kind", "title", "parameter", "values"), method, strict=True)) for method in METHODS
        ],
        "orders": orders,
        "sentences": len(training),
        "vocabulary": len(model.vocab),
    }
