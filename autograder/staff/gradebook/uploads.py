"""Put a gradebook's grades into the file that an LMS imports, and say who is left out and why."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from autograder.display import number
from autograder.staff.lms.models import FinishedGrade, Group, Person
from autograder.staff.lms.uploads import Filled, Request, Upload

from .book import Book, Row
from .identity import Directory, group_key

_PERSONAL = {"adjusted", "set", "exercise-set", "excused", "slip-days", "slip-days-left"}


@dataclass
class Export:
    files: dict[str, str | bytes] = field(
        default_factory=dict
    )  # by the ending of their names, the main one first
    count: int = 0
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
    lines = (
        []
        if row.grade.score is None
        else [f"Grade: {number(row.grade.score)} of {number(row.grade.max_score)}."]
    )
    lines += row.notes
    for finding in row.work.findings if row.work else ():
        text = finding.open_message if still_open else finding.message
        lines.append(f"{finding.exercise}, cost {number(finding.cost)}: {text}")
    return "\n".join(lines)


def request_for(book: Book, column: str | None = None, out_of: float | None = None) -> Request:
    policy = book.terms.policy
    has_late_policy = bool(policy.late_percent_per_day or policy.slip_days)
    return Request(
        book.titles, book.terms.max_score, column, out_of, policy.lms_late_penalty, has_late_policy
    )


def _attachment(row: Row) -> int:
    return row.work.record.attachment if row.work else 0


def _groups(book: Book, *, still_open: bool) -> dict[str, Group]:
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
            scores = {each.grade.score for each in members if each.grade.status != "excused"}
            summaries = {_summary(each, still_open=still_open) for each in members}
            groups[row.student] = Group(row.person.group, len(scores) <= 1, len(summaries) == 1)
    return groups


def finished(
    row: Row, page: Callable[[str], Path], group: Group | None = None, *, still_open: bool = True
) -> FinishedGrade:
    grade, upload = row.grade, row.upload
    kinds = {reason.kind for reason in grade.reasons}
    # nbgrader can finish the marking, so it gets the tests' points when marks are all that is lacking.
    holds = {reason.kind for reason in grade.reasons if reason.role == "hold"} - {
        "unmarked",
        "answer-changed",
    }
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
    upload: Upload,
    places: Mapping[str, list[Person | None]],
    page: Callable[[str], Path],
    *,
    still_open: bool,
) -> dict[str, list[Filled]]:
    """What would be written for each student. The value is empty if they have no grade."""
    groups, candidates = _groups(book, still_open=still_open), {}
    for row in book.rows:
        if row.grade.score is not None:
            share = row.grade.score / row.grade.max_score
            value = number(math.floor(100 * share * upload.most + 1e-6) / 100)
        else:
            value = upload.EXCUSED if row.grade.status == "excused" else ""
        grade = finished(row, page, groups.get(row.student), still_open=still_open)
        candidates[row.student] = [Filled(grade, person, value) for person in places[row.student]]
    return candidates


def fill(book: Book, upload: Upload, page: Callable[[str], Path], *, still_open: bool = True) -> Export:
    """While the week is `still_open`, the comments hold no input or answer of a hidden test."""
    export, filled = Export(column=upload.heading, out_of=upload.most), []
    places, problems = _places(book, upload)
    candidates = _candidates(book, upload, places, page, still_open=still_open)
    upload.preview([one for own in candidates.values() for one in own])
    for row in book.rows:
        excused = row.grade.status == "excused"
        if row.grade.score is None and not (excused and upload.EXCUSED):
            advice = f" Enter that in {upload.NAME} by hand." if excused else ""
            export.left_out[row.label] = why_no_grade(row) + advice
            continue
        if row.student in problems:
            export.left_out[row.label] = problems[row.student]
            continue
        for one in candidates[row.student]:
            if upload.is_excused(one.person) and not excused:
                export.left_out[row.label] = f"{upload.NAME} has them excused."
            elif refusal := upload.refusal(one) or upload.penalty_refusal(one):
                export.left_out[row.label] = refusal
            else:
                filled.append(one)
                if by_hand := upload.by_hand(one):
                    export.left_out[row.label] = by_hand
    known = {person for people in places.values() for person in people}
    template = Directory(upload.people or ())
    known |= {person for each in book.dropped for person in template.find(each.ids, each.name).people}
    for person in upload.people or () if book.about.whole_class else ():
        if person not in known:
            label = f"{person.id} ({person.name})" if person.name else person.id
            export.left_out.setdefault(label, "They are in the template, and no work is matched with them.")
    imported = [each for each in filled if not upload.by_hand(each)]
    export.files, export.count, export.remarks = upload.files(filled), len(imported), upload.remarks
    export.apart = upload.apart
    if upload.people is not None:
        changes = [old for each in imported if not _same(old := upload.current(each.person), each.value)]
        export.changed, export.replaced = len(changes), sum(bool(old.strip("-")) for old in changes)
    return export


def _same(old: str, new: str) -> bool:
    try:
        return float(old.replace(",", ".")) == float(new)
    except ValueError:
        return old.casefold() == new.casefold()


def _places(book: Book, upload: Upload) -> tuple[dict[str, list[Person | None]], dict[str, str]]:
    """Each student's rows in the template, and the reason for each student who cannot be placed."""
    if upload.people is None:
        unsure = (row for row in book.rows if not row.listed and row.person.ids[0].kind == "own")
        return {row.student: [None] for row in book.rows}, {row.student: why_no_grade(row) for row in unsure}
    directory, places, problems = Directory(upload.people), dict[str, list[Person | None]](), {}
    for row in book.rows:
        people, candidates = directory.find(row.person.ids, row.name)
        places[row.student] = [*people]
        if not people:
            near = " or ".join(
                person.id for person in candidates or directory.resembling(row.student, row.name)
            )
            problems[row.student] = "Not found in the template." + (near and f" It could be {near}.")
    # Someone who handed nothing in makes no claim to a row.
    claims = [
        (person, row.student)
        for row in book.rows
        if row.upload or row.grade.score is not None
        for person in places[row.student]
    ]
    counts, rivals = Counter(person for person, _ in claims), dict[Person | None, list[str]]()
    for person, student in claims:
        if counts[person] > 1:
            rivals.setdefault(person, []).append(student)
    for students in rivals.values():
        problems |= dict.fromkeys(students, f"{' and '.join(students)} match the same row of the template.")
    return places, problems
