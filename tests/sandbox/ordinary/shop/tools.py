import contextlib
import datetime
import functools
import json
import sys
import warnings
from collections import Counter, defaultdict
from decimal import ROUND_HALF_UP, Decimal

import numpy as np


def due(day, days=30):
    return day + datetime.timedelta(days=days)


def taxed(amount, /, *, rate=Decimal("0.2")):
    return (amount * (1 + rate)).quantize(Decimal("0.01"), ROUND_HALF_UP)


def counts(words):
    return Counter(words)


def grouped(words):
    groups = defaultdict(list)
    for word in words:
        groups[word[0]].append(word)
    return groups


def ranked(items, key=None):
    return sorted(items, key=key)


def restock(shelves, log):
    for shelf in shelves:
        shelf.sort()
    log["done"] = True
    return shelves


def retry(action, errors, times=3):
    for _ in range(times - 1):
        with contextlib.suppress(errors):
            return action()
    return action()


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


def running_total():
    total = 0
    while True:
        total += yield total


def firsts(items, limit):
    return (item for item, _ in zip(items, range(limit), strict=False))


@contextlib.contextmanager
def sale(basket):
    basket.open = True
    try:
        yield "sale"
    finally:
        basket.open = False


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def receipt(total):
    print(f"Total: {total}")


def old():
    warnings.warn("use new", DeprecationWarning, stacklevel=2)


def close_down():
    sys.exit(3)


def save(path, data):
    path.write_text(json.dumps(data))


def load(path):
    with open(path) as file:
        return json.load(file)


def scale(array):
    array *= 2
    return np.sum(array)
