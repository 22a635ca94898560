"""Which version counts: the latest that is on time, unless a late one gets a better grade.

Of a repository only the last commit of each day competes. When times are in doubt, this gives every version that wins
for some possible times.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from .deadlines import CLOSED
from .timing import Chains, Timed


class Choice(NamedTuple):
    timed: Timed
    days: int


Worth = Callable[[Choice], float]


class _Standing(NamedTuple):
    """The versions that can still win, after some of them were given a day."""

    on_time: Choice | None = None
    best_late: Choice | None = None
    last: Choice | None = None  # it is not yet known whether a later commit of the same day replaces it


def _best(choices: Iterable[Choice | None], worth: Worth) -> Choice | None:
    """Of equally good versions, the least late wins, and of those the latest."""
    return max(
        filter(None, choices),
        key=lambda each: (worth(each), -each.days, each.timed.version.hand_in.id),
        default=None,
    )


def _possible_days(timed: Timed, before: Choice | None, slip_days: int) -> list[int]:
    """More days never give more points, so beyond the slip days only the two ends can matter."""
    first, last = timed.first_day, timed.last_day
    days = {first, last, *range(first, min(last, slip_days) + 1)}
    if before:
        days = {max(day, before.days) for day in days}
    return sorted({min(day, last) for day in days})


def _after(standing: _Standing, choice: Choice | None, worth: Worth) -> _Standing:
    on_time, best_late, last = standing
    is_replaced = last and choice and last.timed.version.is_commit and last.days == choice.days
    if last and last.days == 0:
        on_time = on_time if choice and choice.days == 0 else last
    elif last and last.days != CLOSED and not is_replaced:
        best_late = _best((best_late, last), worth)
    return _Standing(on_time, best_late, choice)


def _of_one_sender(chains: Chains, worth: Worth, slip_days: int) -> set[_Standing]:
    found = set()
    for chain in chains:
        standings = {_Standing()}
        for timed in chain:
            standings = {
                _after(standing, Choice(timed, days), worth)
                for standing in standings
                for days in _possible_days(timed, standing.last, slip_days)
            }
        found |= {_after(standing, None, worth) for standing in standings}
    return found


def _is_before(one: Timed, other: Timed) -> bool:
    first, second = (each.version.hand_in.origin.attachment for each in (one, other))
    return first < second if first and second else one.end < other.start


def _latest(one: Choice | None, other: Choice | None, worth: Worth) -> list[Choice | None]:
    """Of two members' work that is on time. If their order is not known, either may be the latest."""
    if not one or not other:
        return [one or other]
    if one.timed.version.is_commit and other.timed.version.is_commit:
        return [_best((one, other), worth)]
    if _is_before(one.timed, other.timed):
        return [other]
    return [one] if _is_before(other.timed, one.timed) else [one, other]


def winners(senders: list[Chains], worth: Worth, slip_days: int) -> set[Choice | None]:
    """None stands for the case in which no work counts."""
    standings = {_Standing()}
    for chains in senders:
        standings = {
            _Standing(on_time, _best((ours.best_late, theirs.best_late), worth))
            for ours, theirs in product(standings, _of_one_sender(chains, worth, slip_days))
            for on_time in _latest(ours.on_time, theirs.on_time, worth)
        }
    return {_best((standing.on_time, standing.best_late), worth) for standing in standings}


def contenders(senders: list[Chains]) -> list[Choice]:
    """The versions that could win if their grade were high enough, each with the fewest days that it can have."""
    found = []
    for chain in (chain for chains in senders for chain in chains):
        for place, timed in enumerate(chain):
            days, later = timed.first_day, chain[place + 1 :]
            if days == 0 and any(each.last_day == 0 for each in later):
                days = min(1, timed.last_day) or CLOSED
            is_replaced = (
                timed.version.is_commit and later and later[0].first_day == later[0].last_day == days
            )
            if days != CLOSED and not (is_replaced and timed.last_day <= days):
                found.append(Choice(timed, days))
    return found
