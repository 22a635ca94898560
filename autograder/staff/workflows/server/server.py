"""The term that a course server serves. It is read again when its files change."""

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.gradebook.deadlines import CLOSED
from autograder.staff.record.uploads import Upload, Uploads
from autograder.staff.record.weeks import released_weeks
from autograder.staff.workflows.accounts import Account, Accounts
from autograder.staff.workflows.arguments import PathLike, open_course
from autograder.staff.workflows.desk import Desk
from autograder.staff.workflows.file_errors import reports_file_errors
from autograder.staff.workflows.opening import folder_of_week, open_term, term_of_folder
from autograder.staff.workflows.term import Term
from autograder.staff.workflows.uploads import uploads_since
from autograder.trusted.course import find_course

from .slip_days import GradedWeeks
from .student_week import StudentWeek
from .week_rules import WeekRules


def checked_address(url: str) -> str:
    """The address as a browser writes it in an `Origin` header."""
    match = re.fullmatch(r"(https?)://(\[[\w:]+\]|[\w.-]+)(?::(\d{1,5}))?/?", url.strip().lower(), re.ASCII)
    if not match or int(match[3] or 0) > 65535:
        raise InputError(
            f"{url!r} cannot be the address. Give one with no path, as in https://course.example.org."
        )
    scheme, host, port = match.groups()
    if scheme == "http" and host not in ("localhost", "127.0.0.1"):
        raise InputError(
            f"{url} is not encrypted, so others on the network could read sign-in links and students' work. "
            "Put a proxy with TLS in front, and give its https:// address."
        )
    is_default_port = not port or int(port) == {"http": 80, "https": 443}[scheme]
    return f"{scheme}://{host}" if is_default_port else f"{scheme}://{host}:{int(port)}"


class CourseServer:
    """Several threads may use it. `report` is told of faults in the staff's files."""

    @reports_file_errors
    def __init__(
        self,
        address: str,
        course: PathLike | None = None,
        *,
        results: PathLike | None = None,
        report: Callable[[str], None] = print,
    ) -> None:
        """With `results`, it serves the term that this results folder was written from."""
        self.address = checked_address(address)
        if results:
            self._term = term_of_folder(Path(results).resolve(), course)
        else:
            self._term = open_term(open_course(course))
        self.accounts = Accounts(self._term)
        self.term_id = self._term.record.id
        self.desk = Desk(term=self._term)
        self.report = report
        self._lock = threading.RLock()
        self._uploads = Uploads(self._term.record)
        self._graded = GradedWeeks()
        self._rules: dict[str, WeekRules] = {}
        self._current: set[str] = set()  # the weeks whose rules have been read since the files changed
        self._stamp = self._files_stamp()

    @property
    def title(self) -> str:
        return self._term.course.manifest.title

    def _files_stamp(self) -> object:
        course = self._term.course
        record = self._term.record
        paths = [course.public / "course.yaml", *course.public.glob("*/assignment.yaml")]
        for path in record.home.iterdir():
            if path.name.lower().startswith(("policy", "roster", "marks", "overrides")):
                paths.append(path)
        stamp = {}
        for path in paths:
            with suppress(FileNotFoundError):  # an editor is replacing it
                details = path.stat()
                stamp[path] = details.st_mtime_ns, details.st_size
        return stamp

    @property
    def term(self) -> Term:
        with self._lock:
            if (stamp := self._files_stamp()) != self._stamp:
                self._stamp = stamp
                self._current.clear()
                try:
                    self._term = Term(find_course(self._term.course.root), self._term.record)
                    self.accounts.follow(self._term)
                except InputError as error:
                    self.report(str(error))
            return self._term

    def signed_in(self, secret: str) -> Account | None:
        with self.term.record.connected():
            return self.accounts.signed_in(secret)

    def _rules_of(self, term: Term, week: str) -> WeekRules:
        """A fault in a file must not keep students from handing in, so the last rules that could be read stay."""
        with self._lock:
            if week not in self._current:
                try:
                    self._rules[week] = WeekRules.read(term, week)
                except InputError as error:
                    self.report(f"{week} still takes hand-ins, but its rules cannot be read. {error}")
                    self._rules.setdefault(week, WeekRules(week, week))
                self._current.add(week)
            return self._rules[week]

    def released(self, term: Term | None = None) -> list[str]:
        term = term or self.term
        released = released_weeks(term.record)
        return [name for name, week in term.ids.items() if week in released]

    def weeks_of(self, student: str, now: datetime) -> list[StudentWeek]:
        term = self.term
        return [self._student_week(term, name, student, now) for name in self._released_now(term)]

    def week_of(self, student: str, week: str, now: datetime) -> StudentWeek | None:
        """None unless the week has been released."""
        term = self.term
        return self._student_week(term, week, student, now) if week in self._released_now(term) else None

    def _released_now(self, term: Term) -> list[str]:
        with term.record.connected():
            self._uploads.catch_up()
            return self.released(term)

    def _student_week(self, term: Term, week: str, student: str, now: datetime) -> StudentWeek:
        left = partial(self._slip_days_left, term, week, student, now)
        return StudentWeek(term, self._uploads, self._rules_of(term, week), student, now, left)

    def _weeks_due_before(self, term: Term, week: str) -> list[str]:
        """The released weeks that use slip days before this one does, in that order."""
        due_times = []
        for name in {week, *self.released(term)}:
            terms = self._rules_of(term, name).terms
            if terms and terms.due:
                due_times.append((terms.due, name))
        order = [name for _, name in sorted(due_times)]
        return order[: order.index(week)] if week in order else order

    def _slip_days_left(self, term: Term, week: str, student: str, now: datetime) -> tuple[int, int]:
        """The fewest and the most slip days that the earlier weeks can leave.

        The exact number depends on which version scores best in the hidden tests, so it is told only once published.
        """
        allowed = self._rules_of(term, week).slip_days(student)
        if not allowed:
            return 0, 0
        fewest, most = allowed, allowed
        for earlier in self._weeks_due_before(term, week):
            known = self._graded.slip_days(term, earlier, student)
            not_graded = [
                receipt
                for receipt in self._student_week(term, earlier, student, now).receipts()
                if receipt.upload.id > known.last_upload and receipt.days_late != CLOSED
            ]
            days = set(known.days)
            for receipt in not_graded:
                if not (receipt.check and receipt.check.status == "missing"):
                    days.add(receipt.days_late)
            if known.is_settled or not days:
                days = {0}
            fewest, most = max(0, fewest - max(days)), max(0, most - min(days))
            if known.left is not None and not not_graded:
                fewest, most = known.left, known.left
        return fewest, most

    def not_yet_graded(self) -> dict[str, int]:
        """For each week, how many uploads `grade` has not taken in."""
        term = self.term
        counts = {}
        for name, week in term.ids.items():
            with suppress(InputError):  # `status` reports it
                opened = folder_of_week(term, name)
                counts[name] = len(
                    uploads_since(term.record, opened.folder) if opened else term.record.facts(Upload, week)
                )
        return {name: count for name, count in counts.items() if count}
