"""What all forms share. One that is saved is confirmed, and one that is refused comes back with what was typed."""

import secrets
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import g, redirect, render_template, request
from werkzeug import Response

from autograder.errors import InputError
from autograder.staff.workflows.desk import Conflict, Marking, NeedsAgreement, Saved

Reply = Response | tuple[str, int]
_MOST_WAITING = 200


class ConfirmationMessage(NamedTuple):
    text: str
    draft: str  # the form's text in the browser, which is no longer needed


class Confirmations:
    """Messages that wait to be shown. The next page's address has the key, so each reaches the window that saved."""

    def __init__(self) -> None:
        self._waiting: dict[str, ConfirmationMessage] = {}

    def add(self, confirmation: ConfirmationMessage) -> str:
        key = secrets.token_hex(6)
        self._waiting[key] = confirmation
        if len(self._waiting) > _MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]
        return key

    def take(self, key: str | None) -> ConfirmationMessage | None:
        return self._waiting.pop(key or "", None)


def field(name: str) -> str:
    return request.form.get(name, "")


def whole_number(name: str) -> int:
    return request.form.get(name, 0, int)


def marking_of(week: str) -> Marking:
    marking: Marking = g.desk.marking(week, g.who, field("agreed"))
    return marking


def referring_page() -> str:
    """The page that the form was on. Only its path and query are used, so this cannot lead to another site."""
    place = urlsplit(field("back") or request.referrer or "/")
    query = urlencode([pair for pair in parse_qsl(place.query, True) if pair[0] not in ("saved", "token")])
    path = "/" + place.path.lstrip("/\\")
    return f"{path}?{query}" if query else path


def confirmed(address: str, text: str) -> Response:
    page, mark, anchor = address.partition("#")
    key = g.confirmations.add(ConfirmationMessage(text.strip(), field("draft")))
    return redirect(f"{page}{'&' if '?' in page else '?'}saved={key}{mark}{anchor}", 303)


def status_of(error: InputError) -> int:
    return 409 if isinstance(error, Conflict) else 400


def save(
    change: Callable[[], Saved],
    page: Callable[[], str],
    then: Callable[[Saved], str],
    done: Callable[[Saved], str],
) -> Reply:
    """`page` shows the form again, `then` gives the next address, and `done` says what was saved."""
    try:
        saved = change()
    except NeedsAgreement as question:
        week = (request.view_args or {})["week"]
        return render_template("question.html", week=week, question=question, back=referring_page()), 409
    except InputError as error:
        g.problem = str(error)
        return page(), status_of(error)
    if not saved.events:
        return confirmed(then(saved), "That is saved already, so nothing more was changed.")
    return confirmed(then(saved), f"{done(saved)} {saved.effect}")
