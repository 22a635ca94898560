"""The students' page with a published grade, its feedback, and their regrade requests."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from werkzeug import Response

from autograder.errors import InputError
from autograder.staff.workflows.publication import is_published
from autograder.staff.workflows.regrades import MAX_QUESTION, PublishedGrade

from .access import STUDENTS, allow

blueprint = Blueprint("own_grades", __name__)


@blueprint.app_template_global("is_published")
def _is_published(week: str) -> bool:
    term = g.server.term
    return week in term.ids and is_published(term, week)


@contextmanager
def _published_grade(week: str) -> Iterator[PublishedGrade]:
    """The grades are the desk's, so a student sees a change as soon as it is saved."""
    absent = "There is no published grade for you in this week."
    if not _is_published(week):
        abort(404, absent)
    desk = g.server.desk
    with desk.lock:
        desk.follow(g.server.term)
        if week not in desk.folders:
            abort(503, "This week is being graded again. Try again in a few minutes.")
        yield PublishedGrade.of(desk.view(week), g.account.id) or abort(404, absent)


def _page(published: PublishedGrade, problem: str = "") -> str:
    return render_template("course/grade.html", grade=published, problem=problem, limit=MAX_QUESTION)


@blueprint.get("/week/<week>/grade")
@allow(STUDENTS)
def grade(week: str) -> str:
    with _published_grade(week) as published:
        return _page(published)


@blueprint.post("/week/<week>/grade")
@allow(STUDENTS)
def ask(week: str) -> Response | tuple[str, int]:
    with _published_grade(week) as published:
        try:
            asked = published.ask(request.form.get("part", ""), request.form.get("text", ""))
        except InputError as error:
            return _page(published, str(error)), 400
    return redirect(url_for(".grade", week=week, _anchor=f"request-{asked.id}"), 303)
