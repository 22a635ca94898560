"""Where each week of the term stands, and what to do next."""

import os
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.gradebook.deadlines import CLOSED, Deadline, Deadlines, is_past
from autograder.staff.gradebook.policy import Terms
from autograder.staff.gradebook.timing import week_argument
from autograder.staff.lms.models import Person
from autograder.staff.record.collected import CollectedWork
from autograder.staff.record.facts import Release, ResultsFolder
from autograder.staff.record.messages import Mailing, ServerAddress
from autograder.staff.record.places import places
from autograder.staff.record.uploads import Upload
from autograder.staff.record.weeks import released_weeks

from .arguments import PathLike, open_course
from .exporting import current_exports
from .feedback_mail import FeedbackMail, last_mailings
from .file_errors import reports_file_errors
from .mail import SERVER as MAIL_SERVER
from .opening import folder_of_week, open_term
from .publication import needs_publishing, plan_of
from .regrades import threads_of
from .results_folders import is_current
from .showing import Showing
from .students_repositories import find_repositories, weeks_in
from .term import Grades, Results, Term
from .uploads import uploads_since

# The kinds of reason for holding a grade, by the step that removes them.
_FETCH = {"fetch-failed", "not-fetched", "never-fetched"}
_MARK = {"unmarked", "answer-changed"}
_GRADE = {"not-run", "other-tests", "other-points"}
_EXPORT_FORMATS = {"canvas", "moodle", "blackboard", "brightspace"}


@dataclass(frozen=True)
class Boundary:
    """A due time, with the times at which its repositories should be fetched."""

    who: str
    due: str
    closes: str = ""
    next_fetch: str = ""


@dataclass
class WeekStatus:
    week: str
    released: bool = False
    students: int = 0
    handed_in: int = 0
    graded: int = 0  # those who have a grade, or are excused
    unmarked: int | None = None  # None if the week has no written points
    published: bool | None = None  # whether the results folder shows today's grades; None if it is not graded
    shown: int | None = None  # how many students may see their feedback; None until `publish`
    mailed: int = 0  # how many have been sent feedback
    regrades: int = 0  # the requests that wait for a reply
    held: dict[str, list[str]] = field(default_factory=dict)  # each reason, with the students
    boundaries: list[Boundary] = field(default_factory=list)
    problem: str = ""
    next: str = ""  # the command to run; nothing once the current grades are exported
    path: Path | None = None


@reports_file_errors
def status(*, course: PathLike | None = None) -> list[WeekStatus]:
    """Each week's state, as `autograder status` shows it. No grade or results folder is changed."""
    term = open_term(open_course(course))
    now = datetime.now(UTC)
    released = {term.names[week] for week in released_weeks(term.record) if week in term.names}
    released |= weeks_in(find_repositories(term.course, term.record), term.course)
    weeks = {name: WeekStatus(name, released=name in released) for name in term.ids}
    loaded: dict[str, Results] = {}
    for name, week in weeks.items():
        try:
            if opened := folder_of_week(term, name):
                loaded[name] = term.results(*opened)
        except InputError as error:
            week.problem = str(error)
    grades = term.grades(list(loaded.values()))
    for name, week in weeks.items():
        try:
            if name in loaded:
                _describe_graded(term, week, loaded[name], grades, now)
            elif not week.problem:
                _describe_ungraded(term, week, now)
        except InputError as error:
            week.problem = str(error) if week.released or name in loaded else ""
    return list(weeks.values())


def _deadlines(terms: Terms, people: list[Person]) -> dict[Deadline, str]:
    """Each different deadline, with those who have it."""
    deadlines = Deadlines(terms, people)
    labels = {deadlines.general: ["everyone"]} if deadlines.general else {}
    for person in people:
        if person.dropped:
            continue
        deadline = deadlines.of([person])
        if deadline and deadline != deadlines.general:
            is_extended = deadline.due not in terms.sections.values()
            label = person.id if is_extended or not person.sections else f"section {person.sections[-1]}"
            labels.setdefault(deadline, []).append(label)
    return {deadline: ", ".join(dict.fromkeys(names)) for deadline, names in labels.items()}


def _boundaries(terms: Terms, people: list[Person], now: datetime) -> list[Boundary]:
    has_repositories = any(person.repo for person in people)
    most_slip_days = max([terms.policy.slip_days, *(person.slip_days or 0 for person in people)])
    boundaries = []
    for deadline, who in sorted(_deadlines(terms, people).items(), key=lambda pair: pair[0].due):
        day = deadline.day(now + timedelta(minutes=1))
        end = deadline.last_moment(most_slip_days)
        is_open = day != CLOSED and not (end and is_past(end, now))
        boundaries.append(
            Boundary(
                who,
                deadline.text(deadline.due),
                deadline.text(deadline.closes) if deadline.closes else "",
                deadline.text(deadline.boundary(day)) if has_repositories and is_open else "",
            )
        )
    return boundaries


