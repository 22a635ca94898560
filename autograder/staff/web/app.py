"""Put the desk's app together: its pages, its forms, and what all templates use."""

import re
import secrets
from typing import Any
from urllib.parse import quote, unquote

from flask import Flask, Response, current_app, g, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from autograder.display import clip, counted, number
from autograder.errors import InputError
from autograder.staff.formats.markdown import rendered, rendered_comment, rendered_line, with_code
from autograder.staff.workflows.desk import MAX_NAME, Desk, Row, WeekView, can_be_adjusted, short_id

from . import forms, marking, pages, viva
from .access import COOKIE_SECONDS
from .guard import guard, typed_texts
from .saving import Confirmations
from .source import highlighted


def _label(view: WeekView, row: Row) -> str:
    return f"Student {view.key_of[row.student][:6]}" if g.anonymous else row.label


def _without_names(text: str, row: Row) -> str:
    """With names hidden, one of our own messages without the student's ids. It is never for what a student wrote."""
    if not g.anonymous:
        return text
    words = sorted(
        filter(None, {row.name, *(identifier.value for identifier in row.person.ids)}), key=len, reverse=True
    )
    return re.sub(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, words))})(?![^\W_])", "[name]", text)


def new_app(desk: Desk) -> Flask:
    """What the private desk and the course server share. It has no routes, and no check of who is asking."""
    app = Flask(__name__)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(
        number=number,
        counted=counted,
        highlighted=highlighted,
        without_names=_without_names,
        clip=clip,
        with_code=with_code,
        markdown=rendered,
        comment=rendered_comment,
        line=rendered_line,
    )
    app.jinja_env.globals.update(
        desk=desk,
        label=_label,
        short_id=short_id,
        can_be_adjusted=can_be_adjusted,
        new_id=lambda: secrets.token_hex(8),
    )
    app.extensions["confirmations"] = Confirmations()

    @app.after_request
    def remember_section(response: Response) -> Response:
        if g.get("locked") and "section" in request.args:
            response.set_cookie("desk-section", quote(g.section), httponly=True, samesite="Lax")
        return response

    @app.teardown_request
    def end(error: BaseException | None) -> None:
        if g.pop("locked", False):
            desk.lock.release()

    return app


def enter_desk(desk: Desk, who: str) -> None:
    """Hold the desk's lock until the request ends. Changes are recorded under `who`."""
    confirmations = current_app.extensions["confirmations"]
    g.who = who
    g.section = request.values.get("section", unquote(request.cookies.get("desk-section", "")))
    g.anonymous = request.cookies.get("desk-names") == "hidden"
    g.desk = desk
    g.problem = ""
    g.locked = desk.lock.acquire()
    g.confirmations = confirmations
    g.confirmed = confirmations.take(request.args.get("saved"))


def desk_failure(error: Any) -> tuple[str, int]:
    if isinstance(error, InputError):
        text, status = str(error), 409
    else:
        text, status = error.description, error.code
    if not g.get("locked"):  # the request was refused before the token was checked
        return "", status
    week = (request.view_args or {}).get("week")
    if week not in g.desk.folders:
        week = None
    return render_template("failed.html", text=text, week=week, typed=typed_texts()), status


def make_app(desk: Desk, token: str) -> Flask:
    """The private desk, where one token lets everyone in and each assistant types their name."""
    app = new_app(desk)
    guard(app, token, desk.term_id)

    @app.before_request
    def begin() -> None:
        who = request.form.get("who") or unquote(request.cookies.get("desk-name", ""))
        enter_desk(desk, who.strip()[:MAX_NAME])

    @app.after_request
    def remember_name(response: Response) -> Response:
        if g.get("locked") and request.form.get("who"):
            response.set_cookie(
                "desk-name", quote(g.who), httponly=True, samesite="Lax", max_age=COOKIE_SECONDS
            )
        return response

    app.register_error_handler(InputError, desk_failure)
    app.register_error_handler(HTTPException, desk_failure)
    for blueprint in (pages.blueprint, marking.blueprint, forms.blueprint, viva.blueprint):
        app.register_blueprint(blueprint)
    return app
