"""Put a gradebook's grades into the file that an LMS imports, and say who is left out and why."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from autograder.display import number
from autograder.staff.lms.models import FinishedGrade, Person, StudentGroup
from autograder.staff.lms.uploads import Filled, LmsUpload, UploadRequest

from .book import Book, Row
from .identity import Directory, group_key

# The reasons that concern one student, and that the other members of their group must not see.
_PERSONAL = {"adjusted", "set", "exercise-set", "excused", "slip-days", "slip-days-left"}
_WAITS_FOR_MARKS = {"unmarked", "answer-changed"}


@dataclass
class GradeExport:
    """The files that an export has made, and what the instructor is told of them."""

    # The key is the ending of the file's name. The main file comes first.
    files: dict[str, str | bytes] = field(default_factory=dict)
    count: int = 0  # how many grades the files hold
    apart: int = 0  # how many of those are not in the main file
    column: str = ""
    out_of: float | None = None
    changed: int | None = None  # how many differ from what the other system has, if that is known
    replaced: int = 0  # how many of those take the place of an earlier grade
    left_out: dict[str, str] = field(default_factory=dict)  # students, with the reason
    remarks: list[str] = field(default_factory=list)


def why_no_grade(row: Row) -> str:
    return "Excused." if row.grade.status == "excused" else " ".join(row.concerns)


def _summary(row: Row, *, still_open: bool) -> str:
    lines = []
    if row.grade.score is not None:
        lines.append(f"Grade: {number(row.grade.score)} of {number(row.grade.max_score)}.")
    lines += row.notes
    findings = row.work.findings if row.work else ()
    for finding in findings:
        text = finding.open_message if still_open else finding.message
        lines.append(f"{finding.exercise}, cost {number(finding.cost)}: {text}")
    return "\n".join(lines)


def request_for(book: Book, column: str | None = None, out_of: float | None = None) -> UploadRequest:
    policy = book.terms.policy
    has_late_policy = bool(policy.late_percent_per_day or policy.slip_days)
    return UploadRequest(
        book.titles, book.terms.max_score, column, out_of, policy.lms_late_penalty, has_late_policy
    )


def _attachment(row: Row) -> int:
    return row.work.record.attachment if row.work else 0


def _groups(book: Book, *, still_open: bool) -> dict[str, StudentGroup]:
    """Each member's group: all who have their group's name or their file in Canvas, with a grade or without."""
    sharing: dict[str | int, list[Row]] = {}
    keys: dict[str, tuple[str | int, ...]] = {
        row.student: (group_key(row.person.group), _attachment(row)) for row in book.rows
    }
    for row in book.rows:
        for key in keys[row.student]:
            if key:
                sharing.setdefault(key, []).append(row)
    groups = {}
    for row in book.rows:
        members = [member for key in keys[row.student] for member in sharing.get(key, ())]
        if group_key(row.person.group) or len(members) > 1:
            scores = {member.grade.score for member in members if member.grade.status != "excused"}
            summaries = {_summary(member, still_open=still_open) for member in members}
            groups[row.student] = StudentGroup(row.person.group, len(scores) <= 1, len(summaries) == 1)
    return groups


def finished(
    row: Row, page: Callable[[str], Path], group: StudentGroup | None = None, *, still_open: bool = True
) -> FinishedGrade:
    grade, upload = row.grade, row.upload
    kinds = {reason.kind for reason in grade.reasons}
    # nbgrader can finish the marking, so it gets the tests' points when marks are all that is lacking.
    holds = {reason.kind for reason in grade.reasons if reason.role == "hold"} - _WAITS_FOR_MARKS
    return FinishedGrade(
        student=row.student,
        name=row.name,
        ids=row.person.ids,
        score=grade.score,
        feedback=page(row.student),
        lms=upload.work.record.lms if upload else "",
        submission=upload.work.id if upload else None,
        sender=upload.sender if upload else None,
        exercises={} if holds or grade.status == "excused" else grade.exercises,
        marks={question: mark.points for question, mark in grade.marks.items()},
        summary=_summary(row, still_open=still_open),
        file=upload.file if upload else "",
        attachment=_attachment(row),
        group=group,
        is_personal=bool(kinds & _PERSONAL),
        late_percent=grade.late_percent,
        was_late=bool(grade.late_percent or kinds & {"late", "slip-days"}),
        has_late_version=bool(kinds & {"best-version", "closed"}),
    )


def _candidates(
    book: Book,
    upload: LmsUpload,
    places: Mapping[str, list[Person | None]],
    page: Callable[[str], Path],
    *,
    still_open: bool,
) -> dict[str, list[Filled]]:
    """What would be written for each student. The value is empty if they have no grade."""
    groups = _groups(book, still_open=still_open)
    candidates = {}
    for row in book.rows:
        if row.grade.score is not None:
            share = row.grade.score / row.grade.max_score
            # This rounds down to hundredths, and allows for the rounding error of a float.
            value = number(math.floor(100 * share * upload.most + 1e-6) / 100)
        else:
            value = upload.EXCUSED if row.grade.status == "excused" else ""
        grade = finished(row, page, groups.get(row.student), still_open=still_open)
        candidates[row.student] = [Filled(grade, person, value) for person in places[row.student]]
    return candidates


def fill(
    book: Book, upload: LmsUpload, page: Callable[[str], Path], *, still_open: bool = True
) -> GradeExport:
    """While the week is `still_open`, the comments hold no input or answer of a hidden test."""
    places, problems = _places(book, upload)
    candidates = _candidates(book, upload, places, page, still_open=still_open)
    export = GradeExport(column=upload.heading, out_of=upload.most)
    upload.preview([entry for entries in candidates.values() for entry in entries])
    filled, export.left_out = _accepted(book, upload, candidates, problems)
    if book.about.whole_class:
        for person in _only_in_template(book, upload, places):
            label = f"{person.id} ({person.name})" if person.name else person.id
            export.left_out.setdefault(label, "They are in the template, and no work is matched with them.")
    imported = [entry for entry in filled if not upload.by_hand(entry)]
    export.files = upload.files(filled)
    export.count = len(imported)
    export.remarks = upload.remarks
    export.apart = upload.apart
    if upload.people is not None:
        pairs = [(upload.current(entry.person), entry.value) for entry in imported]
        old_values = [old for old, new in pairs if not _same(old, new)]
        export.changed = len(old_values)
        export.replaced = sum(bool(old.strip("-")) for old in old_values)  # an LMS may write "-" for no grade
    return export


def _accepted(
    book: Book, upload: LmsUpload, candidates: Mapping[str, list[Filled]], problems: Mapping[str, str]
) -> tuple[list[Filled], dict[str, str]]:
    """The entries that go into the files, and the reason for each student whose grade will not be imported."""
    filled = []
    left_out = {}
    for row in book.rows:
        excused = row.grade.status == "excused"
        if row.grade.score is None and not (excused and upload.EXCUSED):
            advice = f" Enter that in {upload.NAME} by hand." if excused else ""
            left_out[row.label] = why_no_grade(row) + advice
            continue
        if row.student in problems:
            left_out[row.label] = problems[row.student]
            continue
        for entry in candidates[row.student]:
            if upload.is_excused(entry.person) and not excused:
                left_out[row.label] = f"{upload.NAME} has them excused."
            elif refusal := upload.refusal(entry) or upload.penalty_refusal(entry):
                left_out[row.label] = refusal
            else:
                filled.append(entry)
                if by_hand := upload.by_hand(entry):
                    left_out[row.label] = by_hand
    return filled, left_out


def _only_in_template(
    book: Book, upload: LmsUpload, places: Mapping[str, list[Person | None]]
) -> list[Person]:
    """Those in the template who have no row in the gradebook, and have not dropped the course."""
    template = Directory(upload.people or ())
    known = {person for people in places.values() for person in people}
    for dropped in book.dropped:
        known.update(template.find(dropped.ids, dropped.name).people)
    return [person for person in template.people if person not in known]


def _same(old: str, new: str) -> bool:
    try:
        return float(old.replace(",", ".")) == float(new)
    except ValueError:
        return old.casefold() == new.casefold()


def _places(book: Book, upload: LmsUpload) -> tuple[dict[str, list[Person | None]], dict[str, str]]:
    """Each student's rows in the template, and the reason for each student who cannot be placed."""
    if upload.people is None:
        unsure = (row for row in book.rows if not row.listed and row.person.ids[0].kind == "own")
        return {row.student: [None] for row in book.rows}, {row.student: why_no_grade(row) for row in unsure}
    directory = Directory(upload.people)
    places: dict[str, list[Person | None]] = {}
    problems = {}
    for row in book.rows:
        people, candidates = directory.find(row.person.ids, row.name)
        places[row.student] = [*people]
        if not people:
            near = " or ".join(
                person.id for person in candidates or directory.resembling(row.student, row.name)
            )
            problems[row.student] = "Not found in the template."
            if near:
                problems[row.student] += f" It could be {near}."
    claimants: dict[Person | None, list[str]] = {}
    for row in book.rows:
        # Someone who handed nothing in makes no claim to a row.
        if row.upload or row.grade.score is not None:
            for place in places[row.student]:
                claimants.setdefault(place, []).append(row.student)
    for students in claimants.values():
        if len(students) > 1:
            problems |= dict.fromkeys(
                students, f"{' and '.join(students)} match the same row of the template."
            )
    return places, problems
