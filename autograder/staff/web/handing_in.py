"""The students' pages: their weeks, handing in, and receipts. `submit` uses the same routes, and gets JSON."""

from datetime import UTC, datetime
from io import BytesIO

from flask import Blueprint, abort, g, jsonify, redirect, render_template, request, send_file, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from autograder.staff.workflows.server import (
    MAX_FILES,
    MAX_UPLOAD_MB,
    TOO_LARGE,
    Receipt,
    Refusal,
    StudentWeek,
)
from autograder.student.standing import state_of, worth

from .access import SIGNED_IN, STUDENTS, allow, is_program

MAX_REQUEST_BYTES = (MAX_UPLOAD_MB + 1) * 2**20  # with room for the form around the files
blueprint = Blueprint("handing_in", __name__)
_STATUS = {"closed": 403, "late": 409, "files": 400, "size": 413, "rate": 429}


def _student_week(week: str) -> StudentWeek:
    """The week as it stands now for the student who is signed in."""
    student_week: StudentWeek | None = g.server.week_of(g.account.id, week, datetime.now(UTC))
    return student_week or abort(404, "There is no such week, or it has not been released yet.")


def _own_receipt(week: StudentWeek, code: str) -> Receipt:
    receipt = next((receipt for receipt in week.receipts() if receipt.code == code), None)
    return receipt or abort(404, "You have no hand-in with that receipt.")


@blueprint.get("/")
@allow(SIGNED_IN)
def home() -> Response | str:
    if g.account.role not in STUDENTS:
        return redirect(url_for("pages.home"))
    return render_template("course/home.html", weeks=g.server.weeks_of(g.account.id, datetime.now(UTC)))


def _week_page(week: StudentWeek, problem: str = "") -> str:
    limits = {"max_mb": MAX_UPLOAD_MB, "max_files": MAX_FILES, "too_large": TOO_LARGE}
    return render_template("course/week.html", week=week, problem=problem, **limits)


@blueprint.get("/week/<week>")
@allow(STUDENTS)
def week(week: str) -> str:
    return _week_page(_student_week(week))


def _sent_files() -> list[tuple[str, bytes]]:
    request.max_content_length = MAX_REQUEST_BYTES
    try:
        return [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]
    except RequestEntityTooLarge:
        raise Refusal("size", TOO_LARGE) from None


@blueprint.post("/week/<week>")
@allow(STUDENTS)
def hand_in(week: str) -> Response | tuple[Response | str, int]:
    student_week = _student_week(week)
    try:
        receipt = student_week.hand_in(_sent_files(), request.form.get("days_late", 0, int))
    except Refusal as refusal:
        status = _STATUS[refusal.kind]
        if is_program():
            cost = student_week.cost_text() if refusal.kind == "late" else ""
            days_late = student_week.days_late
            return jsonify(error=str(refusal), kind=refusal.kind, days_late=days_late, cost=cost), status
        return _week_page(student_week, str(refusal)), status
    if is_program():
        return _as_json(student_week, receipt), 201
    return redirect(url_for(".receipt", week=week, code=receipt.code), 303)


def _as_json(week: StudentWeek, receipt: Receipt) -> Response:
    check = receipt.check
    result = receipt.public_result()
    return jsonify(
        receipt=receipt.code,
        time=receipt.clock,
        timing=receipt.timing,
        page=url_for(".receipt", week=week.name, code=receipt.code),
        checked=bool(check),
        files=check.files if check else [],
        notes=receipt.notes,
        summary=receipt.summary,
        result=result.model_dump(mode="json") if result else None,
    )


@blueprint.get("/week/<week>/receipt/<code>")
@allow(STUDENTS)
def receipt(week: str, code: str) -> Response | str:
    student_week = _student_week(week)
    receipt = _own_receipt(student_week, code)
    if is_program():
        return _as_json(student_week, receipt)
    return render_template(
        "course/receipt.html",
        week=student_week,
        receipt=receipt,
        result=receipt.public_result(),
        state_of=state_of,
        worth=worth,
    )


@blueprint.get("/week/<week>/receipt/<code>/files")
@allow(STUDENTS)
def files(week: str, code: str) -> Response:
    """Always as a download, so that a student's file is never a page of the server."""
    name, data = _own_receipt(_student_week(week), code).download()
    return send_file(BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)
