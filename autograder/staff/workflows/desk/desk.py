"""The weeks that a desk serves. Each is read again when a command or a person changes what it is made from."""

import threading
from contextlib import suppress
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.record.desk_log import Log
from autograder.staff.similarity.models import Pair
from autograder.staff.workflows.arguments import PathLike
from autograder.staff.workflows.file_errors import reports_file_errors
from autograder.staff.workflows.opening import Opened, Weeks, folder_of_week, select
from autograder.staff.workflows.results_folders import is_current, refresh, require_graded
from autograder.staff.workflows.similarity import stored_pairs
from autograder.staff.workflows.term import Term

from .marking import MAX_NAME, Marking
from .queue import MarkingQueue, Readers
from .saved import Saved
from .week import WeekView


class Desk:
    """Hold `lock` while you use it."""

    @reports_file_errors
    def __init__(self, weeks: Weeks = None, course: PathLike | None = None, term: Term | None = None) -> None:
        """With `term`, it has no weeks until `follow` finds them."""
        opened: list[Opened] = []
        if not term:
            term, opened = select(weeks, course)
        self._term = term
        self.lock = threading.Lock()
        self.course = term.course.root
        self.term_id = term.record.id
        self._weeks: dict[str, Opened] = {}
        self.folders: dict[str, Path] = {}
        self.titles: dict[str, str] = {}
        self._views: dict[str, tuple[object, WeekView]] = {}
        self._readers: dict[str, Readers] = {}
        self._pairs: dict[str, tuple[int, list[Pair] | None]] = {}
        self._followed = -1  # the last fact that `follow` has seen
        for results_folder in opened:
            self._add(results_folder)

    def _add(self, opened: Opened) -> None:
        require_graded(self._term, opened, with_todays_tests=False)
        name = self._term.names[opened.folder.week]
        other = self._weeks.setdefault(name, opened)
        if other.path != opened.path:
            raise InputError(f"{opened.path} and {other.path} both hold {name}. Serve one of them.")
        self.folders[name] = opened.path
        self.titles[name] = opened.folder.title
        self._readers.setdefault(name, {})

    def _remove(self, name: str) -> None:
        for table in (self._weeks, self.folders, self.titles, self._views, self._pairs):
            table.pop(name, None)

    def follow(self, term: Term) -> None:
        """Serve the weeks that are graded now. One that `status` shows a problem with is left out."""
        last_fact = term.record.last_fact()
        if term is self._term and last_fact == self._followed:
            return
        if term is not self._term:
            self._views.clear()
        self._term = term
        self._followed = last_fact
        graded: dict[str, Opened] = {}
        for name in term.ids:
            with suppress(InputError):
                if opened := folder_of_week(term, name):
                    graded[name] = opened
        for name, served in list(self._weeks.items()):
            if name not in graded or graded[name].folder.folder != served.folder.folder:
                self._remove(name)
        for name, opened in graded.items():
            if name not in self._weeks and opened.folder.progress == "graded":
                self._add(opened)

    def log(self, week: str) -> Log:
        """This works even when a fault in a file keeps the gradebook from being made."""
        return Log(self._term.record, self._weeks[week].folder.week)

    def _stamp(self, view: WeekView) -> object:
        """A value that changes when the record or a file that the view is made from changes."""
        statuses = {path: path.stat() for path in view.files() if path.exists()}
        files = {path: (status.st_mtime_ns, status.st_size) for path, status in statuses.items()}
        return self._term.record.last_fact(), files

    def _load(self, opened: Opened) -> WeekView:
        """Files that are out of date are written first."""
        view = WeekView(self._term, opened)
        try:
            if not view.is_written:
                reports_file_errors(refresh)(self._term, [opened], with_todays_tests=False)
                return WeekView(self._term, opened)
        except InputError as error:
            view.not_written = str(error)
        return view

    @reports_file_errors
    def view(self, week: str) -> WeekView:
        """While `grade` is running, this is the week as it was before."""
        stamp, view = self._views.get(week, (None, None))
        if not view or stamp != self._stamp(view):
            folder = self._term.latest(self._weeks[week].folder)
            if not view or folder.progress == "graded":
                # The stamp is taken first, so that a change during the loading is noticed next time.
                before = self._stamp(view) if view else None
                view = self._load(Opened(folder, self.folders[week]))
                self._views[week] = before or self._stamp(view), view
        try:
            view.catch_up()
        except InputError:
            del self._views[week]
            raise
        return view

    def pairs(self, week: str) -> list[Pair] | None:
        """The pairs from the last run of `similar`."""
        table = self.folders[week] / "similar.csv"
        stamp = table.stat().st_mtime_ns if table.exists() else 0
        known_stamp, pairs = self._pairs.get(week, (None, None))
        if known_stamp != stamp or not pairs:
            pairs = stored_pairs(self.folders[week])
            self._pairs[week] = stamp, pairs
        return pairs

    def marking(self, week: str, who: str, agreed: str = "") -> Marking:
        return Marking(self.view(week), who, agreed)

    def queue(self, week: str, question: str, section: str, who: str) -> MarkingQueue:
        return MarkingQueue(self.view(week), question, section, who, self._readers[week])

    def undo(self, week: str, action: int, who: str, event: int | None = None) -> Saved:
        """This works even when a fault keeps the gradebook from being made, since a change may be its cause."""
        try:
            marking = self.marking(week, who)
        except InputError:
            if not who.strip():
                raise InputError("Your name is empty.") from None
            edits, why = self.log(week).undoing(action, event)
            return Saved(self.log(week).append(edits, who.strip()[:MAX_NAME], why), [])
        return marking.undo(action, event)

    def is_written(self, week: str) -> bool:
        """Whether the pages and `grades.csv` show the grades as they are now. Another desk may have written them."""
        view = self.view(week)
        view.is_written = view.is_written or is_current(view.results, view.book)
        return view.is_written

    @reports_file_errors
    def write(self, week: str) -> None:
        refresh(self._term, [self._weeks[week]], with_todays_tests=False)
        self._views.pop(week, None)
