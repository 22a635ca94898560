"""Notes on how a submission was found and loaded, as data. `feedback.wording` has their English."""

from enum import StrEnum, auto
from typing import Any, NamedTuple


class NoteKind(StrEnum):
    RENAMED = auto()
    RENAMED_FOLDER = auto()
    FILES_IN_FOLDER = auto()
    LOOSE_FILES = auto()
    NOTEBOOK = auto()
    CONVERTED = auto()
    ADDED_INIT = auto()
    OTHER_VERSION = auto()
    PASSED_OVER = auto()
    LEFT_OUT = auto()
    OTHER_BRANCH = auto()
    UNREAD_BRANCH = auto()
    SUBMODULE = auto()
    OTHER_WEEK = auto()
    TAKEN_FROM_OTHER_WEEK = auto()
    ANSWERS_UNREAD = auto()
    NESTED = auto()
    SEVERAL_ENTRIES = auto()
    GROUP = auto()
    LATEST_ATTEMPT = auto()
    EARLIER_ATTEMPT = auto()
    SAME_EARLIER = auto()
    NOTHING = auto()
    NO_PACKAGE = auto()
    UNREADABLE = auto()
    OUR_FAULT = auto()
    LOADING = auto()
    PRINTED = auto()
    COURSES_COPY = auto()
    BELOW_RAISE = auto()
    BELOW_RETURN = auto()


# These say that work may be in a place that is not graded.
ELSEWHERE = frozenset({NoteKind.OTHER_BRANCH, NoteKind.UNREAD_BRANCH, NoteKind.SUBMODULE})


class Note(NamedTuple):
    kind: NoteKind
    details: dict[str, Any]


def note(kind: NoteKind, /, **details: object) -> Note:
    """A name from a file system may hold half of a surrogate pair, which cannot be stored."""
    return Note(
        kind, {name: str(value).encode("utf-8", "replace").decode() for name, value in details.items()}
    )
