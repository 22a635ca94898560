"""Which version counts: the latest that is on time, unless a late one gets a better grade.

Of a repository only the last commit of each day competes. When times are in doubt, this gives every version that wins
for some possible times.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from .deadlines import CLOSED
from .timing import Chains, Timed


class VersionChoice(NamedTuple):
    """A version, with one of the numbers of days that it may be late."""

    timed: Timed
    days: int


Worth = Callable[[VersionChoice], float]


class _Standing(NamedTuple):
    """The versions that can still win, after some of them were given a day."""

    on_time: VersionChoice | None = None
    best_late: VersionChoice | None = None
    last: VersionChoice | None = (
        None  # it is not yet known whether a later commit of the same day replaces it
    )


def _best(choices: Iterable[VersionChoice | None], worth: Worth) -> VersionChoice | None:
    """Of equally good versions, the least late wins, and of those the latest."""
    return max(
        filter(None, choices),
        key=lambda choice: (worth(choice), -choice.days, choice.timed.version.hand_in.id),
        default=None,
    )


def _possible_days(timed: Timed, before: VersionChoice | None, slip_days: int) -> list[int]:
    """The numbers of days late to try for a version. It is no less late than the version `before` it.

    More days never give more points, so beyond the slip days only the fewest and the most can matter.
    """
    first, last = timed.first_day, timed.last_day
    days = {first, last, *range(first, min(last, slip_days) + 1)}
    if before:
        days = {max(day, before.days) for day in days}
    return sorted({min(day, last) for day in days})


def _after(standing: _Standing, choice: VersionChoice | None, worth: Worth) -> _Standing:
    """The standing once the next version is known. `choice` is None if there is no further version."""
    on_time, best_late, last = standing
    if last and last.days == 0:
        if not choice or choice.days != 0:
            on_time = last
    elif last and last.days != CLOSED:
        is_replaced = choice and last.timed.version.is_commit and last.days == choice.days
        if not is_replaced:
            best_late = _best((best_late, last), worth)
    return _Standing(on_time, best_late, choice)


def _of_one_sender(chains: Chains, worth: Worth, slip_days: int) -> set[_Standing]:
    """Every standing in which one sender's versions can end."""
    final = set()
    for chain in chains:
        standings = {_Standing()}
        for timed in chain:
            standings = {
                _after(standing, VersionChoice(timed, days), worth)
                for standing in standings
                for days in _possible_days(timed, standing.last, slip_days)
            }
        final |= {_after(standing, None, worth) for standing in standings}
    return final


def _is_before(one: Timed, other: Timed) -> bool:
    first, second = (timed.version.hand_in.origin.attachment for timed in (one, other))
    return first < second if first and second else one.end < other.start


def _latest(
    one: VersionChoice | None, other: VersionChoice | None, worth: Worth
) -> list[VersionChoice | None]:
    """Which of two members' on-time versions is the latest. If their order is not known, it gives both."""
    if not one or not other:
        return [one or other]
    if one.timed.version.is_commit and other.timed.version.is_commit:
        return [_best((one, other), worth)]
    if _is_before(one.timed, other.timed):
        return [other]
    if _is_before(other.timed, one.timed):
        return [one]
    return [one, other]


def winners(senders: list[Chains], worth: Worth, slip_days: int) -> set[VersionChoice | None]:
    """Every version that wins for some possible times. None stands for the possibility that no work counts."""
    standings = {_Standing()}
    for chains in senders:
        standings = {
            _Standing(on_time, _best((ours.best_late, theirs.best_late), worth))
            for ours, theirs in product(standings, _of_one_sender(chains, worth, slip_days))
            for on_time in _latest(ours.on_time, theirs.on_time, worth)
        }
    return {_best((standing.on_time, standing.best_late), worth) for standing in standings}


def contenders(senders: list[Chains]) -> list[VersionChoice]:
    """The versions that could win if their grade were high enough, each with the fewest days that it can have."""
    choices = []
    for chains in senders:
        for chain in chains:
            for place, timed in enumerate(chain):
                days = _fewest_days(timed, later=chain[place + 1 :])
                if days != CLOSED:
                    choices.append(VersionChoice(timed, days))
    return choices


def _fewest_days(timed: Timed, later: list[Timed]) -> int:
    """The fewest days late with which this version can win. It is CLOSED if the version cannot win."""
    days = timed.first_day
    if days == 0 and any(other.last_day == 0 for other in later):
        # A later version is surely on time, so this one can win only as a late one.
        days = 1 if timed.last_day else CLOSED
    is_replaced = timed.version.is_commit and later and later[0].first_day == later[0].last_day == days
    if is_replaced and timed.last_day <= days:
        return CLOSED
    return days
