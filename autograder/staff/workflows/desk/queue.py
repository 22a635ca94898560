"""The order in which a question's answers are marked, and who is reading which."""

import time

from .week import WeekView

_RESERVED_SECONDS = 300
Readers = dict[str, tuple[str, str, float]]  # by assistant: the question, the student's key, and since when


class MarkingQueue:
    def __init__(self, view: WeekView, question: str, section: str, who: str, readers: Readers) -> None:
        self._question = question
        self._who = who
        self._readers = readers
        self.keys = view.sections[section].queue
        self._places = view.sections[section].places
        self._unmarked = view.sections[section].unmarked[question]

    @property
    def marked(self) -> int:
        return len(self.keys) - len(self._unmarked)

    def place(self, key: str) -> int | None:
        """It counts from 1."""
        return self._places[key] + 1 if key in self._places else None

    def step(self, key: str, steps: int) -> str | None:
        """The answer that many places on, or None past either end."""
        place = self._places.get(key, -1) + steps
        return self.keys[place] if 0 <= place < len(self.keys) else None

    def open(self, key: str) -> str | None:
        """Note that the assistant is reading this answer. Gives who else is."""
        self._readers[self._who] = self._question, key, time.monotonic()
        return self._taken().get(key)

    def _taken(self) -> dict[str, str]:
        recent = time.monotonic() - _RESERVED_SECONDS
        return {
            key: who
            for who, (question, key, when) in self._readers.items()
            if who and who != self._who and question == self._question and when > recent
        }

    def next_unmarked(self, after: str = "") -> str | None:
        """Answers that a colleague has open come last."""
        if not self._unmarked:
            return None
        start = self._places.get(after, -1) + 1
        taken = self._taken()
        order = (self.keys[(start + step) % len(self.keys)] for step in range(len(self.keys)))
        return next((key for key in order if key in self._unmarked and key not in taken), min(self._unmarked))
