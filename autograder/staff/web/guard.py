"""Let in only those who have the desk's token, and only forms from the desk's own pages."""

import hmac
import secrets
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, request

TYPED = ("text", "comment", "reason")  # the fields whose loss would hurt
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
        "img-src data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _same(given: str | None, secret: str) -> bool:
    return hmac.compare_digest((given or "").encode("utf-8", "replace"), secret.encode())


def _refuse(text: str) -> NoReturn:
    typed = [request.form[name] for name in TYPED if request.form.get(name)]
    parts = [text, "Nothing was saved. This is what you typed:", *typed] if typed else [text]
    abort(Response("\n\n".join(parts), 403, mimetype="text/plain"))


def guard(app: Flask, token: str, name: str) -> None:
    """`name` tells this term's desk from others."""
    form_token = secrets.token_urlsafe(24)
    app.jinja_env.globals["form_token"] = form_token
    app.config["MAX_CONTENT_LENGTH"] = 200_000

    def cookie() -> str:
        """Browsers share cookies between ports."""
        return f"desk-{name}-{urlsplit(request.host_url).port}"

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
                is_own = urlsplit(request.origin).netloc == request.host
            else:
                is_own = _same(request.form.get("form_token"), form_token)
            if not is_own:
                _refuse("The form is not this desk's. Go back, and reload the page.")

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        if g.get("token_in_address"):
            response.set_cookie(cookie(), token, httponly=True, samesite="Lax")
        return response
