"""Publish a week's grades, take that back, and mail each student their feedback."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from autograder.errors import InputError
from autograder.staff.gradebook.identity import Directory
from autograder.staff.record.facts import ResultsFolder
from autograder.staff.record.messages import Publication

from .accounts import Accounts
from .arguments import PathLike, name_list, user
from .feedback_mail import FeedbackMail
from .file_errors import reports_file_errors
from .mail import Delivery, MailServer
from .opening import Opened, folder_of_week, select_one
from .showing import Showing, covers, publications_of
from .term import Term
from .uploads import uploads_since


@dataclass
class WeekPublication:
    week: str
    published: bool = False
    address: str = ""  # of the course server, if there is one
    shown: list[str] = field(default_factory=list)
    withheld: dict[str, str] = field(default_factory=dict)  # each student's reason
    is_open: bool = False  # work can still earn points, so hidden inputs are left out
    to_mail: dict[str, str] = field(default_factory=dict)  # each student's address
    changed: list[str] = field(default_factory=list)  # those of them who were mailed other feedback before
    mailed_before: list[str] = field(default_factory=list)
    uncertain: list[str] = field(default_factory=list)  # sending stopped in the middle of their message
    not_mailed: dict[str, str] = field(default_factory=dict)  # each student's reason
    delivery: Delivery = field(default_factory=Delivery)


def is_published(term: Term, week: str) -> bool:
    """Whether the week with this name is published, in the results folder that the server shows."""
    with suppress(InputError):  # `status` reports it
        if term.record.facts(Publication, term.ids[week]) and (opened := folder_of_week(term, week)):
            return bool(publications_of(term, opened.folder))
    return False


def needs_publishing(showing: Showing) -> bool:
    cases = showing.results.cases.cases
    return not showing.publications or not all(
        covers(showing.publications, cases[row.student]) for row in showing.book.rows
    )


def require_complete(term: Term, folder: ResultsFolder) -> None:
    """Grades are published only when they have all the work and today's tests."""
    week = term.names[folder.week]
    if term.latest(folder).progress != "graded":
        cause = "Grading is under way, or was stopped midway"
    elif term.tests_have_changed(folder):
        cause = "The tests or settings have changed since it was graded"
    elif uploads_since(term.record, folder):
        cause = "The server has hand-ins that are not graded yet"
    else:
        return
    raise InputError(f"{week} cannot be published now. {cause}. Run `autograder grade {week}` first.")


def plan_of(showing: Showing) -> WeekPublication:
    plan = WeekPublication(showing.book.about.name, bool(showing.publications), is_open=showing.is_open)
    for row in showing.book.rows:
        if reason := showing.withheld(row):
            plan.withheld[row.student] = reason
        else:
            plan.shown.append(row.student)
    return plan


def record_publication(showing: Showing, who: str) -> None:
    """Nothing is added if the last publication already shows all of this work."""
    if not needs_publishing(showing):
        return
    folder = showing.results.folder
    rows = (row for row in showing.book.rows if not showing.withheld(row))
    scores = {row.student: row.grade.score for row in rows if row.grade.score is not None}
    showing.term.record.add(Publication(week=folder.week, folder=folder.folder, who=who, scores=scores))


def take_back(term: Term, folder: ResultsFolder, who: str) -> None:
    if publications_of(term, folder):
        term.record.add(Publication(week=folder.week, folder=folder.folder, who=who, shown=False))


def _showing(term: Term, opened: Opened) -> Showing:
    require_complete(term, opened.folder)
    results = term.results(*opened)
    results.cases.check_waivers()
    grades = term.grades([results])
    return Showing(term, grades, results, grades.book(results), as_if_published=True)


def _plan_mail(plan: WeekPublication, showing: Showing, again: list[str]) -> FeedbackMail:
    """Write the messages, and add to the plan who gets one."""
    directory = Directory(row.person for row in showing.book.rows)
    feedback_mail = FeedbackMail(showing, plan.address, {directory.called(name).id for name in again})
    plan.to_mail = {letter.person: letter.address for letter in feedback_mail.letters}
    plan.changed = feedback_mail.changed
    plan.mailed_before = feedback_mail.mailed_before
    plan.uncertain = feedback_mail.uncertain
    plan.not_mailed = feedback_mail.not_mailed
    return feedback_mail


@reports_file_errors
def publish(
    results: PathLike | int,
    *,
    mail: bool = False,
    again: Iterable[str] = (),
    undo: bool = False,
    dry_run: bool = False,
    confirm: Callable[[WeekPublication], bool] = lambda plan: True,
    course: PathLike | None = None,
) -> WeekPublication:
    """Let students see a week's grades, as `autograder publish` does.

    `confirm` gets the plan before anything is published or sent. `again` names students to mail once more.
    """
    names = name_list(again)
    if undo and (mail or dry_run):
        raise InputError("--undo goes with no other option. Mail that was sent cannot be taken back.")
    if names and not mail:
        raise InputError("--again names a student to mail once more, so it needs --mail.")
    term, opened = select_one(results, course)
    if undo:
        take_back(term, opened.folder, user())
        return WeekPublication(term.names[opened.folder.week])
    showing = _showing(term, opened)
    plan = plan_of(showing)
    plan.address = Accounts(term).address()
    server = MailServer.from_environment() if mail and not dry_run else None
    feedback_mail = _plan_mail(plan, showing, names) if mail else None
    last_fact = term.record.last_fact()
    if dry_run or not confirm(plan):
        return plan
    if term.record.last_fact() != last_fact:
        raise InputError("The term's record changed while this waited for your answer. Run it again.")
    term.remember(showing.results)
    record_publication(showing, user())
    plan.published = True
    if server and feedback_mail:
        plan.delivery = feedback_mail.send(server)
    return plan
