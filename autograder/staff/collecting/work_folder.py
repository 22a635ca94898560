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
from autograder.staff.record.database import Record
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

    def __init__(self, record: Record, folder: WorkFolder, path: Path, target: Target) -> None:
        self._record, self._folder, self.path, self._target = record, folder, path, target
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
            checkout, source = self.checkouts[name][-1], f"{self._folder.folder}/{name}"
            original = next((each for each in repository.hand_ins if each.id == checkout.hand_in), None)
            if not original:
                continue
            repairs = [
                each for each in repository.hand_ins if each.source == source and each.id > checkout.id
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
        own, tree, remarks = self.path / name, digest(commit.files), []
        earlier = self.checkouts.get(name, [])
        if own.exists():
            if not earlier:
                return [
                    f"{own} was not written by `collect`. Move it away to see the repository's files there."
                ]
            if earlier[-1].tree == tree:
                return []
            stored = self.path / EARLIER / name / earlier[-1].stored_as
            if stored.exists():
                raise InputError(f"{stored} is in the way. Move it away, and run the command again.")
            if digest(read_tree(own)) != earlier[-1].tree:
                remarks.append(f"The files that you changed are now in {stored}.")
            (self.path / EARLIER).mkdir(0o700, exist_ok=True)
            stored.parent.mkdir(exist_ok=True)
            own.rename(stored)
        with tempfile.TemporaryDirectory(dir=self.path / OWN_FOLDER) as staging:
            (files := Path(staging, "files")).mkdir(0o700)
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
            files.rename(own)
        return remarks

    def write_list(self, collected: CollectedWork) -> None:
        lines = [["id", "commit", "fetched", "folder", "problem"]]
        for name, (_, repository) in sorted(collected.students().items()):
            if not any(look.work_folder == self._folder.folder for look in collected.looks_for[name]):
                continue
            checkouts = self.checkouts.get(name, [])
            places = {each.commit: f"{EARLIER}/{name}/{each.stored_as}" for each in checkouts}
            places |= {each.commit: name for each in checkouts[-1:]}
            commit = place = ""
            for look in repository.looks:
                if look.commit not in ("", commit):
                    commit, place = look.commit, places.get(look.commit, place)
                    lines.append([name, commit, look.time.isoformat(timespec="seconds"), place, ""])
            if (problem := repository.looks[-1].problem) or not commit:
                lines.append([name, "", "", "", problem or "the repository is empty"])
        self.writer.write({LIST: to_csv(lines)})
