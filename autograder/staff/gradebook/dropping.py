"""The weighted mean of the weeks, and which weeks it leaves out."""

from collections.abc import Iterable, Mapping
from fractions import Fraction


def exact(value: float) -> Fraction:
    """The number as it is written, so that 0.1 is one tenth and a total has no rounding error."""
    return Fraction(str(value))


def mean(weeks: Iterable[str], shares: Mapping[str, Fraction], weights: Mapping[str, Fraction]) -> Fraction:
    weeks = list(weeks)
    total = sum((weights[week] * shares[week] for week in weeks), Fraction(0))
    return total / sum(weights[week] for week in weeks)


def best_weeks(shares: Mapping[str, Fraction], weights: Mapping[str, Fraction], count: int) -> list[str]:
    """The `count` weeks with the highest weighted mean, by Dinkelbach's method. With equal weights they are the best.

    Always dropping the lowest share would be unfair when weights differ: a better score could then lower the total.
    """
    best = Fraction(0)
    while True:
        gains = {week: weights[week] * (share - best) for week, share in shares.items()}
        chosen = sorted(shares, key=gains.__getitem__)[len(shares) - count :]
        new_mean = mean(chosen, shares, weights)
        if new_mean == best:
            return [week for week in shares if week in chosen]
        best = new_mean
