"""The fingerprints of a week's known mistakes. They are a cache: a stale one is made again when it is needed."""

import json
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from autograder.errors import InputError, refuse_newer
from autograder.files import digest
from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.mistakes import Mistake, read_mistakes, with_mistake
from autograder.trusted.feedback.diagnosis import KnownMistake, fingerprint, is_distinctive
from autograder.trusted.results.evidence import Record
from autograder.trusted.runner.locating import Run
from autograder.trusted.runner.plan import Selection

from .materials import exercise_digests, reference_files

FORMAT = 2  # raise it when `runner.failures` makes fingerprints in another way


def fingerprints_path(week: Week) -> Path:
    assert week.private
    return week.private / "fingerprints.json"


class Fingerprints:
    """Each entry is a digest of the tests and of the mistake's edits, then its public and its hidden fingerprints."""

    def __init__(self, week: Week, caches: Iterable[Path] | None = None) -> None:
        self._week = week
        self._mistakes = read_mistakes(week)
        self._lock = threading.Lock()
        tests = exercise_digests(week) if self._mistakes else {}
        self._stamps = {}
        for mistake in self._mistakes:
            text = repr((tests.get(mistake.exercise), mistake.exercise, mistake.edits))
            self._stamps[mistake.id] = digest({"": text.encode()})[:8]
        self._entries: dict[str, list[str]] = {}
        self.rebuilt = False
        if caches is None:
            caches = [fingerprints_path(week)]
        for path in caches:
            with suppress(FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
                self._read_cache(path)

    def _read_cache(self, path: Path) -> None:
        data = json.loads(path.read_bytes())
        refuse_newer(path, data["format"], FORMAT)
        if data["format"] != FORMAT:
            return
        for name, (stamp, public, hidden) in data["mistakes"].items():
            if stamp == self._stamps.get(name):
                self._entries[name] = [stamp, str(public), str(hidden)]

    def add(self, mistake: Mistake, exercise: Exercise, records: list[Record]) -> None:
        public = ""
        hidden = ""
        if is_distinctive(exercise, records):
            public = " ".join(sorted(fingerprint(exercise, records, hidden=False)))
            hidden = " ".join(sorted(fingerprint(exercise, records, hidden=True)))
        self._entries[mistake.id] = [self._stamps[mistake.id], public, hidden]

    def stamp(self, name: str) -> str | None:
        """It changes with the mistake's edits and with its exercise's tests, but not with its hint."""
        return self._stamps.get(name)

    def known(self, run: Run, exercises: Iterable[Exercise]) -> list[KnownMistake]:
        """The known mistakes of these exercises. `run` runs the tests for those that the cache lacks."""
        known = []
        for exercise in exercises:
            known += [
                self._known(run, exercise, mistake)
                for mistake in self._mistakes
                if mistake.exercise == exercise.id
            ]
        return known

    def _known(self, run: Run, exercise: Exercise, mistake: Mistake) -> KnownMistake:
        with self._lock:
            if mistake.id not in self._entries:
                self.add(mistake, exercise, self._records(run, mistake))
                self.rebuilt = True
        _, public, hidden = self._entries[mistake.id]
        hint = mistake.hint.strip()
        return KnownMistake(
            mistake.id, exercise.id, hint, frozenset(public.split()), frozenset(hidden.split())
        )

    def _records(self, run: Run, mistake: Mistake) -> list[Record]:
        try:
            files = with_mistake(self._week, reference_files(self._week), mistake)
        except InputError:
            # Its edit no longer fits the reference. `verify` says so, and no score depends on it.
            return []
        return run(files, Selection(frozenset({mistake.exercise}), shrink=False)).records

    def text(self) -> str:
        lines = [
            f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(self._entries.items())
        ]
        return f'{{"format": {FORMAT}, "mistakes": {{\n' + ",\n".join(lines) + "\n}}\n"
