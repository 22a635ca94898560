"""Send mail through the server that the environment names. No error ever repeats its address, which has a password."""

import ipaddress
import os
import re
import smtplib
import ssl
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid, parseaddr
from urllib.parse import unquote, urlsplit

from autograder.errors import InputError

SERVER = "TOKENGRADE_SMTP"
SENDER = "TOKENGRADE_MAIL_FROM"
_WAIT_SECONDS = 120
# SMTP's reply codes, from RFC 5321.
_OK = 250
_WILL_FORWARD = 251
_CLOSING = 421
_FIRST_PERMANENT_FAILURE = 500
_WORD = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")


class MailRefused(InputError):
    """The server said that it does not take this message, so it is certain that it was not sent."""

    def __init__(self, code: int, reply: bytes | str, *, stops: bool) -> None:
        text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        super().__init__(f"The mail server answered: {code} {_one_line(text)}")
        self.stops = stops  # the next message would be refused too


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _one_line(text: str) -> str:
    """For a header. A mail program would decode `=?`, which could hide a line break."""
    printable = "".join(char if char.isprintable() else " " for char in text)
    return " ".join(printable.split()).replace("=?", "= ?")


def _mailbox(text: str) -> str:
    """One address as SMTP needs it, or nothing."""
    name, _, domain = text.rpartition("@")
    try:
        address = f"{name}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return ""
    return address if _ADDRESS.fullmatch(address) and "=?" not in address else ""


def sort_addresses(emails: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """From each person's cell, gives the addresses that can be used, and why the other people get no mail."""
    uses = Counter(_mailbox(email).casefold() for email in emails.values())
    usable, problems = {}, {}
    for person, email in emails.items():
        if not email:
            problems[person] = "There is no email address."
        elif not (address := _mailbox(email)):
            problems[person] = f"{email!r} is not one email address."
        elif uses[address.casefold()] > 1:
            problems[person] = f"Several people have the address {email}."
        else:
            usable[person] = address
    return usable, problems


@dataclass(frozen=True)
class Letter:
    person: str
    address: str
    name: str
    subject: str
    text: str = field(repr=False)
    page: str = field(default="", repr=False)  # it is attached as feedback.html


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    has_tls_at_once: bool
    sender: Address
    user: str = field(repr=False)
    password: str = field(repr=False)

    @classmethod
    def from_environment(cls) -> "MailServer":
        bad_address = InputError(
            f"Set {SERVER} to your mail server, as in smtps://USER:PASSWORD@HOST or smtp://HOST:PORT. In the user "
            "and the password, write special characters with percent signs, such as %40 for @ and %2F for /."
        )
        try:
            parts = urlsplit(os.environ.get(SERVER, "").strip())
            port = parts.port
        except ValueError:
            raise bad_address from None
        has_more = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme not in ("smtp", "smtps") or not parts.hostname or has_more:
            raise bad_address
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        if not (user + password).isascii():
            raise InputError(f"The user and the password in {SERVER} can have only ASCII characters.")
        name, written = parseaddr(os.environ.get(SENDER, ""))
        if not (address := _mailbox(written)):
            raise InputError(
                f"Set {SENDER} to the sender's address, as in 'The course <course@example.org>'."
            )
        if not port:
            port = {"smtps": 465, "smtp": 587 if user else 25}[parts.scheme]
        sender = Address(_one_line(name), addr_spec=address)
        return cls(parts.hostname, port, parts.scheme == "smtps", sender, user, password)

    def _connect(self) -> smtplib.SMTP:
        if self.has_tls_at_once:
            context = ssl.create_default_context()
            return smtplib.SMTP_SSL(self.host, self.port, timeout=_WAIT_SECONDS, context=context)
        return smtplib.SMTP(self.host, self.port, timeout=_WAIT_SECONDS)

    def _greet(self, connection: smtplib.SMTP) -> None:
        """Links and grades are as secret as the password, so nothing leaves this machine without TLS."""
        connection.ehlo_or_helo_if_needed()
        is_local = is_loopback(self.host)
        can_encrypt = connection.has_extn("starttls")
        if not self.has_tls_at_once:
            if can_encrypt and (self.user or not is_local):
                connection.starttls(context=ssl.create_default_context())
                connection.ehlo_or_helo_if_needed()
            elif not is_local:
                raise InputError(
                    f"{self.host} offers no encryption on port {self.port}, so nothing was sent to it. "
                    f"Use smtps:// in {SERVER}, or a port with STARTTLS."
                )
        if self.user:
            try:
                connection.login(self.user, self.password)
            except smtplib.SMTPAuthenticationError:
                raise InputError(f"{self.host} does not accept the user and password in {SERVER}.") from None

    @contextmanager
    def connected(self) -> Iterator["MailConnection"]:
        try:
            with closing(self._connect()) as connection:
                self._greet(connection)
                yield MailConnection(connection, self.sender)
                with suppress(OSError):
                    connection.quit()
        except OSError as error:  # the errors of smtplib and ssl are among these
            raise InputError(f"The connection to {self.host}, port {self.port}, failed: {error}.") from None


class MailConnection:
    def __init__(self, smtp: smtplib.SMTP, sender: Address) -> None:
        self._smtp = smtp
        self._sender = sender

    def _message(self, letter: Letter) -> bytes:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"] = self._sender
        message["To"] = Address(addr_spec=letter.address)
        message["Subject"] = _one_line(letter.subject)
        message["Date"] = formatdate(localtime=True)
        message["Message-ID"] = make_msgid(domain=self._sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(f"Hello {_one_line(letter.name or letter.person)},\n\n{letter.text}")
        if letter.page:
            message.add_attachment(letter.page, subtype="html", filename="feedback.html")
        return message.as_bytes()

    def send(self, letter: Letter, may_begin: Callable[[], bool] = lambda: True) -> bool:
        """`may_begin` is asked at the last moment at which it is certain that nothing has been sent."""
        message = self._message(letter)
        self._smtp.rset()
        code, reply = self._smtp.mail(self._sender.addr_spec)
        if code != _OK:
            raise MailRefused(code, reply, stops=True)
        code, reply = self._smtp.rcpt(letter.address)
        if code not in (_OK, _WILL_FORWARD):
            raise MailRefused(code, reply, stops=code == _CLOSING)
        if not may_begin():
            return False
        try:
            code, reply = self._smtp.data(message)
        except smtplib.SMTPDataError as error:
            raise MailRefused(error.smtp_code, error.smtp_error, stops=True) from None
        if code < 0:
            raise smtplib.SMTPServerDisconnected("its answer could not be read")
        if code != _OK:
            raise MailRefused(code, reply, stops=code < _FIRST_PERMANENT_FAILURE)
        return True


@dataclass
class Delivery:
    sent: list[str] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    problem: str = ""  # why sending stopped before the end


def deliver(
    server: MailServer, letters: list[Letter], send: Callable[[MailConnection, Letter], bool]
) -> Delivery:
    """`send` sends one letter, and records that. An address that is refused does not stop the others."""
    delivery = Delivery()
    if not letters:
        return delivery
    try:
        with server.connected() as connection:
            for letter in letters:
                try:
                    if send(connection, letter):
                        delivery.sent.append(letter.person)
                except MailRefused as refusal:
                    if refusal.stops:
                        raise
                    delivery.refused[letter.person] = str(refusal)
    except InputError as error:
        delivery.problem = str(error)
    return delivery
