"""Write files atomically, and replace or delete only those that we wrote and nobody has changed since.

A record holds a digest of each file that a command wrote. Before the command changes a file, it appends the new digest
to a journal, so the next run recognises the files of a run that was killed. The journal is also the lock.
"""

import hashlib
import io
import json
import os
import secrets
import stat
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from .errors import InputError, refuse_newer
from .files import zipped
from .ignoring import keep_out_of_git

FORMAT = 1
OWN_FOLDER = ".tokengrade"
_PRESUMED = "?"  # before a digest: the file is probably ours, and a copy is kept before it is replaced
_NOT_A_FILE = "not a file"
# The folders that students can read, by a file that marks each.
_PUBLISHED = {
    f"{OWN_FOLDER}/course.yaml": "a students' repository",
    f"{OWN_FOLDER}/site.json": "the course's web site",
}
_LISTED = 10


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]  # git may have changed the line ends


def listing(lines: Iterable[str]) -> str:
    """The lines as a list to go under a message. A long list is shortened."""
    items = list(dict.fromkeys(lines))
    if len(items) > _LISTED:
        items[_LISTED:] = [f"and {len(items) - _LISTED} more"]
    return "".join(f"\n- {item}" for item in items)


def require_unpublished(folder: Path) -> None:
    """Stop if the next push or upload would give students what is written in this folder."""
    resolved = folder.resolve()
    for place in (resolved, *resolved.parents):
        for marker, what in _PUBLISHED.items():
            if os.path.exists(
                place / marker
            ):  # unlike Path.exists, this allows for another user's closed folder
                raise InputError(
                    f"{place} is {what}, so students could read grades, links or solutions that are written there. "
                    "Use a private folder outside it."
                )


