"""The one place that says who a student is. It never chooses between two people."""

import re
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from autograder.errors import InputError
from autograder.staff.formats.tables import folded
from autograder.staff.lms.models import Id, IdKind, Person
from autograder.staff.lms.people import as_id

_GENERAL: tuple[IdKind, ...] = ("own", "sis", "login", "github", "email")
_OF_AN_LMS: tuple[IdKind, ...] = ("canvas", "moodle", "brightspace")
# These are small numbers that mean nothing outside one assignment, so they can equal another id by chance.
_BY_CHANCE = ("moodle", "brightspace")
_NO_GROUP = re.compile(
    r"[\W0_]*|#[a-z/0]+[!?]?|n\.?/?a\.?|none|no|nil|null|nan|false|tb[acd]|unassigned"
    r"|(no|not in a|without) (group|team)|solo|alone|single|individual(ly)?|self|keine?|allein|aucun|ningun[oa]|なし"
)


class PersonMatch(NamedTuple):
    people: list[Person]  # one person, or the members of a group
    candidates: list[Person]  # when there is no match: those who could be meant


def group_key(name: str) -> str:
    """Empty for the words that people write when someone has no group."""
    return "" if _NO_GROUP.fullmatch(folded(name)) else folded(name)


def lasting_ids(person: Person) -> tuple[Id, ...]:
    """The ids that stay the same from one week to the next."""
    return tuple(id_ for id_ in person.ids if id_.kind not in ("moodle", "name", "group"))


def _name_key(name: str) -> str:
    """ "Li, Wei" is "Wei Li". "Li Wei" is someone else."""
    last, comma, first = name.partition(",")
    return folded(f"{first} {last}" if comma else name)


def _loosely(value: str) -> str:
    """What is left of an id after a spreadsheet has dropped its zeros, or someone has changed its letter case."""
    if value.isdecimal():
        return value.lstrip("0") or "0"
    return value.casefold()


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", folded(name)))


def _may_be_chance(id_: Id, name: str, person: Person) -> bool:
    """Whether the id is an LMS's small number, which can match by chance, and the two names share no word."""
    is_small_number = id_.kind in _BY_CHANCE or any(
        kind in _BY_CHANCE and value == id_.value for kind, value in person.ids
    )
    return bool(is_small_number and name and person.name and _words(name).isdisjoint(_words(person.name)))


class Directory:
    """A list of people, in which they can be looked up by any id, by name or by group."""

    def __init__(self, people: Iterable[Person]) -> None:
        self.people = list(people)
        self.groups: dict[str, list[Person]] = defaultdict(list)
        self._exact: dict[Id, list[Person]] = defaultdict(list)
        self._loose: dict[Id, list[Person]] = defaultdict(list)
        self._names: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            for kind, value in person.ids:
                self._exact[Id(kind, value)].append(person)
                self._loose[Id(kind, _loosely(value))].append(person)
            if person.name:
                self._names[_name_key(person.name)].append(person)
            if key := group_key(person.group):
                self.groups[key].append(person)
        self._group_of = {person: members for members in self.groups.values() for person in members}
        self._kinds = {kind for kind, _ in self._exact}

    def members(self, person: Person) -> list[Person]:
        """The person's whole group, or the person alone."""
        return self.groups.get(group_key(person.group)) or self._group_of.get(person) or [person]

    def with_teams(self, names: Iterable[str]) -> "Directory":
        """A copy in which those Moodle groups that have one of these names share a grade.

        A group in Moodle may be a whole class, so it counts as a team only if work came in its name.
        """
        listed: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            for key in {group_key(name) for name in person.memberships} - {""}:
                listed[key].append(person)
        new = copy(self)
        new.groups = copy(self.groups)
        new._group_of = copy(self._group_of)
        for key in map(group_key, names):
            members = listed.get(key)
            if members and key not in new.groups and not any(member in new._group_of for member in members):
                new.groups[key] = members
                new._group_of |= dict.fromkeys(members, members)
        return new

    def find(self, ids: Iterable[Id], name: str = "") -> PersonMatch:
        """The person whom all the ids that are known here agree on, or else the group that one of them names."""
        ids = list(ids)
        members = next((self.groups.get(group_key(value), []) for kind, value in ids if kind == "group"), [])
        if members and any(kind in _OF_AN_LMS for kind, _ in ids):  # the number is the group's
            return PersonMatch(members, [])
        # In an LMS's own list only its own id counts, since another column may hold the same number.
        decisive = [id_ for id_ in ids if id_.kind in _OF_AN_LMS and id_.kind in self._kinds]
        holders = []  # for each id that is known here, those who have it
        doubtful = []
        for id_ in decisive or ids:
            if people := self._having(id_):
                holders.append(people)
                doubtful += [person for person in people if _may_be_chance(id_, name, person)]
        if not holders:
            return PersonMatch(members, [])
        agreed = [person for person in holders[0] if all(person in people for people in holders)]
        if len(agreed) == 1 and agreed[0] not in doubtful:
            return PersonMatch(agreed, [])
        return PersonMatch([], list(dict.fromkeys(person for people in holders for person in people)))

    def called(self, text: str) -> Person:
        """The person whom a command names, by any id or by their full name."""
        people, candidates = self.find([Id("own", text)])
        if not people and not candidates:
            people, candidates = self.find([Id("name", text)])
        if not people:
            near = " or ".join(person.id for person in candidates or self.resembling(text, text))
            raise InputError(f"{text!r} could be {near}." if near else f"There is no student {text!r}.")
        return people[0]

    def _having(self, id_: Id) -> list[Person]:
        """Those who have this id. An exact match is preferred to a loose one, and the same kind of id to another."""
        if id_.kind == "group":
            return []
        if id_.kind == "name":
            return self._names.get(_name_key(id_.value), [])
        other_kinds: tuple[IdKind, ...]
        if id_.kind in _OF_AN_LMS:
            other_kinds = () if id_.kind in self._kinds else ("own",)
        elif id_.kind == "own":
            other_kinds = (*_GENERAL, "canvas", "moodle")
        else:
            other_kinds = _GENERAL
        value = as_id(id_.value)
        for index, key in ((self._exact, value), (self._loose, _loosely(value))):
            for kinds in ((id_.kind,), other_kinds):
                if people := [person for kind in kinds for person in index.get(Id(kind, key), ())]:
                    return list(dict.fromkeys(people))
        return []

    def resembling(self, student: str, name: str) -> list[Person]:
        """Those who may be meant when nobody matches. They are only suggested in a message, and never get the work."""
        parts = re.split(r"[-_ .]", student)
        pieces = {"-".join(parts[i:]) for i in range(1, len(parts))} | set(parts)
        people = [person for piece in sorted(pieces) for person in self._having(Id("own", piece))]
        reversed_name = " ".join(reversed(_name_key(name).split()))
        people += self._names.get(reversed_name, ())
        return list(dict.fromkeys(people))
