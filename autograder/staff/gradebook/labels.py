"""Read the names of sections and groups in a roster's cells, and refuse those that look like a slip."""

import re
from collections import defaultdict
from itertools import combinations

from autograder.staff.formats.slips import is_mistyped, is_respelt, label_words, numbers_in, words_of
from autograder.staff.formats.tables import Line, folded
from autograder.staff.lms.models import Person

from .identity import Directory
from .policy import Terms

# Moodle writes "A, B", and Canvas "A and B" or "A, B, and C".
_BETWEEN = r"\s*[,;]\s*(?:and )?| and "


def names_in(cell: str) -> list[str]:
    return [name.strip() for name in re.split("[,;]", cell) if name.strip()]


def policy_sections(terms: Terms) -> set[str]:
    return {folded(name) for week in terms.policy.weeks.values() for name in week.sections}


def sections_in(line: Line, cell: str, terms: Terms) -> list[str]:
    """The sections in the cell that have their own due time this week."""
    known = policy_sections(terms)
    if folded(cell) in known:
        return [cell]
    found = [
        name
        for name in terms.sections
        if re.search(rf"(?:^|{_BETWEEN}){re.escape(folded(name))}(?:$|{_BETWEEN})", folded(cell))
    ]
    parts = re.split(_BETWEEN, cell)
    for part in filter(None, [cell, *parts]):
        for name in terms.sections:
            if name in found or folded(part) in known:
                continue
            is_longer = part in parts and _has_words(part, name)
            is_shorter = part == cell and _has_words(name, part)
            if is_longer or is_shorter or _resembles(part, name):
                raise line.error(
                    f"the section {part!r} is nearly {name!r}, which has its own due time. Correct it. "
                    "If it is another section, give it a due time too, under `sections` in policy.yaml."
                )
    return found


def _has_words(text: str, name: str) -> bool:
    """Whether the text has the whole name in it, as `Evening-1` has `Evening`. `Lab 1b` has a label of its own."""
    words, wanted = (" ".join(words_of(each)) for each in (text, name))
    return bool(wanted and re.search(rf"(?<!\S){re.escape(wanted)}(?!\S|(?<=\d) [a-z]\b)", words))


def _resembles(text: str, name: str) -> bool:
    one, other = label_words(text), label_words(name)
    is_shortened = len(one) == len(other) and all(
        a == b or (len(a) > 2 and a.isalpha() and b.startswith(a))
        for a, b in (sorted(pair, key=len) for pair in zip(one, other, strict=True))
    )
    return is_shortened or is_respelt(one, other) or is_mistyped(one, other)


def check_groups(people: list[Person]) -> None:
    """Two names that differ by one changed letter, as Bats and Cats do, are believed if each has several members."""
    alike: dict[tuple[str, ...], list[tuple[list[str], list[Person]]]] = defaultdict(list)
    for members in sorted(Directory(people).groups.values(), key=len, reverse=True):
        words = label_words(members[0].group)
        alike[numbers_in(words)].append((words, members))
    for groups in alike.values():
        for (one, larger), (other, smaller) in combinations(groups, 2):
            letters, others = sorted("".join(one)), sorted("".join(other))
            is_believed = len(smaller) > 1 and len(letters) == len(others) and letters != others
            if is_respelt(one, other) or (not is_believed and is_mistyped(one, other)):
                usual, odd = larger[0], smaller[0]
                assert usual.line and odd.line
                raise odd.line.error(
                    f"the group {odd.group!r} is nearly {usual.group!r} on line {usual.line.number}. "
                    "Spell them the same if they are one group. If they are two, add a number to one name."
                )