class Writer:
    """Writes below `folder`. Use it in a `with` block, which holds the lock and saves the record.

    `record` is a command's name, or the path of the record. With no record, an existing file is replaced only after
    `claim`. With `private`, only their owner can open new files and folders. An existing file keeps its permissions.
    Private files never go into a students' repository or a site, unless `students_work` says that they are a student's.
    Git is told to ignore all other private files, unless `for_git` says that they are a course's own.
    """

    def __init__(
        self,
        folder: Path,
        record: str | Path | None = None,
        *,
        private: bool = False,
        students_work: bool = False,
        for_git: bool = False,
        wait: bool = True,
    ) -> None:
        self.folder = folder
        self._private = private
        self._students_work = students_work
        self._hides_from_git = private and not (students_work or for_git)
        self._hidden: set[str] = set()
        self._wait = wait
        self._record = folder / OWN_FOLDER / f"{record}.json" if isinstance(record, str) else record
        self._prefix = f".{self._record.stem if self._record else 'tokengrade'}-"
        self._known: dict[str, list[str]] = {}  # the digests that each file may have
        self.completed: frozenset[str] = frozenset()  # the files of earlier runs that were not stopped
        self._journal: IO[bytes] | None = None
        self._new_folders: list[Path] = []
        self._copies: list[str] = []

    def __enter__(self) -> Self:
        if self._private and not self._students_work:
            require_unpublished(self.folder)
        if self._record:
            self._journal = self._lock(self._record.with_suffix(".journal"))
            try:
                self._read_record(self._record, self._journal)
            except BaseException:
                self._release()
                raise
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        try:
            if self._record and self._journal and not failure:
                self._save_record(self._record)
                self._journal.truncate(0)
        finally:
            self._release()

    def recorded(self) -> list[str]:
        """The files that we wrote, or that a stopped run was about to write."""
        return sorted(self._known)

    def last_wrote(self, name: str, data: bytes) -> bool:
        return file_digest(data) in self._known.get(name, ())

    def may_replace(self, name: str) -> bool:
        current = self._digest(name)
        known = self._known.get(name, ())
        return current is None or current in known or _PRESUMED + current in known

    def holds(self, name: str, data: bytes | None) -> bool:
        """Whether the file has this content. None stands for no file."""
        return self._digest(name) == (None if data is None else file_digest(data))

    def claim(self, name: str, data: bytes) -> None:
        """The caller has proved that `data` is what we wrote there."""
        self._add_digests({name: file_digest(data)})

    def presume(self, names: Iterable[str]) -> None:
        """These files have no record, but are most likely ours. Each is copied before it is replaced."""
        presumed = {}
        for name in names:
            if self.may_replace(name):
                continue
            digest = self._digest(name)
            if digest and digest != _NOT_A_FILE:
                presumed[name] = _PRESUMED + digest
        self._add_digests(presumed)

    def check(self, names: Iterable[str], advice: str = "") -> None:
        """Stop unless all of these files may be replaced."""
        lines = []
        for name in names:
            if self.may_replace(name):
                continue
            if name in self._known:
                lines.append(f"{self.folder / name} was changed after Tokengrade wrote it.")
            else:
                lines.append(f"{self.folder / name} is not Tokengrade's.")
        if lines:
            remedy = f"Move or rename {'it' if len(lines) == 1 else 'them'}, and try again."
            raise InputError(
                f"Writing stopped, so that no work is lost:{listing(lines)}\n{remedy} {advice}".rstrip()
            )

    def write(self, files: Mapping[str, str | bytes | None], advice: str = "") -> list[str]:
        """Write these files, and delete those given as None. All are checked first. Gives those that changed."""
        wanted = {
            name: data.encode("utf-8", "replace") if isinstance(data, str) else data
            for name, data in files.items()
        }
        changed = [name for name, data in wanted.items() if not self.holds(name, data)]
        self.check(changed, advice)
        digests = {name: file_digest(data) for name, data in wanted.items() if data is not None}
        self._add_digests(
            {name: digest for name, digest in digests.items() if digest not in self._known.get(name, ())}
        )
        for name in changed:
            self._keep_copy(name)
            if (data := wanted[name]) is None:
                self._delete(self.folder / name)
            else:
                self.replace(self.folder / name, data)
        for name in wanted:
            if name in digests:
                self._hide_from_git(self.folder / name)  # an earlier release may have written it
                self._known[name] = [digests[name]]
            else:
                self._known.pop(name, None)
        return changed

    def remarks(self) -> list[str]:
        if not self._copies:
            return []
        which = self._copies[0] if len(self._copies) == 1 else f"{len(self._copies)} files"
        return [
            f"Replaced {which} with no record to show whether it held changes of yours. "
            f"The old text is kept in {self.folder / OWN_FOLDER / 'replaced'}."
        ]

    def replace(self, path: Path, data: bytes) -> None:
        """Write with no check. From outside this class, it is only for our own notes, which nobody edits."""
        self._make_folder(path.parent)
        self._hide_from_git(path)
        partial = path.with_name(f"{self._prefix}{secrets.token_hex(8)}.partial")
        old = path.stat() if path.exists() else None
        mode = 0o600 if self._private or old else 0o666
        try:
            with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                stream.write(data)
            if old:
                if old.st_gid != partial.stat().st_gid:
                    with suppress(PermissionError):
                        os.chown(partial, -1, old.st_gid)
                partial.chmod(stat.S_IMODE(old.st_mode))
            os.replace(partial, path)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        finally:
            partial.unlink(missing_ok=True)

    def _hide_from_git(self, path: Path) -> None:
        """A folder that we made is ignored as a whole. In any other, only what we write is ignored."""
        if not self._hides_from_git:
            return
        parts = path.relative_to(self.folder).parts
        name = (
            "/".join(parts[:2]) if parts[0] == OWN_FOLDER else parts[0]
        )  # a course commits some of our notes
        if name not in self._hidden:
            keep_out_of_git(self.folder, None if self.folder in self._new_folders else name)
            self._hidden.add(name)

    def _digest(self, name: str) -> str | None:
        path = self.folder / name
        try:
            return file_digest(path.read_bytes()) if stat.S_ISREG(path.lstat().st_mode) else _NOT_A_FILE
        except FileNotFoundError:
            return None
        except NotADirectoryError:
            return _NOT_A_FILE

    def _add_digests(self, digests: Mapping[str, str]) -> None:
        if self._journal and digests:
            self._journal.write(b"\n" + json.dumps(digests).encode())
            self._journal.flush()
        for name, digest in digests.items():
            self._known.setdefault(name, []).append(digest)

    def _keep_copy(self, name: str) -> None:
        if not any(digest.startswith(_PRESUMED) for digest in self._known.get(name, ())):
            return
        current = self._digest(name)
        if current and current not in self._known[name]:
            copy = self.folder / OWN_FOLDER / "replaced" / current[:8] / Path(name).name
            self.replace(copy, (self.folder / name).read_bytes())
            self._copies.append(name)

    def _delete(self, path: Path) -> None:
        path.unlink()
        with suppress(OSError):  # raised by the first folder that is not empty
            for parent in path.relative_to(self.folder).parents[:-1]:
                (self.folder / parent).rmdir()

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            private = self._private and folder.is_relative_to(self.folder)
            folder.mkdir(0o700 if private else 0o777, exist_ok=True)
            self._new_folders.append(folder)

    def _lock(self, path: Path) -> IO[bytes]:
        """The system lifts the lock when its holder dies. A holder that finishes deletes the file."""
        import fcntl  # only staff commands keep a record, and students may be on Windows

        while True:
            self._make_folder(path.parent)
            mode = 0o600 if self._private else 0o666
            journal = open(path, "a+b", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115, B023
            try:
                fcntl.flock(journal, fcntl.LOCK_EX | (0 if self._wait else fcntl.LOCK_NB))
            except BlockingIOError:
                journal.close()
                raise InputError(f"Another run is using {self.folder}. Wait for it to finish.") from None
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(journal.fileno()), path.stat()):
                    return journal
            journal.close()

    def _release(self) -> None:
        if self._journal:
            with suppress(OSError), self._journal as journal:  # closing fails on a full disk
                if not os.fstat(journal.fileno()).st_size:
                    os.unlink(journal.name)
            self._journal = None
        for folder in reversed(self._new_folders):
            with suppress(OSError):  # only empty folders go
                folder.rmdir()

    def _read_record(self, record: Path, journal: IO[bytes]) -> None:
        entries: list[dict[str, str]] = []
        if record.exists():
            try:
                data = json.loads(record.read_bytes())
                refuse_newer(record, data["format"], FORMAT)
                entries.append(dict(data["files"]))
                self.completed = frozenset(entries[0])
            except (ValueError, LookupError, TypeError):
                raise InputError(f"{record} is damaged. Restore it from git, or delete it.") from None
        journal.seek(0)
        for line in journal.read().splitlines():
            with suppress(ValueError, TypeError):  # a line that was cut short announced nothing
                entries.append(dict(json.loads(line)))
        self._known = {}
        for entry in entries:
            for name, digest in entry.items():
                if not (Path(name).is_absolute() or ".." in Path(name).parts):
                    self._known.setdefault(name, []).append(str(digest))
        if journal.tell():  # only a run that was stopped leaves lines in the journal
            self._delete_partial_files(record)

    def _delete_partial_files(self, record: Path) -> None:
        for folder in {record.parent, *((self.folder / name).parent for name in self._known)}:
            for partial in folder.glob(f"{self._prefix}{'[0-9a-f]' * 16}.partial"):
                partial.unlink()

    def _save_record(self, record: Path) -> None:
        files = {}
        for name, digests in sorted(self._known.items()):
            current = self._digest(name) if len(digests) > 1 else None
            files[name] = next(
                (digest for digest in digests if digest.removeprefix(_PRESUMED) == current), digests[0]
            )
        data = json.dumps({"format": FORMAT, "files": files}, indent=1).encode() + b"\n"
        is_outdated = record.read_bytes() != data if record.exists() else bool(files)
        if is_outdated:
            self.replace(record, data)


def write_zip(path: Path, data: bytes, *, students_work: bool = False) -> None:
    """Write a private zip. It replaces only a zip of ours, which is one that `zipped` makes again byte for byte."""
    with Writer(path.parent, private=True, students_work=students_work) as writer:
        with suppress(OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
            archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
            executable = [
                member.filename for member in archive.infolist() if member.external_attr >> 16 & stat.S_IXUSR
            ]
            writer.claim(
                path.name, zipped({name: archive.read(name) for name in archive.namelist()}, executable)
            )
        writer.write({path.name: data})
