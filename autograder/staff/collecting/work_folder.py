"""The folder in which the staff can read and repair collected work. No student's file is replaced or deleted there."""

import tempfile
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from autograder.errors import InputError
from autograder.files import digest, read_tree, write_files
from autograder.staff.formats.stored import read_json
from autograder.staff.formats.tables import to_csv
from autograder.staff.record.collected import CollectedWork
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Checkout, HandIn, WorkFolder
from autograder.staff.record.stored import hand_in_of, keep_submission
from autograder.trusted.intake.entry import Entry, open_entry
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import list_folder
from autograder.writing import OWN_FOLDER, Writer

from .git import Commit

LIST = "collected.csv"
EARLIER = ".earlier"
STAMP = f"{OWN_FOLDER}/work.json"


class WorkStamp(BaseModel):
    """Which record a work folder belongs to."""

    format: int = 1
    record: str
    folder: str
    state: str = ""  # of the record, when files were last written here


def read_work_stamp(path: Path) -> WorkStamp | None:
    return read_json(path / STAMP, WorkStamp) if (path / STAMP).is_file() else None


class WorkView:
    """Use it in a `with` block, which keeps other runs out of the folder."""

    def __init__(self, record: TermRecord, folder: WorkFolder, path: Path, target: Target) -> None:
        self._record = record
        self._folder = folder
        self.path = path
        self._target = target
        self.writer = Writer(path, "collect", private=True, wait=False)
        self.checkouts: dict[str, list[Checkout]] = {}

    def __enter__(self) -> "WorkView":
        # Newer commits would otherwise look like the staff's repairs of older ones, and take their times.
        stamp = read_work_stamp(self.path)
        if stamp and not self._record.has_state(stamp.state):
            raise InputError(
                f"{self._record.path} lacks fetches that {self.path} was written from, so it is a backup or another "
                "copy. Use the newest record. If you have restored this one on purpose, move that folder away."
            )
        self.writer.__enter__()
        for checkout in self._record.facts(Checkout, self._folder.week, self._folder.folder):
            self.checkouts.setdefault(checkout.name, []).append(checkout)
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        self.writer.__exit__(failure)

    def stamp(self) -> None:
        stamp = WorkStamp(record=self._record.id, folder=self._folder.folder, state=self._record.state())
        self.writer.replace(self.path / STAMP, stamp.model_dump_json().encode())

    def record_repairs(self, collected: CollectedWork) -> None:
        """What the staff have changed in a student's folder is graded in place of that commit, with its time."""
        for name, (_, repository) in collected.students().items():
            if name not in self.checkouts or not (self.path / name).is_dir():
                continue
            checkout = self.checkouts[name][-1]
            source = f"{self._folder.folder}/{name}"
            original = next(
                (hand_in for hand_in in repository.hand_ins if hand_in.id == checkout.hand_in), None
            )
            if not original:
                continue
            repairs = [
                hand_in
                for hand_in in repository.hand_ins
                if hand_in.source == source and hand_in.id > checkout.id
            ]
            current = repairs[-1] if repairs else original
            submission = open_entry(Entry(name, partial(list_folder, self.path / name)), self._target)
            place = {"week": original.week, "name": repository.address, "source": source}
            repair = hand_in_of(submission, origin=original.origin, repairs=original.id, **place)
            if (repair.content, repair.untouched) != (current.content, current.untouched):
                with self._record.writing():
                    keep_submission(self._record, submission)
                    repository.hand_ins.append(self._record.add(repair))

    def check_out(self, name: str, commit: Commit, hand_in: HandIn) -> list[str]:
        """Gives remarks. Wherever this is stopped, the student's folder is absent or is what the record says."""
        path = self.path / name
        tree = digest(commit.files)
        earlier = self.checkouts.get(name, [])
        remarks = []
        if path.exists():
            if not earlier:
                return [
                    f"{path} was not written by `collect`. Move it away to see the repository's files there."
                ]
            if earlier[-1].tree == tree:
                return []
            remarks = self._set_aside(earlier[-1])
        with tempfile.TemporaryDirectory(dir=self.path / OWN_FOLDER) as staging:
            files = Path(staging, "files")
            files.mkdir(0o700)
            write_files(commit.files, files)
            checkout = Checkout(
                week=self._folder.week,
                folder=self._folder.folder,
                name=name,
                commit=commit.id,
                hand_in=hand_in.id,
                tree=tree,
                stored_as=f"{len(earlier) + 1}-{commit.id[:10]}",
            )
            self.checkouts[name] = [*earlier, self._record.add(checkout)]
            self.stamp()
            files.rename(path)
        return remarks

    def _set_aside(self, checkout: Checkout) -> list[str]:
        """Move the student's folder among their earlier versions. Gives remarks."""
        path = self.path / checkout.name
        stored = self.path / EARLIER / checkout.name / checkout.stored_as
        if stored.exists():
            raise InputError(f"{stored} is in the way. Move it away, and run the command again.")
        was_changed = digest(read_tree(path)) != checkout.tree
        (self.path / EARLIER).mkdir(0o700, exist_ok=True)
        stored.parent.mkdir(exist_ok=True)
        path.rename(stored)
        return [f"The files that you changed are now in {stored}."] if was_changed else []

    def write_list(self, collected: CollectedWork) -> None:
        lines = [["id", "commit", "fetched", "folder", "problem"]]
        for name, (_, repository) in sorted(collected.students().items()):
            if not collected.was_fetched_into(name, [self._folder.folder]):
                continue
            checkouts = self.checkouts.get(name, [])
            places = {checkout.commit: f"{EARLIER}/{name}/{checkout.stored_as}" for checkout in checkouts}
            places |= {checkout.commit: name for checkout in checkouts[-1:]}
            commit = ""
            place = ""
            for look in repository.looks:
                if look.commit not in ("", commit):
                    commit = look.commit
                    place = places.get(look.commit, place)
                    lines.append([name, commit, look.time.isoformat(timespec="seconds"), place, ""])
            problem = repository.looks[-1].problem
            if problem or not commit:
                lines.append([name, "", "", "", problem or "the repository is empty"])
        self.writer.write({LIST: to_csv(lines)})
