"""The one place that decides who may use a route of the course server. A route that names nobody is refused to all."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, Response, abort, g, request

from autograder.staff.workflows.accounts import Account

F = TypeVar("F", bound=Callable[..., object])
VISITOR = "visitor"  # someone who has not signed in
STUDENTS = ("student",)
LECTURERS = ("lecturer",)
STAFF = ("assistant", "lecturer")
SIGNED_IN = (*STUDENTS, *STAFF)
ANYONE = (VISITOR, *SIGNED_IN)
COOKIE_SECONDS = 180 * 86400  # about half a year


def allow(roles: tuple[str, ...]) -> Callable[[F], F]:
    """Name the roles that may use a route."""

    def mark(view: F) -> F:
        vars(view)["roles"] = roles
        return view

    return mark


def roles_of(app: Flask, endpoint: str) -> tuple[str, ...]:
    return tuple(vars(app.view_functions[endpoint]).get("roles", ()))


def _is_encrypted() -> bool:
    return bool(g.address.startswith("https:"))


def _cookie() -> str:
    """With this prefix, a browser lets no other site in the same domain set the cookie."""
    prefix = "__Host-" if _is_encrypted() else ""
    return f"{prefix}tokengrade-{g.server.term_id}"


def begin_session(response: Response, secret: str) -> None:
    """The cookie holds the link's own secret, so the session ends when the link is withdrawn."""
    response.set_cookie(
        _cookie(), secret, COOKIE_SECONDS, secure=_is_encrypted(), httponly=True, samesite="Lax"
    )


def end_session(response: Response) -> None:
    response.delete_cookie(_cookie(), secure=_is_encrypted(), httponly=True, samesite="Lax")


def is_program() -> bool:
    """Whether the request comes from `login` or `submit`, which send the secret in a header."""
    return bool(request.authorization and request.authorization.type == "bearer")


def _secret() -> str | None:
    if request.authorization and is_program():
        return request.authorization.token
    return request.cookies.get(_cookie())


def decide(app: Flask, signed_in: Callable[[str], Account | None]) -> None:
    """Set `g.account`, and stop the request unless its route allows that person."""
    if request.routing_exception or not request.endpoint:
        return  # Flask answers these itself, and calls no view
    roles = roles_of(app, request.endpoint)
    secret = _secret()
    g.account = signed_in(secret) if secret else None
    if not g.account and VISITOR not in roles:
        abort(
            401,
            "You are not signed in. Open the personal link that you got from the course's staff. "
            "If it no longer works, ask them for a new one.",
        )
    if g.account and g.account.role not in roles:
        abort(403, f"This page is not for you. You are signed in as {g.account.id}.")
    if request.method not in ("GET", "HEAD") and not is_program() and request.origin != g.address:
        abort(403, f"Nothing was saved, because the form did not come from {g.address}. Open it there.")
