"""Small calls for one student. Each is a call that a public test makes, with a few changes."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from autograder.staff.grading.calls import alone
from autograder.trusted.results.observations import Experiment
from autograder.trusted.results.scripts import Made, Script, Step, Stream

LONGEST_CALL = 110  # characters, in all of its lines
_LONGEST_SAMPLE = 260  # characters of a public test's call from which new calls are made
_MOST_CALLS = 60
_FEWEST_OF_ONE_FUNCTION = 3
_MOST_OF_ONE_FUNCTION = 12
_TRIES = 10  # for each call that is wanted
_MOST_ITEMS = 5  # in a list, a dictionary or a text of several words
_MARKER = re.compile(r"(<[^<>\s]*>)")  # such as <unk>, which must keep its letters
# On paper nobody can count spaces that follow each other, and characters outside ASCII can look alike.
_UNREADABLE = re.compile(r"  |\\[^nt]|\d{5}")
_LETTERS = "abcdeghkmnprstuwxyz"
_FEW_LETTERS = 5


class CallMaker:
    """Makes the calls for each student of a class, from the calls that the public tests make."""

    def __init__(self, scripts: Iterable[Script]) -> None:
        self._public: dict[Experiment, Script] = {}
        for script in scripts:
            for number in range(len(script)):
                call = alone(script, number)
                written = _written(call, readable=False)
                if written and _length(written) <= _LONGEST_SAMPLE:
                    self._public.setdefault(written, call)
        self._by_function: dict[tuple[str, ...], list[Script]] = {}
        for _, call in sorted(self._public.items(), key=lambda pair: pair[0].lines):
            self._by_function.setdefault(tuple(step.name for step in call), []).append(call)

    def __bool__(self) -> bool:
        return bool(self._public)

    def calls(self, random: Random) -> list[Experiment]:
        """None of them is exactly a public test's call, whose answer a student could have learnt."""
        chosen: list[Experiment] = []
        count = min(
            _MOST_OF_ONE_FUNCTION, max(_FEWEST_OF_ONE_FUNCTION, _MOST_CALLS // len(self._by_function))
        )
        for samples in self._by_function.values():
            new_calls: dict[Experiment, None] = {}
            for _ in range(_TRIES * count):
                written = _written(_varied(random.choice(samples), random.choice(samples), random))
                if written and written not in self._public and _length(written) <= LONGEST_CALL:
                    new_calls[written] = None
                if len(new_calls) == 2 * count:
                    break
            # Most short calls are edge cases, in which little happens.
            longer = sorted(new_calls, key=_length, reverse=True)[: count + count // 2]
            chosen += random.sample(longer, min(count, len(longer)))
        return chosen


def _length(experiment: Experiment) -> int:
    return sum(map(len, experiment.lines))


def _written(call: Script, *, readable: bool = True) -> Experiment | None:
    """The call as Python. None if an argument is no literal, or must be `readable` on paper and is not."""
    lines = []
    names = []
    made: dict[Made, str] = {}  # what the result of each step is called
    for number, step in enumerate(call):
        if not step.name.isidentifier() or step.name.startswith("__"):
            return None
        if isinstance(step.target, Made):
            text = f"{made[step.target]}.{step.name}"
        else:
            text = step.name
            names.append((step.target, step.name))
        if step.args is not None:
            try:
                arguments = [_literal(value, made) for value in step.args]
                arguments += [f"{name}={_literal(value, made)}" for name, value in step.kwargs.items()]
            except (ValueError, SyntaxError):
                return None
            text += f"({', '.join(arguments)})"
        if number == len(call) - 1:
            lines.append(text)
        elif step.args is None:
            made[Made(number)] = text
        else:
            made[Made(number)] = f"obj{len(lines) + 1}" if lines else "obj"
            lines.append(f"{made[Made(number)]} = {text}")
    if readable and any(not line.isascii() or _UNREADABLE.search(line) for line in lines):
        return None
    return Experiment(tuple(lines), tuple(names))


def _literal(value: Any, made: dict[Made, str]) -> str:
    if isinstance(value, Made):
        return made[value]
    if isinstance(value, Stream):
        return f"iter({_literal(list(value.items), made)})"
    if type(value) in (set, frozenset) and value:
        return "{" + ", ".join(sorted(_literal(item, made) for item in value)) + "}"
    text = repr(value)
    ast.literal_eval(text)
    return text


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Stream):
        yield from _texts(value.items)
    elif isinstance(value, dict):
        yield from _texts(list(value.items()))
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _texts(item)


def _takes_one_text(call: Script) -> bool:
    return len(call) == 1 and [type(argument) for argument in call[0].args or ()] == [str]


def _new_letters(call: Script, random: Random) -> dict[int, int]:
    """A table for `str.translate`. It is empty unless the call's texts use only a few letters.

    All the arguments get the same new letters, so that they still fit together.
    """
    texts = _texts([(step.args, list(step.kwargs.values())) for step in call])
    letters = sorted(set(re.findall("[a-z]", _MARKER.sub("", " ".join(texts)).lower())))
    if len(letters) > _FEW_LETTERS:
        return {}
    old = "".join(letters)
    new = "".join(sorted(random.sample(_LETTERS, len(letters))))
    return str.maketrans(old + old.upper(), new + new.upper())


def _varied(call: Script, other: Script, random: Random) -> Script:
    """The call with other arguments. One text alone is often too simple, so it gets the words of `other` too."""
    if _takes_one_text(call) and _takes_one_text(other):
        words = " ".join(_texts([call[0].args, other[0].args])).split(" ")
        call = (replace(call[0], args=(" ".join(filter(None, words)),)),)
    table = _new_letters(call, random)

    def vary(value: Any) -> Any:
        if type(value) is str:
            if " " in value:
                value = " ".join(_edited(value.split(" "), random))
            parts = _MARKER.split(value)
            return "".join(part if _MARKER.fullmatch(part) else part.translate(table) for part in parts)
        if type(value) is list:
            return _edited([vary(item) for item in value], random)
        if type(value) is tuple:
            return tuple(map(vary, value))
        if type(value) in (set, frozenset):
            return {vary(item) for item in sorted(value, key=repr)}
        if type(value) is dict:
            return dict(_edited([(vary(key), recount(item)) for key, item in value.items()], random))
        return Stream(vary(value.items)) if isinstance(value, Stream) else value

    def recount(value: Any) -> Any:
        return value + random.randrange(3) if type(value) is int and value > 0 else vary(value)

    steps = []
    for step in call:
        args = vary(step.args)
        kwargs = {name: vary(value) for name, value in step.kwargs.items()}
        steps.append(Step(step.target, step.name, args, kwargs))
    return tuple(steps)


def _edited(items: list[Any], random: Random) -> list[Any]:
    """A few of the items, perhaps with one left out, repeated or moved."""
    start = random.randrange(max(1, len(items) - _MOST_ITEMS + 1))
    items = items[start : start + _MOST_ITEMS]
    if len(items) < 2:
        return items
    place, other = random.sample(range(len(items)), 2)
    action = random.choice(("keep", "keep", "drop", "repeat", "move"))
    if action == "drop" and len(items) > 2:
        del items[place]
    elif action == "repeat" and len(items) < _MOST_ITEMS:
        items.insert(other, items[place])
    elif action == "move":
        items.insert(other, items.pop(place))
    return items
