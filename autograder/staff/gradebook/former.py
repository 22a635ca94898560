"""Those who were on the roster earlier. They have left the class, or they are here under another id."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from autograder.staff.lms.models import Id, Person
from autograder.staff.record.facts import Member, RosterSeen

from .identity import Directory, lasting_ids


def repository_key(address: str) -> str:
    """The address without a password, and without what people may add or leave out at its end."""
    scheme, separator, rest = address.partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}{separator}{host.rpartition('@')[2]}{slash}{path}".rstrip("/").removesuffix(".git")


def members_of(people: Iterable[Person]) -> tuple[Member, ...]:
    return tuple(
        Member(ids=ids, repository=repository_key(person.repo))
        for person in people
        if (ids := lasting_ids(person))
    )


def _folded_ids(people: Iterable[Person | Member]) -> set[str]:
    return {id_.value.casefold() for person in people for id_ in person.ids}


class Former:
    """Compares today's roster with its earlier states, `rosters`, and with those of the term's `others`.

    In `people`, a student whose id has changed also has their old ids. `directory` has those who left.
    """

    def __init__(
        self, people: list[Person], rosters: Sequence[RosterSeen] = (), others: Sequence[RosterSeen] = ()
    ) -> None:
        self._in_use = _folded_ids(people)
        # For each former member, the ids on each roster that had them.
        self._classmates: dict[str, list[set[str]]] = {}
        gone: dict[str, Member] = {}
        for roster in rosters:
            listed = _folded_ids(roster.members)
            for member in roster.members:
                if self._is_gone(member):
                    gone[member.ids[0].value] = member
                    self._classmates.setdefault(member.ids[0].value, []).append(listed)
        old_ids = self._old_ids(people, list(gone.values()))
        self.people = [replace(person, ids=(*person.ids, *old_ids.get(person, ()))) for person in people]
        self._in_use = _folded_ids(self.people)
        members = [*gone.values(), *(member for roster in others for member in roster.members)]
        left = {member.ids[0].value: member for member in members if self._is_gone(member)}
        self.directory = Directory(Person(member.ids) for member in left.values())

    def _is_gone(self, member: Member) -> bool:
        return member.ids[0].value.casefold() not in self._in_use

    def _is_new_to(self, person: Person, former: str) -> bool:
        """Whether the person was never on a roster together with the former member."""
        return not any(person.id.casefold() in listed for listed in self._classmates[former])

    def _old_ids(self, people: list[Person], gone: list[Member]) -> dict[Person, list[Id]]:
        """The old ids of each newcomer who has another of a former member's ids, or that member's repository."""
        renamed: dict[Person, list[Id]] = {}
        if not gone:
            return renamed
        directory = Directory(people)
        owners = {repository_key(person.repo): person for person in people if person.repo}
        owners_now = Counter(repository_key(person.repo) for person in people)
        owners_before = Counter(member.repository for member in gone)
        for member in gone:
            same = directory.find(member.ids[1:]).people
            has_one_owner = owners_now[member.repository] == owners_before[member.repository] == 1
            if not same and member.repository and has_one_owner:
                same = [owners[member.repository]]
            if same and self._is_new_to(same[0], member.ids[0].value):
                free = [id_ for id_ in member.ids if id_.value.casefold() not in self._in_use]
                renamed.setdefault(same[0], []).extend(free)
        return renamed

    def called(self, name: str) -> str | None:
        people = self.directory.find([Id("own", name)]).people
        return people[0].id if people else None

    def successors(self, former: str) -> list[Person]:
        """Those who joined as the former member left or later, so that one of them may be the same person."""
        if former not in self._classmates:
            return []
        classmates = set().union(*self._classmates[former])
        return [person for person in self.people if classmates.isdisjoint(_folded_ids([person]))]
