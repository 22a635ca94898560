"""Let in only those who have the desk's token, and only forms from the desk's own pages."""

import hmac
import secrets
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, request

MAX_FORM_BYTES = 200_000
_TEXT_FIELDS = ("text", "comment", "reason")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
        "img-src data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def typed_texts() -> list[str]:
    """The long texts of the form that was sent. A page that refuses it shows them, so that they are not lost."""
    return [request.form[name] for name in _TEXT_FIELDS if request.form.get(name)]


def _same(sent: str | None, secret: str) -> bool:
    return hmac.compare_digest((sent or "").encode("utf-8", "replace"), secret.encode())


def _refuse(text: str) -> NoReturn:
    typed = typed_texts()
    parts = [text, "Nothing was saved. This is what you typed:", *typed] if typed else [text]
    abort(Response("\n\n".join(parts), 403, mimetype="text/plain"))


def guard(app: Flask, token: str, term_id: str) -> None:
    """`term_id` is part of the cookie's name, so that the desks of two terms can be open at once."""
    form_token = secrets.token_urlsafe(24)
    app.jinja_env.globals["form_token"] = form_token
    app.config["MAX_CONTENT_LENGTH"] = MAX_FORM_BYTES

    def cookie() -> str:
        """Browsers share cookies between ports."""
        return f"desk-{term_id}-{urlsplit(request.host_url).port}"

    @app.before_request
    def check() -> None:
        g.token_in_address = _same(request.args.get("token"), token)
        if not g.token_in_address and not _same(request.cookies.get(cookie()), token):
            _refuse(
                "Open the address that `autograder serve` printed, with its token. If the desk was started again, "
                "it has a new one. Then come back to this page, and what you had typed is still there."
            )
        if request.method not in ("GET", "HEAD"):
            # A browser says where a form comes from, so a page from before a restart still works.
            if request.origin:
                is_from_this_desk = urlsplit(request.origin).netloc == request.host
            else:
                is_from_this_desk = _same(request.form.get("form_token"), form_token)
            if not is_from_this_desk:
                _refuse("The form is not this desk's. Go back, and reload the page.")

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        if g.get("token_in_address"):
            response.set_cookie(cookie(), token, httponly=True, samesite="Lax")
        return response
