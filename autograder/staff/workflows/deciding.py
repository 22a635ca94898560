"""Decide what the record cannot know, and retire what should not count."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from autograder.errors import InputError
from autograder.staff.gradebook.case import Case
from autograder.staff.gradebook.deadlines import is_past
from autograder.staff.gradebook.identity import Directory
from autograder.staff.lms.models import When
from autograder.staff.record.facts import Decision, Forgetting, HandIn
from autograder.staff.reports.results_files import ScoreChange

from .arguments import PathLike, user
from .file_errors import reports_file_errors
from .opening import Opened, is_copy, select_one
from .results_folders import refresh, require_graded
from .term import Results, Term

Students = str | Iterable[str]


@dataclass(frozen=True)
class Decided:
    students: dict[str, list[str]]  # those whom it is about, each with what was in doubt
    changes: list[ScoreChange]
    remarks: list[str]


def _cases_of(results: Results, students: Students) -> list[Case]:
    cases = results.cases.cases
    directory = Directory(case.person for case in cases.values())
    names = [students] if isinstance(students, str) else students
    return [cases.get(name) or cases[directory.called(name).id] for name in names]


def _moment(results: Results, text: str, cases: list[Case]) -> datetime:
    """The time must be one at which each of these students' work can have come."""
    try:
        moment = results.cases.deadlines.moment(When(text))
    except ValueError as error:
        raise InputError(f"--at: {error}") from None
    for case in cases:
        hand_ins = [timed.version.hand_in for timed in case.in_doubt()]
        if not any(_can_have_come(hand_in, moment) for hand_in in hand_ins):
            raise InputError(
                f"No work of {case.person.id} that is in doubt can have come at {text}. To overrule the record, "
                "type the time under `submitted` in the roster."
            )
    return moment


def _can_have_come(hand_in: HandIn, moment: datetime) -> bool:
    is_too_early = hand_in.earliest and is_past(moment, hand_in.earliest)
    return not is_too_early and not (hand_in.latest and is_past(hand_in.latest, moment))


def _nothing_to_settle(case: Case, live: set[int], *, undo: bool) -> str:
    student = case.person.id
    if undo:
        return f"Nothing has been settled for {student}."
    if _decided_for(case, live):
        return (
            f"The time of {student} is settled already. To decide again, first run this command with --undo."
        )
    return f"No time of {student} is in doubt. To overrule a time, type it under `submitted` in the roster."


def _decided_for(case: Case, live: set[int]) -> list[int]:
    """The hand-ins and looks of the student's team that have a decision."""
    owned = [sent.submissions for sent in case.situation.team.sent]
    hand_ins = [version.hand_in.id for own in owned for version in own.versions]
    looks = [look.id for own in owned if own.repository for look in own.repository.looks]
    return [number for number in (*hand_ins, *looks) if number in live]


def _written(term: Term, opened: Opened, students: dict[str, list[str]]) -> Decided:
    (published,) = refresh(term, [opened], with_todays_tests=False)
    return Decided(students, published.changes, published.book.remarks)


@reports_file_errors
def settle(
    week: PathLike | int,
    students: Students = (),
    *,
    on_time: bool = False,
    late: bool = False,
    at: str | None = None,
    undo: bool = False,
    why: str = "",
    course: PathLike | None = None,
) -> Decided:
    """Decide the times that are in doubt, as `autograder settle` does. With no decision, it only lists them."""
    if (given := sum([on_time, late, at is not None, undo])) > 1:
        raise InputError("Give only one of --on-time, --late, --at and --undo.")
    term, opened = select_one(week, course)
    require_graded(term, opened, with_todays_tests=False)
    grades = term.grades([results := term.results(*opened)])
    named = _cases_of(results, students)
    if at is not None and not named:
        raise InputError("--at gives one student's time, so name that student.")
    cases = named or [case for case in results.cases.cases.values() if not case.person.dropped]
    rows = {case.person.id: grades.gradebooks.row(results.cases, case.person.id) for case in cases}
    latest = {each.about: each for each in term.record.facts(Decision, opened.folder.week)}
    live = {number for number, decision in latest.items() if decision.choice}
    subjects = {}
    for case in cases:
        row = rows[case.person.id]
        # A failed fetch is best tried again, so it is given up only for a student who is named.
        in_doubt = [*row.in_doubt, *(row.unfetched if named else ())]
        subjects[row.student] = _decided_for(case, live) if undo else in_doubt
        if named and not subjects[row.student]:
            raise InputError(_nothing_to_settle(case, live, undo=undo))
    listed = {student: [] if undo else rows[student].doubts for student, own in subjects.items() if own}
    if not given or not listed:
        return Decided(listed, [], [])
    choice: Literal["earliest", "latest", "at"] | None = "earliest" if on_time else "latest" if late else "at"
    moment = None if at is None else _moment(results, at, named)
    with term.record.writing():
        for about in sorted({number for own in subjects.values() for number in own}):
            fields = {"choice": None if undo else choice, "at": moment, "who": user(), "why": why}
            term.record.add(Decision.model_validate({"week": opened.folder.week, "about": about, **fields}))
    return _written(term, opened, listed)


@reports_file_errors
def forget(
    week: PathLike | int,
    *,
    students: Students = (),
    source: PathLike | None = None,
    why: str = "",
    course: PathLike | None = None,
) -> Decided:
    """Retire a source, some students' results, or a whole results folder, as `autograder forget` does."""
    term, opened = select_one(week, course)
    folder, names = opened.folder, [students] if isinstance(students, str) else list(students)
    if is_copy(term, folder, opened.path):
        raise InputError(f"{opened.path} is only a copy of {term.path_of(folder)}, and counts for nothing.")
    if not names and source is None:
        if Path(str(week)).resolve() != opened.path:
            raise InputError(
                f"Say what to forget with --student or --source. To retire all, name {opened.path}."
            )
        term.update(folder, progress="forgotten")
        return Decided({}, [], [f"{opened.path} no longer counts, and you can delete it."])
    results = term.results(*opened)
    submissions = [name for name in names if name in results.submissions]
    for case in _cases_of(results, (name for name in names if name not in results.submissions)):
        own = [
            sent.submissions.name
            for sent in case.situation.team.sent
            if len(sent.by) > 1 or sent.by[0].id == case.person.id
        ]
        if not own:
            raise InputError(f"{case.person.id} has handed in nothing that could be forgotten.")
        submissions += own
    chosen = "" if source is None else _source(results, source)
    term.record.add(
        Forgetting(
            week=folder.week,
            folder=folder.folder,
            source=chosen,
            names=tuple(submissions),
            who=user(),
            why=why,
        )
    )
    return _written(term, opened, {name: [] for name in submissions})


def _source(results: Results, given: PathLike) -> str:
    """By its path, which need not exist any more, or by its name."""
    known = list(dict.fromkeys(download.source for download in results.contents.downloads))
    found = [each for each in known if each == results.contents.source_at(Path(given).resolve())[0]]
    found = found or [each for each in known if Path(each).name == str(given)]
    if len(found) != 1:
        raise InputError(
            f"{given} is not one of the sources of {results.path}, which are: {', '.join(known)}."
        )
    return found[0]
