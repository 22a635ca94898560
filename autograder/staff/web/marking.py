"""The pages and forms for marking written answers."""

from functools import partial

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from werkzeug import Response

from autograder.display import counted, number
from autograder.staff.workflows.desk import HandedIn, MarkingQueue, Saved

from .access import STAFF, allow
from .pages import on_this_page, paging, section_of, view_of
from .saving import Reply, field, marking_of, save, whole_number

blueprint = Blueprint("marking", __name__)


def _queue(week: str, question: str) -> MarkingQueue:
    queue: MarkingQueue = g.desk.queue(week, question, section_of(view_of(week, question)), g.who)
    return queue


def _address(week: str, question: str, key: str | None) -> str:
    """After the last answer comes the list of the question's marks."""
    if key:
        return url_for("marking.answer", week=week, question=question, key=key)
    return url_for("marking.marks", week=week, question=question)


@blueprint.get("/<week>/question/<question>")
@allow(STAFF)
def begin(week: str, question: str) -> Response:
    return redirect(_address(week, question, _queue(week, question).next_unmarked()))


@blueprint.get("/<week>/question/<question>/<key>")
@allow(STAFF)
def answer(week: str, question: str, key: str) -> str:
    view = view_of(week, question, key)
    queue = _queue(week, question)
    rubric = marking_of(week).rubric(question)
    row = view.row(key)
    handed_in = HandedIn(view, row)
    if not handed_in.result:
        abort(404, "This student has no work that has been graded.")
    return render_template(
        "answer.html",
        week=week,
        view=view,
        question=question,
        key=key,
        row=row,
        handed_in=handed_in,
        rubric=rubric,
        last=view.desk_mark(row, question),
        mark=view.mark(row, question),
        queue=queue,
        colleague=queue.open(key),
        name=section_of(view),
    )


@blueprint.post("/<week>/question/<question>/<key>")
@allow(STAFF)
def mark(week: str, question: str, key: str) -> Reply:
    view = view_of(week, question, key)
    values = (
        whole_number("seen"),
        field("answer"),
        request.form.getlist("item"),
        field("extra"),
        field("comment"),
    )

    def following(saved: Saved) -> str:
        queue = _queue(week, question)
        return _address(
            week, question, queue.step(key, 1) if field("then") == "next" else queue.next_unmarked(key)
        )

    def done(saved: Saved) -> str:
        new_mark = view.mark(view.row(key), question)
        place = _queue(week, question).place(key)
        which = f"answer {place}" if place else "the answer"
        points = new_mark.points if new_mark else 0
        return f"Saved {number(points)} of {number(view.about.questions[question])} for {which}."

    change = partial(marking_of(week).mark, key, question, *values)
    return save(change, partial(answer, week, question, key), following, done)


@blueprint.post("/<week>/question/<question>")
@allow(STAFF)
def mark_empty(week: str, question: str) -> Reply:
    view_of(week, question)
    return save(
        partial(marking_of(week).mark_empty, question, request.form.get("count", None, int)),
        partial(marks, week, question),
        lambda saved: _address(week, question, _queue(week, question).next_unmarked()),
        lambda saved: f"Gave 0 to {counted(len(saved.events), 'empty answer')}.",
    )


@blueprint.get("/<week>/marks/<question>")
@allow(STAFF)
def marks(week: str, question: str) -> str:
    view = view_of(week, question)
    queue = _queue(week, question)
    rubric = marking_of(week).rubric(question)
    keys = queue.keys
    if item := request.args.get("item"):
        events = ((key, view.desk_mark(view.row(key), question)) for key in keys)
        keys = [key for key, event in events if event and event.value and item in event.value["items"]]
    listing = {"keys": on_this_page(keys), **paging(len(keys))}
    shown = {"rubric": rubric, "item": item, "queue": queue, "name": section_of(view)}
    return render_template("marks.html", week=week, view=view, question=question, **shown, **listing)


@blueprint.get("/<week>/rubric/<question>")
@allow(STAFF)
def rubric(week: str, question: str) -> str:
    view = view_of(week, question)
    shown = {"rubric": marking_of(week).rubric(question), "uses": view.marks_with(question)}
    key = request.args.get("answer", "")
    back = (
        _address(week, question, key)
        if key in view.searchable
        else url_for(".begin", week=week, question=question)
    )
    return render_template("rubric.html", week=week, view=view, question=question, back=back, **shown)


@blueprint.post("/<week>/rubric/<question>")
@allow(STAFF)
def set_item(week: str, question: str) -> Reply:
    view_of(week, question)
    values = field("once"), whole_number("seen"), field("points"), field("text")
    remove = "remove" in request.form
    uses = request.form.get("uses", None, int)
    return save(
        partial(marking_of(week).set_item, question, *values, remove=remove, uses=uses),
        partial(rubric, week, question),
        lambda saved: url_for(".rubric", week=week, question=question, answer=request.args.get("answer")),
        lambda saved: "Removed the item." if remove else "Saved the item.",
    )
