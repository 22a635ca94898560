"""The files of a change of term. The last term becomes a course of its own in `terms/NAME`."""

import re
from collections.abc import Iterator
from datetime import timedelta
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
            yield from _values(value, *keys[1:]) if keys[0] in ("*", key.value) else ()


def _next_policy(path: Path, first_due: str | None) -> tuple[bytes, list[str]]:
    """The policy with its dates moved and its waivers removed. Times of day, comments and layout stay."""
    policy, tree = (
        read_yaml(path, Policy),
        yaml.compose(text := decode(data := path.read_bytes()), yaml.BaseLoader),
    )
    nodes = {
        node
        for keys in (["due"], ["closes"], ["sections", "*"])
        for node in _values(tree, "weeks", "*", *keys)
    }
    dues = {
        node: parse_date(node.value)
        for node in nodes
        if node.value.lower() not in (NO_DUE_TIME, "", "~", "null")
    }
    if dues and not first_due:
        raise InputError(
            "Give the new term's first due date with --first-due. The others move by as many days."
        )
    edits, remarks = {}, []
    try:
        start = parse_date(first_due).moment.date() if first_due else None
    except ValueError as error:
        raise InputError(f"--first-due: {error}") from None
    if dues and start:
        days = (start - min(due.moment.date() for due in dues.values())).days
        for node, due in dues.items():
            # An offset belongs to a season, so with a time zone for the course it is left out.
            moment = policy.local(due.moment) if due.moment.tzinfo and policy.timezone else due.moment
            moment = (moment.replace(tzinfo=None) if policy.timezone else moment) + timedelta(days=days)
            edits[node] = moment.isoformat(" ", "minutes")
        remarks.append(f"The due times moved by {days} days. Check them against the new term's holidays.")
        if days % 7:
            remarks.append("They now fall on other days of the week.")
    if waivers := [node for node in _values(tree, "weeks", "*", "waive") if node.value]:
        edits |= dict.fromkeys(waivers, " []")
        remarks.append("Last term's waivers are removed, so fix the tests that they were for.")
    for node in sorted(edits, key=lambda node: -node.start_mark.index):
        begin, end = node.start_mark.index, node.end_mark.index
        if node in waivers:
            last = node.value[-1] if isinstance(node, yaml.SequenceNode) and not node.flow_style else node
            begin, end = text.rindex("waive:", 0, begin) + len("waive:"), last.end_mark.index
        text = text[:begin] + edits[node] + text[end:]
    return rewritten(path, data, text) if edits else data, remarks


class TermChange:
    """Making one checks the arguments. A change that was stopped is finished by the same steps."""

    def __init__(self, course: Course, name: str, first_due: str | None) -> None:
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise InputError(
                f"{name!r} cannot be the name of a folder. Give the term that has ended, as in 2026-autumn."
            )
        self._root, self.archive = course.root, course.root / "terms" / name
        is_in_use = self.archive.exists() and any(path.name != OWN_FOLDER for path in self.archive.iterdir())
        if is_in_use and not (self.archive / _UNFINISHED).exists():
            raise InputError(f"{self.archive} exists already. Give the term that has ended another name.")
        sources = Sources(folder=course.root)
        self._policy = policy = sources.policy_path()
        old_policy = policy and (
            self.archive / policy.name if (self.archive / policy.name).exists() else policy
        )
        self._next_policy, self.remarks = _next_policy(old_policy, first_due) if old_policy else (b"", [])
        self._people = [path for path in sources.paths() if path != policy]
        self._staff = staff_file(course.root)
        self._seed = course.root / "solutions/grading.yaml"

    def copy_course(self) -> None:
        paths = (
            path for path in (self._seed, self._policy, self._staff, *self._people) if path and path.exists()
        )
        files = upstream.course_tree(self._root)
        files |= {path.relative_to(self._root).as_posix(): path.read_bytes() for path in paths}
        with Writer(self.archive, private=True) as writer:
            writer.replace(self.archive / _UNFINISHED, b"")
            writer.write({name: data for name, data in files.items() if not (self.archive / name).exists()})

    def finish(self) -> None:
        for path in self._people:
            self.remarks.append(f"Moved {path.name} to {path.replace(self.archive / path.name).parent}.")
        if self._staff:
            self.remarks.append(
                f"Check {self._staff.name}, which stays. Last term's sign-in links no longer work."
            )
        with Writer(self._root, private=True) as writer:
            if self._policy:
                writer.replace(self._policy, self._next_policy)
            writer.replace(self._seed, new_seed())
        (self.archive / _UNFINISHED).unlink()
