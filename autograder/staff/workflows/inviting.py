"""Give people their sign-in links, in a file or by mail, and withdraw them."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import InputError
from autograder.ignoring import keep_out_of_git
from autograder.staff.formats.tables import to_csv
from autograder.staff.gradebook.identity import Directory
from autograder.staff.lms.models import Id, Person
from autograder.staff.record.messages import Link
from autograder.writing import require_unpublished

from .accounts import Account, Accounts, new_secret
from .arguments import PathLike, name_list, open_course
from .file_errors import reports_file_errors
from .mail import Delivery, Letter, MailConnection, MailServer, deliver, sort_addresses
from .opening import open_term
from .term import Term

_TEXT = """\
This is your personal link to the course "{title}":

{link}

Open it to sign in. It works again and again, on any device, so keep this message.
Anyone who has the link can act in your name. Do not pass it on. If someone
else has seen it, ask the course's staff for a new one.
"""


@dataclass
class Invited:
    links: dict[str, str] = field(default_factory=dict, repr=False)  # those that are in the file
    kept: list[str] = field(default_factory=list)  # they have a link already, and got nothing
    withdrawn: list[str] = field(default_factory=list)
    to_mail: dict[str, str] = field(default_factory=dict)  # each person's address
    not_mailed: dict[str, str] = field(default_factory=dict)  # each person's reason
    delivery: Delivery = field(default_factory=Delivery)


def _named(everyone: list[Account], names: list[str]) -> list[Account]:
    people = {
        Person((Id("own", account.id), Id("email", account.email)), account.name): account
        for account in everyone
    }
    directory = Directory(people)
    try:
        return list(dict.fromkeys(people[directory.called(name)] for name in names))
    except InputError as error:
        raise InputError(f"{error} Name someone in staff.csv, or on the roster and not dropped.") from None


def _write_links(
    term: Term, accounts: Accounts, path: Path, secrets: dict[Account, str], replaces: bool
) -> None:
    """The links begin to work only once the file is on disk."""
    rows = [(account.id, account.email, accounts.link_to(secret)) for account, secret in secrets.items()]
    keep_out_of_git(path.parent, path.name)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
        try:
            stream.write(to_csv([("id", "email", "link"), *rows]).encode())
            stream.flush()
            os.fsync(stream.fileno())
            with term.record.writing():
                for account, secret in secrets.items():
                    accounts.admit(account, secret, withdraws=replaces)
        except (OSError, InputError):
            path.unlink()
            raise


@reports_file_errors
def invite(
    people: str | Iterable[str] = (),
    *,
    out: PathLike | None = None,
    mail: bool = False,
    withdraw: bool = False,
    again: bool = False,
    confirm: Callable[[Invited], bool] = lambda plan: True,
    course: PathLike | None = None,
) -> Invited:
    """Make links for those who lack one, as `autograder invite` does. It never ends a link unasked.

    People who are named, or with `again` everyone, get a new link in place of the old one.
    """
    names = name_list(people)
    if withdraw and (not names or out or mail or again):
        raise InputError(
            "With --withdraw, name the people whose links should stop working, and nothing else."
        )
    if not (withdraw or out or mail):
        raise InputError("Say where the links go: --out FILE, or --mail. They cannot be shown again later.")
    if out:
        require_unpublished(Path(out).parent)
    term = open_term(open_course(course))
    accounts = Accounts(term)
    if not (everyone := accounts.everyone()):
        raise InputError(
            "There is nobody to invite. Add your class to roster.csv, and yourself to staff.csv."
        )
    if withdraw:
        return _withdraw(term, accounts, _named(everyone, names))
    accounts.link_to("")  # it fails if the server has no address
    done = Invited()
    if names:
        chosen = _named(everyone, names)
    else:
        done.withdrawn = _withdrawn(term, everyone)
        chosen = [account for account in everyone if account.id not in done.withdrawn]
    replaces = bool(names) or again
    links_that_stay = [] if replaces else accounts.working_links()
    for_file = _without_link(chosen, links_that_stay) if out else []
    for_mail = _without_link(chosen, [link for link in links_that_stay if link.mailed_to]) if mail else []
    done.kept = [account.id for account in chosen if account not in for_file and account not in for_mail]
    if out and for_file and os.path.lexists(out):
        raise InputError(f"{out} exists, and its links could not be shown again. Name a new file.")
    usable, problems = sort_addresses({account.id: account.email for account in everyone})
    done.to_mail = {account.id: usable[account.id] for account in for_mail if account.id in usable}
    done.not_mailed = {account.id: problems[account.id] for account in for_mail if account.id in problems}
    server = MailServer.from_environment() if mail else None
    if server and not confirm(done):
        return done
    secrets = {account: new_secret() for account in chosen}
    if out and for_file:
        _write_links(term, accounts, Path(out), {account: secrets[account] for account in for_file}, replaces)
        done.links = {account.id: accounts.link_to(secrets[account]) for account in for_file}
    if server:
        to_send = {account: secrets[account] for account in for_mail if account.id in usable}
        done.delivery = _mail_links(term, accounts, server, to_send, usable, replaces)
    return done


def _withdraw(term: Term, accounts: Accounts, chosen: list[Account]) -> Invited:
    with term.record.writing():
        for account in chosen:
            accounts.withdraw(account.id, is_staff=account.is_staff)
    return Invited(withdrawn=[account.id for account in chosen])


def _withdrawn(term: Term, everyone: list[Account]) -> list[str]:
    """The ids of those whose links were withdrawn, and who have not been invited since."""
    latest = {(link.person, link.is_staff): link for link in term.record.facts(Link)}
    withdrawn = {key for key, link in latest.items() if not link.digest}
    return [account.id for account in everyone if (account.id, account.is_staff) in withdrawn]


def _without_link(chosen: list[Account], links: list[Link]) -> list[Account]:
    owners = {(link.person, link.is_staff) for link in links}
    return [account for account in chosen if (account.id, account.is_staff) not in owners]


def _mail_links(
    term: Term,
    accounts: Accounts,
    server: MailServer,
    secrets: dict[Account, str],
    addresses: dict[str, str],
    replaces: bool,
) -> Delivery:
    """A link is recorded after its message has gone, so a failure leaves the old one working."""
    title = term.course.manifest.title
    by_id = {account.id: account for account in secrets}

    def send(connection: MailConnection, letter: Letter) -> bool:
        connection.send(letter)
        account = by_id[letter.person]
        accounts.admit(account, secrets[account], withdraws=replaces, mailed_to=letter.address)
        return True

    letters = [
        Letter(
            account.id,
            addresses[account.id],
            account.name,
            f"{title}: your sign-in link",
            _TEXT.format(title=title, link=accounts.link_to(secret)),
        )
        for account, secret in secrets.items()
    ]
    return deliver(server, letters, send)
