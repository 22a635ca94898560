"""The forms for comments, adjustments, undoing and the assistant's own settings."""

from functools import partial

from flask import Blueprint, abort, g, redirect, request, url_for
from werkzeug import Response

from autograder.display import counted
from autograder.staff.workflows import similarity
from autograder.staff.workflows.desk import Saved

from . import pages
from .access import STAFF, allow
from .pages import view_of
from .saving import Reply, confirmed, field, marking_of, referring_page, save, whole_number

blueprint = Blueprint("forms", __name__)


@blueprint.post("/settings")
@allow(STAFF)
def settings() -> Response:
    response = redirect(referring_page(), 303)
    if names := field("names"):
        response.set_cookie(
            "desk-names", "hidden" if names == "hidden" else "shown", httponly=True, samesite="Lax"
        )
    return response


def _what_was_saved(saved: Saved) -> str:
    value = saved.events[0].value
    if not value:
        return "Removed it."
    if value.get("points"):
        return f"Saved the adjustment of {value['points']:+g} points"
    return "Saved the comment"


@blueprint.post("/<week>/student/<key>")
@allow(STAFF)
def student(week: str, key: str) -> Reply:
    view_of(week, key=key)
    marking = marking_of(week)
    once = field("once")

    def change() -> Saved:
        if "seen" in request.form:
            text = field("text") or field("reason")
            remove = "remove" in request.form
            return marking.edit(key, whole_number("seen"), field("points"), text, remove=remove)
        if "file" in request.form:
            return marking.comment(
                key, once, field("code"), field("file"), whole_number("line"), field("text")
            )
        return marking.adjust([key], once, field("points"), field("reason"))

    def place(saved: Saved) -> str:
        anchor = f"line-{field('file')}-{whole_number('line')}" if "file" in request.form else None
        return url_for("pages.student", week=week, key=key, _anchor=anchor)

    return save(
        change,
        partial(pages.student, week, key),
        place,
        lambda saved: _what_was_saved(saved).rstrip(".") + ".",
    )


@blueprint.post("/<week>/group/<group>")
@allow(STAFF)
def group(week: str, group: str) -> Reply:
    sections = view_of(week).sections
    name = request.args.get("section", "")
    if name not in sections or group not in sections[name].groups:
        abort(404, "Nothing was saved, because nobody has this any more.")
    values = field("members"), field("once"), field("points"), field("reason")

    def changed(saved: Saved) -> str:
        if saved.events:
            return url_for("pages.change", week=week, action=saved.events[0].action)
        return url_for("pages.history", week=week)

    return save(
        partial(marking_of(week).adjust_group, name, group, *values),
        partial(pages.group, week, group),
        changed,
        lambda saved: f"{_what_was_saved(saved)} for {counted(len(saved.events), 'student')}.",
    )


@blueprint.post("/<week>/history")
@allow(STAFF)
def undo(week: str) -> Reply:
    if week not in g.desk.folders:
        abort(404)
    action = whole_number("action")
    event = request.form.get("event", None, int)
    return save(
        partial(g.desk.undo, week, action, g.who, event),
        partial(pages.history, week),
        lambda saved: referring_page(),
        lambda saved: f"Change {action} is undone{' for this student' if event else ''}.",
    )


@blueprint.post("/<week>/write")
@allow(STAFF)
def write(week: str) -> Response:
    view_of(week)
    g.desk.write(week)
    return confirmed(referring_page(), "Wrote the feedback pages and grades.csv.")


@blueprint.post("/<week>/similar")
@allow(STAFF)
def similar(week: str) -> Response:
    view_of(week)
    g.desk.lock.release()  # this can take minutes, and colleagues go on marking
    try:
        similarity.similar(g.desk.folders[week], course=g.desk.course)
    finally:
        g.desk.lock.acquire()
    return confirmed(request.path, "Compared the submissions.")
