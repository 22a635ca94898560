"""Put the course server's app together: signing in, the students' pages, and the desk under `/desk`.

To add pages, write a blueprint and list it in `_FOR_STUDENTS` or `_AT_THE_DESK`. Under each route, name who may use
it, as in `@allow(STUDENTS)` from `access`. A view has `g.account`, and `g.server` with its `term` and `accounts`.
A page for students extends `course/base.html`. A page at the desk extends `base.html`, and also has `g.desk` with its
lock held, and `g.who`. A form needs no token: its `Origin` header must be the server's address.
"""

from typing import Any

from flask import Blueprint, Flask, Response, g, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from autograder.errors import InputError
from autograder.staff.workflows.server import CourseServer

from . import access, forms, handing_in, marking, own_grades, pages, regrades, signing_in, viva
from .app import desk_failure, enter_desk, new_app
from .guard import HEADERS, MAX_FORM_BYTES, typed_texts

DESK = "/desk"
_FOR_STUDENTS: tuple[Blueprint, ...] = (signing_in.blueprint, handing_in.blueprint, own_grades.blueprint)
_AT_THE_DESK: tuple[Blueprint, ...] = (
    pages.blueprint,
    marking.blueprint,
    forms.blueprint,
    regrades.blueprint,
    viva.blueprint,
)


def make_course_app(server: CourseServer) -> Flask:
    app = new_app(server.desk)
    app.jinja_env.globals.update(form_token="", server=server)
    app.config["MAX_CONTENT_LENGTH"] = MAX_FORM_BYTES  # the route that takes uploads has its own limit
    access.allow(access.ANYONE)(app.view_functions["static"])
    for blueprint in _FOR_STUDENTS:
        app.register_blueprint(blueprint)
    for blueprint in _AT_THE_DESK:
        app.register_blueprint(blueprint, url_prefix=DESK)
    desk_names = {blueprint.name for blueprint in _AT_THE_DESK}

    @app.before_request
    def begin() -> None:
        g.server = server
        g.address = server.address
        g.account = None
        access.decide(app, server.signed_in)
        if request.blueprint in desk_names:
            enter_desk(server.desk, g.account.label)
            server.desk.follow(server.term)

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    app.register_error_handler(InputError, _failed)
    app.register_error_handler(HTTPException, _failed)
    return app


def _failed(error: Any) -> tuple[Response | str, int]:
    if g.get("locked"):
        return desk_failure(error)
    if isinstance(error, HTTPException):
        text, status = str(error.description), error.code or 500
    else:
        # The message is about the staff's own files, and may name other students.
        g.server.report(str(error))
        text, status = "The server cannot do this now. Try again soon, and tell the course's staff.", 503
    if access.is_program():
        return jsonify(error=text), status
    is_small = (request.content_length or 0) < MAX_FORM_BYTES
    typed = typed_texts() if is_small else []
    return render_template("course/failed.html", text=text, status=status, typed=typed), status
