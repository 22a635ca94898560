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
from autograder.staff.record.facts import Release
from autograder.staff.record.uploads import Upload, Uploads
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
    found = re.fullmatch(r"(https?)://(\[[\w:]+\]|[\w.-]+)(?::(\d{1,5}))?/?", url.strip().lower(), re.ASCII)
    if not found or int(found[3] or 0) > 65535:
        raise InputError(
            f"{url!r} cannot be the address. Give one with no path, as in https://course.example.org."
        )
    scheme, host, port = found.groups()
    if scheme == "http" and host not in ("localhost", "127.0.0.1"):
        raise InputError(
            f"{url} is not encrypted, so others on the network could read sign-in links and students' work. "
            "Put a proxy with TLS in front, and give its https:// address."
        )
    is_usual = not port or int(port) == {"http": 80, "https": 443}[scheme]
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{int(port)}"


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
        self._term = (
            term_of_folder(Path(results).resolve(), course) if results else open_term(open_course(course))
        )
        self.accounts = Accounts(self._term)
        self.term_id, self.desk = self._term.record.id, Desk(term=self._term)
        self.report, self._lock = report, threading.RLock()
        self._uploads, self._graded = Uploads(self._term.record), GradedWeeks()
        self._rules: dict[str, WeekRules] = {}
        self._current: set[str] = set()  # the weeks whose rules have been read since the files changed
        self._stamp = self._files_stamp()

    @property
    def title(self) -> str:
        return self._term.course.manifest.title

    def _files_stamp(self) -> object:
        course, record = self._term.course, self._term.record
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
        releases = {each.path: each.weeks for each in term.record.facts(Release)}
        return [name for name, week in term.ids.items() if any(week in each for each in releases.values())]

    def weeks_of(self, student: str, now: datetime) -> list[StudentWeek]:
        term = self.term
        return [self._own(term, name, student, now) for name in self._released_now(term)]

    def week_of(self, student: str, week: str, now: datetime) -> StudentWeek | None:
        """None unless the week has been released."""
        term = self.term
        return self._own(term, week, student, now) if week in self._released_now(term) else None

    def _released_now(self, term: Term) -> list[str]:
        with term.record.connected():
            self._uploads.catch_up()
            return self.released(term)

    def _own(self, term: Term, week: str, student: str, now: datetime) -> StudentWeek:
        left = partial(self._slip_days_left, term, week, student, now)
        return StudentWeek(term, self._uploads, self._rules_of(term, week), student, now, left)

    def _slip_days_left(self, term: Term, week: str, student: str, now: datetime) -> tuple[int, int]:
        """The fewest and the most. Which version wins depends on hidden tests, so it shows only once published."""
        allowed = self._rules_of(term, week).slip_days(student)
        if not allowed:
            return 0, 0
        rules = [self._rules_of(term, name) for name in {week, *self.released(term)}]
        order = [name for _, name in sorted((r.terms.due, r.name) for r in rules if r.terms and r.terms.due)]
        fewest = most = allowed
        for earlier in order[: order.index(week)] if week in order else order:
            known = self._graded.slip_days(term, earlier, student)
            new = [
                each
                for each in self._own(term, earlier, student, now).receipts()
                if each.upload.id > known.last_upload and each.days_late != CLOSED
            ]
            days = {each.days_late for each in new if not (each.found and each.found.status == "missing")}
            days.update(known.days)
            if known.is_settled or not days:
                days = {0}
            fewest, most = max(0, fewest - max(days)), max(0, most - min(days))
            if known.left is not None and not new:
                fewest = most = known.left
        return fewest, most

    def not_yet_graded(self) -> dict[str, int]:
        """For each week, how many uploads `grade` has not taken in."""
        term, counts = self.term, {}
        for name, week in term.ids.items():
            with suppress(InputError):  # `status` reports it
                opened = folder_of_week(term, name)
                counts[name] = len(
                    uploads_since(term.record, opened.folder) if opened else term.record.facts(Upload, week)
                )
        return {name: count for name, count in counts.items() if count}
