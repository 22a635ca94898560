"""Talk to the course server, for `login` and `submit`. A student's secret is kept outside their repository."""

import http.client
import ipaddress
import json
import os
import re
import secrets
import ssl
import time
from contextlib import closing, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from autograder.display import visible
from autograder.errors import InputError
from autograder.writing import Writer

_TIMEOUT_SECONDS = 60
_RESULT_SECONDS = 30  # after which the student is sent to the receipt's page
_POLL_SECONDS = 0.5


class Late(InputError):
    """The hand-in would be late. The message says what that costs."""

    def __init__(self, text: str, days: int) -> None:
        super().__init__(text)
        self.days = days


class Login(NamedTuple):
    address: str
    secret: str

    @classmethod
    def from_link(cls, link: str) -> "Login":
        parts = re.fullmatch(
            r"(https?://(\[[\w:]+\]|[\w.-]+)(?::\d{1,5})?)/signin/([\w-]+)", link.strip(), re.ASCII
        )
        if not parts:
            raise InputError(
                "That is not a sign-in link. Copy the whole link: https://ADDRESS/signin/SECRET."
            )
        address, host, secret = parts.groups()
        if address.startswith("http:") and not _is_loopback(host.strip("[]")):
            raise InputError(
                "That link is not encrypted, so others could read it. It should begin with https://."
            )
        return cls(address, secret)

    def ask(self, path: str, body: bytes | None = None, content_type: str = "") -> dict[str, Any]:
        """No redirect is followed, so the secret goes only to the link's own address."""
        url = urlsplit(self.address)
        connection_class = (
            http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        )
        headers = {"Authorization": f"Bearer {self.secret}"}
        if body:
            headers["Content-Type"] = content_type
        try:
            with closing(connection_class(url.netloc, timeout=_TIMEOUT_SECONDS)) as connection:
                connection.request("POST" if body else "GET", path, body, headers)
                response = connection.getresponse()
                status = response.status
                answer = json.loads(response.read())
        except ssl.SSLCertVerificationError as error:
            raise InputError(
                f"The certificate of {self.address} is not trusted here ({error.verify_message}), so nothing was "
                "sent. Hand in on the course's page instead."
            ) from None
        except (OSError, ValueError, http.client.HTTPException):
            raise InputError(
                f"{self.address} did not answer as a course server does. Check your network and try again. "
                "A hand-in counts only once it has a receipt, and sending the same files again does no harm."
            ) from None
        if status == HTTPStatus.CONFLICT and answer.get("kind") == "late":
            raise Late(visible(answer.get("cost", answer["error"])), answer["days_late"])
        if status == HTTPStatus.UNAUTHORIZED:
            raise InputError(
                "The link is incomplete or withdrawn. Get a new one, and run `autograder login LINK`."
            )
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            raise InputError(visible(answer.get("error", f"{self.address} answered with status {status}.")))
        return dict(answer)

    def hand_in(self, week: str, data: bytes, days_late: int = 0) -> dict[str, Any]:
        """Send a zip, and give the receipt."""
        boundary = secrets.token_hex(16)
        start = f"--{boundary}\r\nContent-Disposition: form-data; "
        body = b"".join(
            [
                f'{start}name="days_late"\r\n\r\n{days_late}\r\n'.encode(),
                f'{start}name="files"; filename="{quote(week)}.zip"\r\n\r\n'.encode(),
                data,
                f"\r\n--{boundary}--\r\n".encode(),
            ]
        )
        return self.ask(f"/week/{quote(week)}", body, f"multipart/form-data; boundary={boundary}")

    def checked(self, receipt: dict[str, Any]) -> dict[str, Any]:
        """The receipt with its public results, if they come soon."""
        end = time.monotonic() + _RESULT_SECONDS
        with suppress(InputError):  # the work is handed in, whatever happens now
            while not receipt["checked"] and time.monotonic() < end:
                time.sleep(_POLL_SECONDS)
                receipt = self.ask(receipt["page"])
        return receipt


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def logins_file() -> Path:
    settings = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or Path.home() / ".config"
    return Path(settings, "tokengrade", "logins.json")


def _logins() -> dict[str, list[str]]:
    """By the path of the repository, since a student may take two courses."""
    try:
        return dict(json.loads(logins_file().read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        raise InputError(f"{logins_file()} is damaged. Delete it, and run `autograder login LINK`.") from None


def login_of(root: Path) -> Login | None:
    stored = _logins().get(str(root.resolve()))
    return Login(*stored) if stored else None


def remember(root: Path, login: Login) -> None:
    path = logins_file()
    logins = _logins() | {str(root.resolve()): list(login)}
    with Writer(path.parent, private=True) as writer:
        writer.replace(path, json.dumps(logins, indent=1).encode())
