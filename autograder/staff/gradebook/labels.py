"""Read the names of sections and groups in a roster's cells, and refuse those that look like a typing mistake."""

import re
from collections import defaultdict
from itertools import combinations

from autograder.staff.formats.tables import TableLine, folded
from autograder.staff.formats.typos import is_mistyped, is_respelt, label_words, numbers_in, words_of
from autograder.staff.lms.models import Person

from .identity import Directory
from .policy import Terms

# Moodle writes "A, B", and Canvas "A and B" or "A, B, and C".
_BETWEEN = r"\s*[,;]\s*(?:and )?| and "


def names_in(cell: str) -> list[str]:
    return [name.strip() for name in re.split("[,;]", cell) if name.strip()]


def policy_sections(terms: Terms) -> set[str]:
    return {folded(name) for week in terms.policy.weeks.values() for name in week.sections}


def sections_in(line: TableLine, cell: str, terms: Terms) -> list[str]:
    """The sections in the cell that have their own due time this week."""
    known = policy_sections(terms)
    if folded(cell) in known:
        return [cell]
    named = [
        name
        for name in terms.sections
        if re.search(rf"(?:^|{_BETWEEN}){re.escape(folded(name))}(?:$|{_BETWEEN})", folded(cell))
    ]
    parts = re.split(_BETWEEN, cell)
    for part in filter(None, [cell, *parts]):
        for name in terms.sections:
            if name in named or folded(part) in known:
                continue
            is_longer = part in parts and _has_words(part, name)
            is_shorter = part == cell and _has_words(name, part)
            if is_longer or is_shorter or _resembles(part, name):
                raise line.error(
                    f"the section {part!r} is nearly {name!r}, which has its own due time. Correct it. "
                    "If it is another section, give it a due time too, under `sections` in policy.yaml."
                )
    return named


def _has_words(text: str, name: str) -> bool:
    """Whether the text has the whole name in it, as `Evening-1` has `Evening`. `Lab 1b` has a label of its own."""
    words = " ".join(words_of(text))
    wanted = " ".join(words_of(name))
    return bool(wanted and re.search(rf"(?<!\S){re.escape(wanted)}(?!\S|(?<=\d) [a-z]\b)", words))


def _resembles(text: str, name: str) -> bool:
    one, other = label_words(text), label_words(name)
    is_shortened = len(one) == len(other) and all(map(_is_same_or_shortened, one, other))
    return is_shortened or is_respelt(one, other) or is_mistyped(one, other)


def _is_same_or_shortened(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) > 2 and short.isalpha() and long.startswith(short))


def check_groups(people: list[Person]) -> None:
    """Refuse two groups whose names are nearly the same.

    Two names that differ by one changed letter, as Bats and Cats do, are accepted if each group has several members.
    """
    alike: dict[tuple[str, ...], list[tuple[list[str], list[Person]]]] = defaultdict(list)
    for members in sorted(Directory(people).groups.values(), key=len, reverse=True):
        words = label_words(members[0].group)
        alike[numbers_in(words)].append((words, members))
    for groups in alike.values():
        for (one, larger), (other, smaller) in combinations(groups, 2):
            letters, other_letters = sorted("".join(one)), sorted("".join(other))
            is_accepted = len(smaller) > 1 and len(letters) == len(other_letters) and letters != other_letters
            if is_respelt(one, other) or (not is_accepted and is_mistyped(one, other)):
                right, doubted = larger[0], smaller[0]
                assert right.line and doubted.line
                raise doubted.line.error(
                    f"the group {doubted.group!r} is nearly {right.group!r} on line {right.line.number}. "
                    "Spell them the same if they are one group. If they are two, add a number to one name."
                )
