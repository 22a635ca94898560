"""Hold a viva at the desk, with the key in view."""

from functools import partial

from flask import Blueprint, abort, g, render_template, request, url_for

from autograder.staff.workflows.desk import StudentsViva

from .access import STAFF, allow
from .pages import PAGE, paging, section_of, start, view_of
from .saving import Reply, field, marking_of, save, whole_number

blueprint = Blueprint("viva", __name__)


@blueprint.get("/<week>/viva")
@allow(STAFF)
def drawn(week: str) -> str:
    view = view_of(week)
    keys = view.drawn_for_viva() & view.sections[section_of(view)].everyone
    vivas = [StudentsViva(view, row) for row in view.rows(keys, start(), PAGE, anonymous=g.anonymous)]
    listing = {"vivas": vivas, **paging(len(keys))}
    return render_template("vivas.html", week=week, view=view, **listing)


@blueprint.get("/<week>/viva/<key>")
@allow(STAFF)
def student(week: str, key: str) -> str:
    view = view_of(week, key=key)
    viva = StudentsViva(view, view.row(key))
    if not viva.sheet:
        abort(404, "This student was not drawn for a viva.")
    # Verdicts on an earlier sheet say nothing about these questions.
    g.form_is_cleared = whole_number("sheet") != viva.seen("sheet")
    typed = {} if g.form_is_cleared else request.form.to_dict()
    return render_template("viva.html", week=week, view=view, key=key, viva=viva, typed=typed)


@blueprint.post("/<week>/viva/<key>")
@allow(STAFF)
def record(week: str, key: str) -> Reply:
    view_of(week, key=key)
    verdicts = [field(name) for name in sorted(request.form) if name.startswith("answer")]
    seen = whole_number("sheet"), whole_number("seen")
    return save(
        partial(marking_of(week).record_viva, key, *seen, verdicts, excused="excused" in request.form),
        partial(student, week, key),
        lambda saved: url_for("viva.drawn", week=week),
        lambda saved: "Saved the viva.",
    )