def _describe_ungraded(term: Term, week: WeekStatus, now: datetime) -> None:
    collected = CollectedWork(term.record, term.ids[week.week]).students()
    uploaded = {upload.student for upload in term.record.facts(Upload, term.ids[week.week])}
    week.released = week.released or bool(collected or uploaded)
    argument = week_argument(week.week, term.packages)
    students = next(
        (str(release.path) for release in reversed(term.record.facts(Release))), "STUDENTS_FOLDER"
    )
    week.next = f"autograder release {students} --through {argument}"
    terms, directory = term.roster_of(week.week)
    people = directory.people
    week.students = sum(not person.dropped for person in people)
    fetched = {
        name
        for name, (_, repository) in collected.items()
        if any(hand_in.holds_work for hand_in in repository.hand_ins)
    }
    week.handed_in = len(fetched | uploaded)
    week.boundaries = _boundaries(terms, people, now)
    is_due = bool(terms.earliest_due and is_past(terms.earliest_due, now))
    begun = [
        folder
        for folder in places(term.record, ResultsFolder, term.ids[week.week])
        if folder.progress == "new"
    ]
    if begun:  # a `grade` was stopped before its first result
        week.released = True
        week.next = _grade_command(argument, begun[-1], term.path_of(begun[-1]))
    elif uploaded or (collected and (is_due or not terms.due)):
        week.next = f"autograder grade {argument}"
    elif (week.released or is_due) and any(person.repo for person in people):
        week.next = f"autograder collect {argument}"
    elif week.released or is_due:
        week.next = f"autograder grade {argument} DOWNLOAD"


def _describe_graded(term: Term, week: WeekStatus, results: Results, grades: Grades, now: datetime) -> None:
    book = grades.book(results)
    cases = results.cases
    week.released = True
    week.path = results.path
    week.students = len(book.rows)
    uploaded = {upload.student for upload in uploads_since(term.record, results.folder)}
    with_work = {row.student for row in book.rows if cases.cases[row.student].situation.timeline.senders}
    week.handed_in = len(with_work | uploaded)
    week.graded = sum(row.grade.score is not None or row.grade.status == "excused" for row in book.rows)
    is_graded = results.folder.progress == "graded" and not term.tests_have_changed(results.folder)
    is_graded = is_graded and not uploaded
    week.published = is_graded and is_current(results, book)
    week.boundaries = _boundaries(book.terms, cases.rules.roster.directory.people, now)
    kinds: set[str] = set()
    for row in book.rows:
        if not row.is_held:
            continue
        kinds |= {reason.kind for reason in row.grade.reasons if reason.role == "hold"}
        for reason in row.doubts:
            week.held.setdefault(reason, []).append(row.student)
    if book.terms.written_points:
        week.unmarked = sum(any(reason.kind in _MARK for reason in row.grade.reasons) for row in book.rows)
    showing = Showing(term, grades, results, book)
    _describe_publication(week, showing)
    week.next = _next_command(term, week, showing, kinds, is_graded=is_graded)


def _describe_publication(week: WeekStatus, showing: Showing) -> None:
    record = showing.term.record
    folder = showing.results.folder
    if showing.publications:
        week.shown = len(plan_of(showing).shown)
    mailings = last_mailings(record.facts(Mailing, folder.week, folder.folder))
    week.mailed = sum(mailing.step == "sent" for mailing in mailings.values())
    week.regrades = sum(not thread.replies for thread in threads_of(record, folder.week))


def _publish_command(week: str, showing: Showing) -> str:
    """Only for a course that has a server, or that sends mail."""
    record = showing.term.record
    folder = showing.results.folder
    command = f"autograder publish {week if folder.usual else showing.results.path}"
    has_server = bool(record.last_of(ServerAddress))
    if has_server and needs_publishing(showing):
        return command
    uses_mail = record.facts(Mailing, folder.week, folder.folder) or (
        not has_server and MAIL_SERVER in os.environ
    )
    if uses_mail and (needs_publishing(showing) or FeedbackMail(showing, "", ()).letters):
        return f"{command} --mail"
    return ""


def _grade_command(week: str, folder: ResultsFolder, path: Path) -> str:
    return f"autograder grade {week}" if folder.usual else f"autograder grade {week} --out {path}"


def _next_command(term: Term, week: WeekStatus, showing: Showing, holds: set[str], *, is_graded: bool) -> str:
    results = showing.results
    book = showing.book
    argument = week_argument(week.week, term.packages)
    grade = _grade_command(argument, results.folder, results.path)
    if not is_graded or holds & _GRADE:
        return grade
    if holds & _FETCH:
        return f"autograder collect {argument}"
    if "settle" in holds:
        return f"autograder settle {argument}"
    if holds & _MARK:
        return f"autograder serve {argument}"
    if not week.published:
        return grade
    if command := _publish_command(argument, showing):
        return command
    systems = {row.work.record.lms for row in book.rows if row.work} & _EXPORT_FORMATS
    exported = current_exports(term.record, results.folder, book)
    if exported and (exported & systems or not systems):
        return ""
    return f"autograder export {min(systems, default='FORMAT')} {argument}"
