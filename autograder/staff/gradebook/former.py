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


class Former:
    """`rosters` are the earlier states of this roster, and `others` those of the term's other rosters."""

    def __init__(
        self, people: list[Person], rosters: Sequence[RosterSeen] = (), others: Sequence[RosterSeen] = ()
    ) -> None:
        self._in_use = {each.value.casefold() for person in people for each in person.ids}
        self._classmates: dict[str, list[set[str]]] = {}
        gone: dict[str, Member] = {}
        for roster in rosters:
            listed = {each.value.casefold() for member in roster.members for each in member.ids}
            for member in roster.members:
                if self._is_gone(member):
                    gone[member.ids[0].value] = member
                    self._classmates.setdefault(member.ids[0].value, []).append(listed)
        renamed = self._renamed(people, gone.values())
        self.people = [replace(person, ids=(*person.ids, *renamed.get(person, ()))) for person in people]
        self._in_use |= {each.value.casefold() for ids in renamed.values() for each in ids}
        members = [*gone.values(), *(member for roster in others for member in roster.members)]
        left = {member.ids[0].value: member for member in members if self._is_gone(member)}
        self.directory = Directory(Person(member.ids) for member in left.values())

    def _is_gone(self, member: Member) -> bool:
        return member.ids[0].value.casefold() not in self._in_use

    def _is_new_to(self, person: Person, former: str) -> bool:
        own = {each.value.casefold() for each in person.ids[:1]}
        return not any(own & listed for listed in self._classmates[former])

    def _renamed(self, people: list[Person], gone: Iterable[Member]) -> dict[Person, list[Id]]:
        """The old ids of each newcomer who has another of a former member's ids, or their own repository."""
        renamed: dict[Person, list[Id]] = {}
        if not (gone := list(gone)):
            return renamed
        directory = Directory(people)
        owners = {repository_key(person.repo): person for person in people if person.repo}
        shared = Counter(repository_key(person.repo) for person in people)
        shared_before = Counter(member.repository for member in gone)
        for member in gone:
            same = directory.find(member.ids[1:]).people
            if (
                not same
                and member.repository
                and shared[member.repository] == shared_before[member.repository] == 1
            ):
                same = [owners[member.repository]]
            if same and self._is_new_to(same[0], member.ids[0].value):
                free = [each for each in member.ids if each.value.casefold() not in self._in_use]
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
        return [p for p in self.people if not any(each.value.casefold() in classmates for each in p.ids)]
