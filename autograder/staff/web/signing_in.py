"""Signing in to the course server with a personal link, and signing out."""

from flask import Blueprint, Response, abort, g, jsonify, make_response, redirect, url_for

from autograder.staff.workflows.desk import stylesheet

from .access import ANYONE, SIGNED_IN, allow, begin_session, end_session

blueprint = Blueprint("signing_in", __name__)


@blueprint.get("/theme.css")
@allow(ANYONE)
def theme() -> Response:
    return Response(stylesheet(), mimetype="text/css")


@blueprint.get("/signin/<secret>")
@allow(ANYONE)
def sign_in(secret: str) -> Response:
    """This changes nothing on the server, because mail scanners open links too."""
    if not g.server.accounts.signed_in(secret):
        abort(401, "This link is incomplete, or has been withdrawn. Ask the course's staff for a new one.")
    response = make_response(redirect(url_for("handing_in.home"), 303))
    begin_session(response, secret)
    return response


@blueprint.post("/signout")
@allow(SIGNED_IN)
def sign_out() -> Response:
    response = make_response(redirect(url_for("handing_in.home"), 303))
    end_session(response)
    return response


@blueprint.get("/account")
@allow(SIGNED_IN)
def account() -> Response:
    """For `login`."""
    return jsonify(id=g.account.id, name=g.account.name, role=g.account.role, course=g.server.title)
