"""The files of a change of term. The last term becomes a course of its own in `terms/NAME`."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

import yaml

from autograder.errors import InputError
from autograder.files import decode
from autograder.staff.authoring import upstream
from autograder.staff.authoring.texts import rewritten
from autograder.staff.formats.dates import parse_date
from autograder.staff.gradebook.policy import NO_DUE_TIME, Policy
from autograder.staff.gradebook.sources import Sources
from autograder.staff.gradebook.staff import staff_file
from autograder.trusted.course import Course
from autograder.trusted.course.documents import read_yaml
from autograder.writing import OWN_FOLDER, Writer

from .scaffold import new_seed

_UNFINISHED = f"{OWN_FOLDER}/unfinished"


def _values(node: yaml.Node | None, *keys: str) -> Iterator[yaml.Node]:
    """The nodes at this path of keys, where `*` stands for any key."""
    if node and not keys:
        yield node
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            if keys[0] in ("*", key.value):
                yield from _values(value, *keys[1:])


def _dates(tree: yaml.Node | None) -> dict[yaml.Node, datetime]:
    """The due and closing times of all weeks and sections."""
    dates = {}
    for keys in (["due"], ["closes"], ["sections", "*"]):
        for node in _values(tree, "weeks", "*", *keys):
            if node.value.lower() not in (NO_DUE_TIME, "", "~", "null"):
                dates[node] = parse_date(node.value).moment
    return dates


def _moved(moment: datetime, days: int, policy: Policy) -> str:
    if policy.timezone:  # an offset belongs to a season, so it is left out if the course has a time zone
        if moment.tzinfo:
            moment = policy.local(moment)
        moment = moment.replace(tzinfo=None)
    return (moment + timedelta(days=days)).isoformat(" ", "minutes")


def _waiver_span(text: str, waiver: yaml.Node) -> tuple[int, int]:
    """From the colon of `waive:` to the end of its last item."""
    is_block = isinstance(waiver, yaml.SequenceNode) and not waiver.flow_style
    last = waiver.value[-1] if is_block else waiver
    return text.rindex("waive:", 0, waiver.start_mark.index) + len("waive:"), last.end_mark.index


def _next_policy(path: Path, first_due: str | None) -> tuple[bytes, list[str]]:
    """The policy with its dates moved and its waivers removed. Times of day, comments and layout stay."""
    policy = read_yaml(path, Policy)
    data = path.read_bytes()
    text = decode(data)
    tree = yaml.compose(text, yaml.BaseLoader)
    dates = _dates(tree)
    if dates and not first_due:
        raise InputError(
            "Give the new term's first due date with --first-due. The others move by as many days."
        )
    try:
        start = parse_date(first_due).moment.date() if first_due else None
    except ValueError as error:
        raise InputError(f"--first-due: {error}") from None
    edits: dict[tuple[int, int], str] = {}  # by the span of the text that each replaces
    remarks = []
    if dates and start:
        days = (start - min(moment.date() for moment in dates.values())).days
        for node, moment in dates.items():
            edits[node.start_mark.index, node.end_mark.index] = _moved(moment, days, policy)
        remarks.append(f"The due times moved by {days} days. Check them against the new term's holidays.")
        if days % 7:
            remarks.append("They now fall on other days of the week.")
    if waivers := [node for node in _values(tree, "weeks", "*", "waive") if node.value]:
        edits |= {_waiver_span(text, waiver): " []" for waiver in waivers}
        remarks.append("Last term's waivers are removed, so fix the tests that they were for.")
    for (begin, end), new in sorted(edits.items(), reverse=True):
        text = text[:begin] + new + text[end:]
    return rewritten(path, data, text) if edits else data, remarks


class TermChange:
    """The constructor only checks the arguments. If a change was stopped, the same steps finish it."""

    def __init__(self, course: Course, name: str, first_due: str | None) -> None:
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise InputError(
                f"{name!r} cannot be the name of a folder. Give the term that has ended, as in 2026-autumn."
            )
        self._root = course.root
        self.archive = course.root / "terms" / name
        is_in_use = self.archive.exists() and any(path.name != OWN_FOLDER for path in self.archive.iterdir())
        if is_in_use and not (self.archive / _UNFINISHED).exists():
            raise InputError(f"{self.archive} exists already. Give the term that has ended another name.")
        sources = Sources(folder=course.root)
        self._policy = sources.policy_path()
        self._next_policy = b""
        self.remarks: list[str] = []
        if self._policy:
            # After a change that was stopped, the course's policy may have the new dates already.
            archived = self.archive / self._policy.name
            self._next_policy, self.remarks = _next_policy(
                archived if archived.exists() else self._policy, first_due
            )
        self._people = [path for path in sources.paths() if path != self._policy]
        self._staff = staff_file(course.root)
        self._seed = course.root / "solutions/grading.yaml"

    def copy_course(self) -> None:
        paths = (
            path for path in (self._seed, self._policy, self._staff, *self._people) if path and path.exists()
        )
        files = upstream.course_tree(self._root)
        files |= {path.relative_to(self._root).as_posix(): path.read_bytes() for path in paths}
        with Writer(self.archive, private=True, for_git=True) as writer:
            writer.replace(self.archive / _UNFINISHED, b"")
            writer.write({name: data for name, data in files.items() if not (self.archive / name).exists()})

    def finish(self) -> None:
        for path in self._people:
            path.replace(self.archive / path.name)
            self.remarks.append(f"Moved {path.name} to {self.archive}.")
        if self._staff:
            self.remarks.append(
                f"Check {self._staff.name}, which stays. Last term's sign-in links no longer work."
            )
        with Writer(self._root, private=True, for_git=True) as writer:
            if self._policy:
                writer.replace(self._policy, self._next_policy)
            writer.replace(self._seed, new_seed())
        (self.archive / _UNFINISHED).unlink()
