"""Who may sign in to the course server. The roster and `staff.csv` name the people, and the record has their links."""

import hashlib
import secrets
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypeVar

from autograder.errors import InputError
from autograder.staff.gradebook.policy import Weeks, read_terms
from autograder.staff.gradebook.roster import read_roster
from autograder.staff.gradebook.sources import Sources
from autograder.staff.gradebook.staff import read_staff, staff_file
from autograder.staff.lms.models import Person
from autograder.staff.record.messages import Link, ServerAddress

from .arguments import user
from .file_errors import reports_file_errors
from .term import Term

T = TypeVar("T")
Role = Literal["student", "assistant", "lecturer"]


def email_of(person: Person) -> str:
    """Only the email column is used, because an id with an @ in another column may be a login that takes no mail."""
    addresses = [identifier.value for identifier in person.ids if identifier.kind == "email"]
    return addresses[0] if addresses else ""


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    email: str
    role: Role

    @property
    def is_staff(self) -> bool:
        return self.role != "student"

    @property
    def label(self) -> str:
        """The name under which changes are recorded. The id is first, so that shortening it loses nothing needed."""
        return f"{self.id} ({self.name})" if self.name else self.id


class _Cached(Generic[T]):
    """A value that is read again only when its stamp has changed."""

    def __init__(self, stamp: Callable[[], object], read: Callable[[], T]) -> None:
        self._stamp = stamp
        self._read = read
        self._lock = threading.Lock()
        self._last: tuple[object, T] | None = None

    def get(self) -> T:
        stamp = self._stamp()
        with self._lock:
            if not self._last or self._last[0] != stamp:
                self._last = stamp, self._read()
            return self._last[1]

    def last_readable(self) -> T:
        """The last good value, so that a mistake in a file does not lock the class out before a deadline."""
        try:
            return self.get()
        except (InputError, FileNotFoundError):
            if not self._last:
                raise
            return self._last[1]


def _stamp_of(paths: Iterable[Path | None]) -> object:
    statuses = [(path, path.stat()) for path in paths if path]
    return [(path, status.st_ino, status.st_ctime_ns, status.st_size) for path, status in statuses]


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def new_secret() -> str:
    """It has only letters and digits, so that no mail program cuts off its end."""
    return secrets.token_hex(32)


class Accounts:
    """The term's people and their sign-in links. Several threads may use it at once."""

    def __init__(self, term: Term) -> None:
        self._term = term
        self._record = term.record
        sources = Sources(folder=term.record.home)
        self._sources = sources
        self._students = _Cached(
            lambda: _stamp_of([sources.policy_path(), *(file.path for file in sources.files("roster"))]),
            self._read_students,
        )
        self._staff = _Cached(lambda: _stamp_of([staff_file(term.record.home)]), self._read_staff)
        self._links = _Cached(lambda: self._record.last_of(Link), self._read_links)

    def follow(self, term: Term) -> None:
        """Take the same term with the weeks that the course has now."""
        self._term = term

    def _read_students(self) -> dict[str, Account]:
        name = next(iter(self._term.packages), "")
        weeks = Weeks(self._term.packages, name)
        terms = read_terms(self._sources.policy_path(), weeks, {}, {})
        people = read_roster(self._sources, weeks, terms, (name,)).directory.people
        return {
            person.id: Account(person.id, person.name, email_of(person), "student")
            for person in people
            if not person.dropped
        }

    def _read_staff(self) -> dict[str, Account]:
        return {
            person.id: Account(person.id, person.name, email_of(person), role)
            for person, role in read_staff(self._record.home)
        }

    def _read_links(self) -> dict[str, Link]:
        by_person: dict[tuple[str, bool], list[Link]] = {}
        for link in self._record.facts(Link):
            earlier = by_person.setdefault((link.person, link.is_staff), [])
            if link.withdraws:
                earlier.clear()
            earlier.append(link)
        return {link.digest: link for links in by_person.values() for link in links if link.digest}

    def _is_enrolled(self, member: Account) -> bool:
        return member.id.casefold() in map(str.casefold, self._students.last_readable())

    @reports_file_errors
    def signed_in(self, secret: str) -> Account | None:
        """Whose link this is, if it still works. Nobody is staff while they are also a student."""
        if not (link := self._links.get().get(_digest(secret))):
            return None
        if not link.is_staff:
            return self._students.last_readable().get(link.person)
        member = self._staff.get().get(link.person)
        return member if member and not self._is_enrolled(member) else None

    def everyone(self) -> list[Account]:
        """The staff, and then the students who have not dropped the course."""
        staff = list(self._staff.get().values())
        if both := [member.id for member in staff if self._is_enrolled(member)]:
            raise InputError(
                f"The roster and {staff_file(self._record.home)} both have {', '.join(both)}. Staff see the hidden "
                "tests and change grades, so nobody can be both. Remove one row, or give it another id."
            )
        return [*staff, *self._students.get().values()]

    def working_links(self) -> list[Link]:
        return list(self._links.get().values())

    def address(self) -> str:
        """The one that `serve` was last given, or nothing."""
        known = self._record.facts(ServerAddress)
        return known[-1].url if known else ""

    def remember_address(self, url: str) -> None:
        if (url := url.rstrip("/")) != self.address():
            self._record.add(ServerAddress(url=url))

    def link_to(self, secret: str) -> str:
        if not (address := self.address()):
            raise InputError(
                "A link needs the server's address. Run `autograder serve --address URL` once, and then invite."
            )
        return f"{address}/signin/{secret}"

    def admit(self, account: Account, secret: str, *, withdraws: bool = False, mailed_to: str = "") -> None:
        """Make the link with this secret work."""
        self._record.add(
            Link(
                person=account.id,
                is_staff=account.is_staff,
                digest=_digest(secret),
                withdraws=withdraws,
                mailed_to=mailed_to,
                who=user(),
            )
        )

    def new_link(self, person: str) -> str:
        """Make a link for the person with exactly this id. Their earlier links stop working."""
        account = next((account for account in self.everyone() if account.id == person), None)
        if not account:
            raise InputError(f"Neither the roster nor staff.csv has {person!r}.")
        secret = new_secret()
        link = self.link_to(secret)
        self.admit(account, secret, withdraws=True)
        return link

    def withdraw(self, person: str, *, is_staff: bool) -> None:
        self._record.add(Link(person=person, is_staff=is_staff, withdraws=True, who=user()))
