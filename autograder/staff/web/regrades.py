"""The staff's pages on the course server: the queue of regrade requests, and publishing."""

from flask import Blueprint, abort, g, render_template, request, url_for
from werkzeug import Response

from autograder.errors import InputError
from autograder.staff.workflows import publication
from autograder.staff.workflows.desk import HandedIn, NeedsAgreement, Row, Saved, WeekView
from autograder.staff.workflows.regrades import RegradeQueue, Thread, showing_of, threads_of

from .access import LECTURERS, STAFF, allow
from .pages import view_of
from .saving import Reply, confirmed, field, marking_of, status_of, whole_number

blueprint = Blueprint("regrades", __name__)


@blueprint.app_template_global()
def waiting_regrades(week: str) -> int:
    term = g.server.term
    return sum(not thread.replies for thread in threads_of(term.record, term.ids[week]))


@blueprint.get("/<week>/regrades")
@allow(STAFF)
def queue(week: str) -> str:
    view = view_of(week)
    return render_template("regrades.html", week=week, view=view, queue=RegradeQueue(view))


def _is_marked_here(view: WeekView, thread: Thread, row: Row) -> bool:
    """A mark from `marks.csv` cannot be changed in the desk, so that grade gets an adjustment."""
    question = thread.request.part
    if thread.request.kind != "answer" or question not in view.about.questions or not row.work:
        return False
    mark = view.mark(row, question)
    return not mark or mark.from_desk


@blueprint.get("/<week>/regrades/<int:number>")
@allow(STAFF)
def show(week: str, number: int) -> str:
    view = view_of(week)
    requests = RegradeQueue(view)
    thread = requests.find(number) or abort(404)
    row = requests.row(thread)
    is_marked_here = bool(row and _is_marked_here(view, thread, row))
    return render_template(
        "regrade.html",
        week=week,
        view=view,
        queue=requests,
        thread=thread,
        row=row,
        handed_in=HandedIn(view, row) if row else None,
        rubric=marking_of(week).rubric(thread.request.part) if is_marked_here else None,
    )


def _change_grade(view: WeekView, requests: RegradeQueue, thread: Thread) -> Saved:
    """Only what the form changes is saved, so a plain reply leaves the mark under its marker's name."""
    row = requests.row(thread)
    marking = marking_of(view.about.name)
    asked = thread.request
    if row and "answer" in request.form and _is_marked_here(view, thread, row):
        items = request.form.getlist("item")
        extra = field("extra").strip()
        if (sorted(items), extra) != (sorted(request.form.getlist("old_item")), field("old_extra")):
            key = view.key_of[row.student]
            mark = view.mark(row, asked.part)
            comment = mark.comment if mark else ""
            return marking.mark(key, asked.part, whole_number("seen"), field("answer"), items, extra, comment)
    elif row and field("points").strip():
        keys = requests.group(row) if "group" in request.form else [view.key_of[row.student]]
        reason = f"Regrade of {asked.title} (request {asked.id}, reply {len(thread.replies) + 1})."
        return marking.adjust(keys, field("once"), field("points"), reason)
    return Saved([], [])


@blueprint.post("/<week>/regrades/<int:number>")
@allow(STAFF)
def reply(week: str, number: int) -> Reply:
    view = view_of(week)
    requests = RegradeQueue(view)
    thread = requests.find(number) or abort(404)
    try:
        saved = requests.reply(
            thread,
            whole_number("replies"),
            field("text"),
            g.who,
            lambda: _change_grade(view, requests, thread),
        )
    except NeedsAgreement as question:
        return render_template("question.html", week=week, question=question, back=request.path), 409
    except InputError as error:
        g.problem = str(error)
        return show(week, number), status_of(error)
    if not saved:
        return confirmed(
            url_for(".queue", week=week), "That reply is saved already, so nothing more was changed."
        )
    return confirmed(
        url_for(".queue", week=week), f"Saved the reply. {saved.effect or 'The grade is as it was.'}"
    )


@blueprint.get("/<week>/publication")
@allow(LECTURERS)
def publishing(week: str) -> str:
    view = view_of(week)
    showing = showing_of(view, as_if_published=True)
    obstacle = ""
    try:
        publication.require_complete(view.term, view.results.folder)
    except InputError as error:
        obstacle = str(error)
    return render_template(
        "publication.html",
        week=week,
        view=view,
        plan=publication.plan_of(showing),
        last=showing.publications[-1] if showing.publications else None,
        is_needed=publication.needs_publishing(showing),
        obstacle=obstacle,
    )


@blueprint.post("/<week>/publication")
@allow(LECTURERS)
def publish(week: str) -> Response:
    view = view_of(week)
    if "undo" in request.form:
        publication.take_back(view.term, view.results.folder, g.who)
        return confirmed(request.path, "Students no longer see this week's grades.")
    publication.require_complete(view.term, view.results.folder)
    publication.record_publication(showing_of(view, as_if_published=True), g.who)
    return confirmed(request.path, "The week is published.")
