"""Feedback in the forms that systems take back."""

import html
import json
import re
from collections.abc import Callable, Hashable, Iterable

from autograder.staff.formats.tables import plain

from .models import FinishedGrade
from .uploads import Filled


def name_parts(name: str) -> list[str]:
    return [part for word in re.split(r"[\s,]+", name) if (part := plain(word))]


def is_named_after(sender: str, name: str) -> bool:
    """Whether an upload has this person's name, with the last name at either end."""
    parts = name_parts(name)
    return plain(sender) in {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def shared_feedback(
    filled: Iterable[Filled],
    upload_of: Callable[[Filled], Hashable],
    knows_readers: Callable[[Filled], bool],
    remarks: list[str],
) -> list[Filled]:
    """One student for each upload whose feedback may be read by everyone who shares that upload.

    A member's grade, marks or override must not reach the others, and that includes members who have no grade yet.
    """
    sharing: dict[Hashable, list[Filled]] = {}
    for entry in filled:
        sharing.setdefault(upload_of(entry), []).append(entry)
    chosen: list[Filled] = []
    differing: list[Filled] = []
    unsure: list[Filled] = []
    for same in sharing.values():
        grades = [entry.grade for entry in same]
        groups = [grade.group for grade in grades if grade.group]
        summaries = {grade.summary for grade in grades}
        if len(summaries) > 1 or not all(group.has_one_feedback for group in groups):
            differing += same
        elif any(entry.grade.is_personal and not knows_readers(entry) for entry in same):
            unsure += same
        else:
            chosen.append(same[0])
    send_by_hand(differing, "Groups whose members have different feedback are not in the zip.", remarks)
    send_by_hand(
        unsure,
        "Feedback that names an override or slip days is not in the zip if the upload may be a group's. "
        "A roster with names and groups settles that.",
        remarks,
    )
    return chosen


def send_by_hand(filled: Iterable[Filled], why: str, remarks: list[str]) -> None:
    if students := dict.fromkeys(entry.grade.student for entry in filled):
        remarks.append(f"{why} Send it yourself to {', '.join(students)}.")


def as_notebook(grade: FinishedGrade) -> str:
    """A notebook whose only output is the page. The summary shows where a viewer does not trust HTML."""
    page = html.escape(grade.feedback.read_text(encoding="utf-8"))
    frame = f'<iframe title="Feedback" sandbox style="width: 100%; height: 80vh; border: 0" srcdoc="{page}"></iframe>'
    outputs = [
        {"output_type": "display_data", "metadata": {}, "data": data}
        for data in ({"text/plain": grade.summary}, {"text/html": frame})
    ]
    cell: dict[str, object] = {
        "cell_type": "code",
        "id": "feedback",
        "metadata": {},
        "source": "",
        "execution_count": None,
        "outputs": outputs,
    }
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [cell]})
