"""A class with a folder, a file or an archive for each student."""

from dataclasses import replace
from functools import partial

from autograder.trusted.intake.archives import open_archives
from autograder.trusted.intake.entry import Entry, stem
from autograder.trusted.intake.tree import Tree, check_size
from autograder.trusted.results.notes import NoteKind, note
from autograder.trusted.results.origin import LmsRecord

from .items import Item
from .models import Id, Sender


def read(items: list[Item]) -> list[Entry]:
    return [Entry(item.name if item.is_folder else stem(item.name), item.files) for item in items]


def sender(student: str, record: LmsRecord) -> Sender:
    return Sender((Id("own", student), Id("group", student)), submitted=record.submitted)


def _together(entries: list[Entry]) -> Tree:
    tree: Tree = {}
    for number, entry in enumerate(entries, 1):
        files = entry.files()
        check_size(files)
        tree |= {f"entry {number}/{path}": file for path, file in open_archives(files).items()}
    return tree


def one_each(entries: list[Entry]) -> list[Entry]:
    """One entry for each attempt. `ada/` and `ada.zip` are read together, so that neither is silently ignored."""
    by_attempt: dict[tuple[str, LmsRecord], list[Entry]] = {}
    for entry in entries:
        by_attempt.setdefault((entry.student, entry.record), []).append(entry)
    merged = []
    for same in by_attempt.values():
        if len(same) == 1:
            merged.append(same[0])
        else:
            notes = [note(NoteKind.SEVERAL_ENTRIES, count=len(same))]
            merged.append(replace(same[0], files=partial(_together, same), notes=notes))
    return merged
