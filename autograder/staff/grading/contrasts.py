"""Confirm that one argument decides whether a function is right, as in "right whenever `specials` is not empty".

A pattern in the tests' own calls is often chance. So it counts only if changing that argument alone makes wrong calls
right, and makes right calls wrong.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, TypeVar

from autograder.display import show
from autograder.trusted.results.evidence import Condition

T = TypeVar("T")
Arguments = Mapping[str, Any]  # by the names of the parameters, without those that were left out

LEAST_RIGHT = 10  # varied calls that meet the condition, which must all be right
LEAST_WRONG = 5  # right calls that become wrong when they stop meeting it
LEAST_ANSWERS = 4  # different right answers, since "right whenever `text` is empty" says nothing
MOST_OPTIONS = 4  # a text argument with more values than this is data, and not a choice between options
MOST_CLAIMS = 3  # these limits are counts, so that the result is the same on every run
MOST_CALLS = 8
MOST_VALUES = 6
OMITTED = object()


class JudgedCall(NamedTuple):
    """A call, and how the code did on it."""

    arguments: Arguments
    right: bool
    # It is equal for equal answers of the reference, and None if the reference refuses the call.
    expected: str | None


@dataclass(frozen=True)
class Claim:
    argument: str
    right_when: Condition
    value: Any = None

    def holds(self, passed: Any, default: Any) -> bool:
        """Whether a call with this value of the argument is claimed to be right."""
        if self.right_when == "given":
            return passed is not OMITTED
        value = default if passed is OMITTED else passed
        match self.right_when:
            case "empty":
                return _is_empty(value)
            case "not-empty":
                return not _is_empty(value)
            case "at-least":
                return isinstance(value, int | float) and value >= self.value
            case "ascii":
                return isinstance(value, str | bytes) and value.isascii()
            case _:
                return bool(value != self.value)


def confirmed(
    smallest: Arguments,
    seen: Sequence[JudgedCall],
    defaults: Arguments,
    attempt: Callable[[list[Arguments]], list[JudgedCall]],
) -> Claim | None:
    """The first claim that explains the smallest wrong call, and that varied calls confirm.

    `seen` has the tests' calls of the same function, and `attempt` makes further ones.
    """
    seen = sorted(seen, key=lambda trial: _size(trial.arguments))
    wrong = [trial.arguments for trial in seen if not trial.right and trial.expected is not None]
    right = [trial.arguments for trial in seen if trial.right and trial.expected is not None]
    if smallest not in wrong:  # the reference refuses it
        return None
    wrong = _distinct([smallest, *wrong])
    claims = []
    for name in sorted({name for trial in seen for name in trial.arguments}):
        for claim in _claims(name, smallest, seen, defaults.get(name)):
            agrees = all(trial.right for trial in seen if _covers(claim, trial.arguments, defaults))
            if agrees and any(_covers(claim, arguments, defaults) for arguments in right):
                claims.append(claim)
    for claim in claims[:MOST_CLAIMS]:
        covered = _spread(
            [arguments for arguments in right if _covers(claim, arguments, defaults)], 2 * MOST_CALLS
        )
        if _survives(claim, wrong[:MOST_CALLS], covered, defaults, attempt):
            return claim
    return None


def _claims(name: str, smallest: Arguments, seen: Sequence[JudgedCall], default: Any) -> Iterator[Claim]:
    """The conditions on this argument that the smallest wrong call does not meet, with the widest first."""
    value = smallest.get(name, default)
    used = _distinct([trial.arguments.get(name, default) for trial in seen])
    if isinstance(value, str) and value and len(used) <= MOST_OPTIONS:
        yield Claim(name, "not-equal", value)
    elif _is_empty(value) and any(isinstance(each, Sized) for each in used):
        yield Claim(name, "not-empty")
    elif isinstance(value, Sized):
        if isinstance(value, str | bytes) and not value.isascii():
            yield Claim(name, "ascii")
        yield Claim(name, "empty")
    elif value is None or isinstance(value, int | float):
        yield Claim(name, "not-equal", value)
        if type(value) is int:
            yield Claim(name, "at-least", value + 1)
    if name not in smallest:
        yield Claim(name, "given")


def _survives(
    claim: Claim,
    wrong: list[Arguments],
    right: list[Arguments],
    defaults: Arguments,
    attempt: Callable[[list[Arguments]], list[JudgedCall]],
) -> bool:
    name = claim.argument
    default = defaults.get(name)
    failing = wrong[0].get(name, OMITTED)
    used = _distinct([arguments.get(name, OMITTED) for arguments in right])
    values = [*_nearby(failing, default), *_spread(used, MOST_VALUES)]
    values = _distinct([value for value in values if claim.holds(value, default)])
    # The other right calls take part too, since they may show that the claim is too wide.
    bases = [*wrong, *_spread(right, MOST_CALLS)]
    cures = _distinct([_with(base, name, value) for base, value in product(bases, values)])
    breaks = _distinct([_with(base, name, failing) for base in right])
    trials = attempt([*cures, *breaks])
    cured = [trial for trial in trials[: len(cures)] if trial.expected is not None]
    broken = [not trial.right for trial in trials[len(cures) :] if trial.expected is not None]
    return (
        all(trial.right for trial in cured)
        and any(_with(trial.arguments, name, failing) == wrong[0] for trial in cured)
        and len(cured) >= LEAST_RIGHT
        and len({trial.expected for trial in cured}) >= LEAST_ANSWERS
        and sum(broken) >= max(LEAST_WRONG, len(broken) / 2)
    )


def _nearby(failing: Any, default: Any) -> list[Any]:
    """Values that the tests may not use, and at which a wider claim would most likely be false."""
    value = default if failing is OMITTED else failing
    numbers = [value + step for step in (-1, 1, 2)] if type(value) is int else []
    return [value, *numbers]


def _covers(claim: Claim, arguments: Arguments, defaults: Arguments) -> bool:
    return claim.holds(arguments.get(claim.argument, OMITTED), defaults.get(claim.argument))


def _with(arguments: Arguments, name: str, value: Any) -> Arguments:
    changed = {**arguments, name: value}
    return {key: changed[key] for key in sorted(changed) if changed[key] is not OMITTED}


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, Sized) and len(value) == 0)


def _size(arguments: Arguments) -> tuple[int, str]:
    text = show(list(arguments.values()))
    return len(text), text


def _distinct(values: list[T]) -> list[T]:
    return list({repr(value): value for value in values}.values())


def _spread(items: list[T], most: int) -> list[T]:
    """At most this many, from the whole length of the list."""
    count = min(most, len(items))
    return [items[index * len(items) // count] for index in range(count)]
