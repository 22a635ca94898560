"""The SQLite file that holds a term's facts. Rows are only ever added, and each change is one transaction."""

import hashlib
import json
import secrets
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from autograder.errors import InputError, refuse_newer
from autograder.writing import OWN_FOLDER, Writer

from .facts import Fact

F = TypeVar("F", bound=Fact)
FORMAT = 1
FILE = "term.sqlite"
# This small file goes into git, and the record does not. So a clone knows that it lacks the record.
MARKER = f"{OWN_FOLDER}/record.json"
NOT_FOR_GIT = (f"/{FILE}*", "/results/", "/work/", "/terms/")  # the lines of a course's .gitignore
_WAIT_SECONDS = 120
# No grade depends on facts of these kinds.
_KINDS_WITHOUT_EFFECT = (
    "Report",
    "Export",
    "Upload",
    "UploadCheck",
    "UploadRun",
    "Link",
    "Mailing",
    "Publication",
    "RegradeRequest",
    "RegradeReply",
)
_TABLES = {
    "term": "id TEXT NOT NULL, began TEXT",
    "states": "token TEXT PRIMARY KEY",
    "blobs": "digest TEXT PRIMARY KEY, data BLOB NOT NULL",
    "facts": """id INTEGER PRIMARY KEY, kind TEXT NOT NULL, week TEXT NOT NULL, folder TEXT NOT NULL,
        data TEXT NOT NULL""",
    "events": """id INTEGER PRIMARY KEY, action INTEGER NOT NULL, time TEXT NOT NULL, who TEXT NOT NULL,
        why TEXT NOT NULL, week TEXT NOT NULL, kind TEXT NOT NULL, subject TEXT NOT NULL, key TEXT NOT NULL,
        value TEXT NOT NULL, replaces INTEGER NOT NULL""",
}
_INDEXES = {
    "kinds": "facts (kind, week, folder)",
    "slots": "events (week, subject, kind, key)",
    "weeks": "events (week)",
    "actions": "events (action)",
}


def _empty_database(began: datetime | None) -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        for table, columns in _TABLES.items():
            database.execute(f"CREATE TABLE {table} ({columns})")
            for change in ("UPDATE", "DELETE"):
                database.execute(
                    f"CREATE TRIGGER no_{change.lower()}_in_{table} BEFORE {change} ON {table} "
                    "BEGIN SELECT RAISE(ABORT, 'the record is only added to'); END"
                )
        for index, columns in _INDEXES.items():
            database.execute(f"CREATE INDEX {index} ON {columns}")
        database.execute(f"PRAGMA user_version = {FORMAT}")
        database.execute(
            "INSERT INTO term VALUES (?, ?)", (secrets.token_hex(8), began and began.isoformat())
        )
        return database.serialize()


def blob_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def has_record(home: Path) -> bool:
    """Whether a record was ever made in this folder, even if it is lost."""
    return (home / FILE).exists() or (home / MARKER).exists()


