"""The pages that only show."""

from contextlib import suppress
from heapq import nsmallest
from io import BytesIO
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, TypeVar

from flask import Blueprint, abort, g, render_template, request, send_file
from werkzeug import Response

from autograder.errors import InputError
from autograder.staff.workflows import similarity
from autograder.staff.workflows.desk import HandedIn, Row, WeekView, stylesheet

from .access import STAFF, allow

T = TypeVar("T")
PAGE = 50  # rows
_GROUPS_AT_FIRST, _MOST_GROUPS = 12, 1000  # of concerns, and of findings, in the overview
blueprint = Blueprint("pages", __name__)


def view_of(week: str, question: str | None = None, key: str | None = None) -> WeekView:
    """The week, or a 404 if it lacks the question or the student."""
    if week not in g.desk.folders:
        abort(404)
    view: WeekView = g.desk.view(week)
    if (question and question not in view.about.questions) or (key and key not in view.searchable):
        abort(404)
    return view


def section_of(view: WeekView) -> str:
    """The one that the assistant last chose."""
    name: str = g.section
    return name if name in view.sections else ""


def start() -> int:
    """How many rows of a long list come before this page."""
    return max(0, request.args.get("start", 0, int))


def on_this_page(rows: list[T]) -> list[T]:
    return rows[start() : start() + PAGE]


def paging(count: int) -> dict[str, int]:
    """What a template needs for the links to the other pages of a list with so many rows."""
    return {"start": start(), "count": count, "size": PAGE}


def _listing(view: WeekView, keys: set[str]) -> dict[str, Any]:
    rows = view.rows(keys, start(), PAGE, anonymous=g.anonymous)
    return {"rows": rows, **paging(len(keys))}


@blueprint.get("/theme.css")
@allow(STAFF)
def theme() -> Response:
    return Response(stylesheet(), mimetype="text/css")


@blueprint.get("/")
@allow(STAFF)
def home() -> str:
    weeks = list(g.desk.folders)
    if len(weeks) == 1 and not g.get("account"):
        return overview(weeks[0])
    return render_template("home.html", week=None)


@blueprint.get("/<week>/")
@allow(STAFF)
def overview(week: str) -> str:
    view = view_of(week)
    name = section_of(view)
    section = view.sections[name]
    groups = section.groups.items()
    concerns = [pair for pair in groups if not pair[1].exercise]
    findings = [pair for pair in groups if pair[1].exercise]
    shown = _MOST_GROUPS if "all" in request.args else _GROUPS_AT_FIRST
    return render_template(
        "overview.html",
        week=week,
        view=view,
        name=name,
        section=section,
        concerns=nsmallest(
            shown, concerns, key=lambda pair: (not pair[1].holds, -len(pair[1].members), pair[0])
        ),
        findings=nsmallest(shown, findings, key=lambda pair: (-round(pair[1].cost, 4), pair[0])),
        more=max(len(concerns), len(findings)) > shown,
    )


@blueprint.get("/<week>/students")
@allow(STAFF)
def students(week: str) -> str:
    view = view_of(week)
    text = "" if g.anonymous else request.args.get("q", "").strip().casefold()
    section = view.sections[section_of(view)]
    keys = section.flagged if "flagged" in request.args else section.everyone
    if text:
        keys = {key for key in keys if text in view.searchable[key]}
    return render_template(
        "students.html", week=week, view=view, name=section_of(view), **_listing(view, keys)
    )


@blueprint.get("/<week>/group/<group>")
@allow(STAFF)
def group(week: str, group: str) -> str:
    view = view_of(week)
    name = section_of(view)
    problem_group = view.sections[name].groups.get(group) or abort(404, "Nobody has this any more.")
    return render_template(
        "group.html",
        week=week,
        view=view,
        name=name,
        id=group,
        group=problem_group,
        **_listing(view, problem_group.members),
    )


@blueprint.get("/<week>/student/<key>")
@allow(STAFF)
def student(week: str, key: str) -> str:
    view = view_of(week, key=key)
    row = view.row(key)
    return render_template(
        "student.html", week=week, view=view, key=key, row=row, handed_in=HandedIn(view, row)
    )


@blueprint.get("/<week>/student/<key>/file/<int:place>")
@allow(STAFF)
def attachment(week: str, key: str, place: int) -> Response:
    """Always as a download, so that a student's file is never a page of the desk."""
    view = view_of(week, key=key)
    handed_in = HandedIn(view, view.row(key))
    if place >= len(handed_in.attachments):
        abort(404)
    file = handed_in.attachments[place]
    data = handed_in.data(file) or abort(404, "This file was not kept, because it is empty or too large.")
    return send_file(
        BytesIO(data),
        "application/octet-stream",
        as_attachment=True,
        download_name=PurePosixPath(file.path).name,
    )


def _view_if_sound(week: str) -> WeekView | None:
    """The history is needed most when a change keeps the gradebook from being made."""
    with suppress(InputError):
        return view_of(week)
    return None


@blueprint.get("/<week>/history")
@allow(STAFF)
def history(week: str) -> str:
    view = _view_if_sound(week)
    events = g.desk.log(week).latest(PAGE, request.args.get("before", None, int))
    return render_template("history.html", week=week, view=view, events=events, size=PAGE)


@blueprint.get("/<week>/history/<int:action>")
@allow(STAFF)
def change(week: str, action: int) -> str:
    view = view_of(week)
    events = view.log.action(action) or abort(404)
    listing = {"events": on_this_page(events), **paging(len(events))}
    return render_template("change.html", week=week, view=view, action=action, **listing)


def _side(view: WeekView, name: str) -> Row | None:
    """None for work of an earlier term, and for the reference."""
    return view.row(view.key_of[name]) if name in view.key_of else None


@blueprint.get("/<week>/similar")
@allow(STAFF)
def similar(week: str) -> str:
    view = view_of(week)
    pairs = g.desk.pairs(week)
    shown = [
        (place, pair, _side(view, pair.a), _side(view, pair.b))
        for place, pair in islice(enumerate(pairs or ()), start(), start() + PAGE)
    ]
    return render_template(
        "similar.html",
        week=week,
        view=view,
        pairs=pairs,
        shown=shown,
        **paging(len(pairs or ())),
    )


@blueprint.get("/<week>/similar/<int:place>")
@allow(STAFF)
def pair(week: str, place: int) -> str:
    view = view_of(week)
    pairs = g.desk.pairs(week) or []
    if place >= len(pairs):
        abort(404)
    pair = pairs[place]
    comparison = similarity.compare(g.desk.folders[week], pair.a, pair.b, g.desk.course)
    return render_template(
        "pair.html",
        week=week,
        view=view,
        pair=pair,
        comparison=comparison,
        rows=[_side(view, pair.a), _side(view, pair.b)],
    )