class TermRecord:
    """The record in the folder `home`. One that is lost, emptied or another term's is refused."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / FILE
        self._thread = threading.local()
        self._expected = self._marked_id()
        with self.reading() as database:
            self.id, began = database.execute("SELECT id, began FROM term").fetchone()
        self._expected = self.id
        self.began = datetime.fromisoformat(began) if began else None  # known if `new-term` began it

    @classmethod
    def create(cls, home: Path, *, began: datetime | None = None) -> "TermRecord":
        """Make the record if the folder has never had one, and open it."""
        if not (home / MARKER).exists():
            with Writer(home, "new-record", private=True, for_git=True) as writer:
                if not has_record(home):
                    writer.replace(home / FILE, _empty_database(began))
                marker = {"format": 1, "record": cls(home).id}
                writer.replace(home / MARKER, json.dumps(marker).encode() + b"\n")
        return cls(home)

    def _marked_id(self) -> str | None:
        marker = self.home / MARKER
        try:
            data = json.loads(marker.read_bytes())
            refuse_newer(marker, data["format"], 1)
            return str(data["record"])
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{marker} is damaged. Restore it from git, or delete it.") from None

    def _refusal(self, cause: str) -> InputError:
        return InputError(
            f"The term's record, {self.path}, {cause}. It holds the hand-ins, marks and adjustments, so no grade "
            "can be made without it. Restore it from a backup, or from the copy of the course that you grade in.\n"
            f"To begin an empty record instead, move away {MARKER}, and {FILE} if it is there."
        )

    def _check(self, database: sqlite3.Connection) -> None:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        refuse_newer(self.path, version, FORMAT)
        # SQLite notices a missing page, but reads the missing part of the last page as zeros.
        if self.path.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
            raise self._refusal("is damaged (its end is cut off)")
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        term_row = database.execute("SELECT id FROM term").fetchone() if tables >= _TABLES.keys() else None
        if not term_row:
            raise self._refusal("is empty, or is not a record")
        if self._expected and term_row[0] != self._expected:
            raise self._refusal("has been replaced by the record of another course or term")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        """A transaction inside another one is part of it."""
        if outer := getattr(self._thread, "database", None):
            yield outer
            return
        with self.connected() as database:
            try:
                database.execute(begin)
                self._check(database)
                self._thread.database = database
                changes = database.total_changes
                yield database
                if database.total_changes > changes:
                    database.execute("INSERT INTO states VALUES (?)", (secrets.token_hex(8),))
                database.execute("COMMIT")
            finally:
                self._thread.database = None
                database.rollback()

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        """The transactions in this block share one connection, which is faster. Others may write between them."""
        if not self.path.is_file():
            raise self._refusal("is missing")
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        outer = getattr(self._thread, "connection", None)
        try:
            if outer:
                yield outer
                return
            with closing(
                sqlite3.connect(address, timeout=_WAIT_SECONDS, uri=True, isolation_level=None)
            ) as database:
                self._thread.connection = database
                yield database
        except sqlite3.OperationalError as error:
            raise InputError(
                f"{self.path} cannot be used, and the last change was not saved: {error}."
            ) from None
        except sqlite3.DatabaseError as error:
            raise self._refusal(f"is damaged ({error})") from None
        finally:
            self._thread.connection = outer

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """In this block the record does not change."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All that is added in this block is saved together, or not at all. Other writers wait."""
        return self._transaction("BEGIN IMMEDIATE")

    def state(self) -> str:
        """A token for the latest change. A backup from before that change does not have it."""
        with self.reading() as database:
            row = database.execute("SELECT token FROM states ORDER BY rowid DESC LIMIT 1").fetchone()
        return str(row[0]) if row else ""

    def has_state(self, token: str) -> bool:
        with self.reading() as database:
            return not token or bool(
                database.execute("SELECT 1 FROM states WHERE token = ?", (token,)).fetchone()
            )

    def last_fact(self) -> int:
        """The id of the latest fact that a grade can depend on."""
        marks = ", ".join("?" for _ in _KINDS_WITHOUT_EFFECT)
        query = f"SELECT id FROM facts WHERE kind NOT IN ({marks}) ORDER BY id DESC LIMIT 1"
        with self.reading() as database:
            row = database.execute(query, _KINDS_WITHOUT_EFFECT).fetchone()
        return int(row[0]) if row else 0

    def last_of(self, kind: type[Fact]) -> int:
        """The id of the latest fact of this kind."""
        with self.reading() as database:
            rows = database.execute("SELECT max(id) FROM facts WHERE kind = ?", (kind.__name__,))
            return int(rows.fetchone()[0] or 0)

    def add(self, fact: F, when: datetime | None = None) -> F:
        """Gives the fact with its id."""
        fact = fact.model_copy(update={"recorded": when or datetime.now(UTC)})
        data = fact.model_dump_json(exclude={"id"}, exclude_defaults=True)
        with self.writing() as database:
            row = (type(fact).__name__, fact.week, fact.folder, data)
            cursor = database.execute("INSERT INTO facts VALUES (NULL, ?, ?, ?, ?)", row)
        return fact.model_copy(update={"id": cursor.lastrowid})

    def facts(
        self, kind: type[F], week: str | None = None, folder: str | None = None, *, after: int = 0
    ) -> list[F]:
        """In the order in which they were added, and only those with a higher id than `after`."""
        filters = {"kind": kind.__name__, "week": week, "folder": folder}
        values = {column: value for column, value in filters.items() if value is not None}
        condition = " AND ".join(f"{column} = :{column}" for column in values)
        with self.reading() as database:
            query = f"SELECT id, data FROM facts WHERE {condition} AND id > :after ORDER BY id"
            rows = database.execute(query, values | {"after": after})
            # The id is not in the stored JSON. It is put into the text, so that no fact needs to be copied.
            return [kind.model_validate_json(f'{{"id":{number},{data[1:]}') for number, data in rows]

    def keep(self, data: bytes, digest: str = "") -> str:
        """Store the data once, and give the digest that finds it."""
        digest = digest or blob_digest(data)
        with self.writing() as database:
            if not database.execute("SELECT 1 FROM blobs WHERE digest = ?", (digest,)).fetchone():
                database.execute("INSERT INTO blobs VALUES (?, ?)", (digest, zlib.compress(data, 1)))
        return digest

    def keep_compressed(self, digest: str, compressed: bytes) -> None:
        """Like `keep`, for data that zlib has compressed already."""
        with self.writing() as database:
            database.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (digest, compressed))

    def blob(self, digest: str) -> bytes | None:
        with self.reading() as database:
            row = database.execute("SELECT data FROM blobs WHERE digest = ?", (digest,)).fetchone()
        try:
            return zlib.decompress(row[0]) if row else None
        except zlib.error as error:
            raise self._refusal(f"is damaged ({error})") from None
