"""Choose what `update` leaves as it is, so that the rules of released weeks stay.

A week is held back whole, since its handout, lab and model answers must fit its tests. With it go the shared files
whose change would reach its tests or its reference. A week that needs the new version of such a file waits too.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from autograder.staff.authoring.upstream import Files

from .shared_code import SharedCode, differing

_SETTINGS = "assignments/course.yaml"
_LAB = ("/lab.py", "/lab_claims.py")


@dataclass
class HeldBack:
    weeks: set[str] = field(default_factory=set)
    shared: set[str] = field(default_factory=set)
    waiting: dict[str, str] = field(default_factory=dict)  # weeks, each with a held file that it needs anew

    def has(self, path: str) -> bool:
        return path in self.shared or week_of(path) in self.weeks


def week_of(path: str) -> str:
    top, _, rest = path.partition("/")
    return rest.partition("/")[0] if top in ("assignments", "solutions") and "/" in rest else ""


def _code(files: Files, week: str) -> Files:
    return {path: data for path, data in files.items() if week_of(path) == week and path.endswith(".py")}


def hold_back(current: Files, merged: Files, weeks: Collection[str], released: Collection[str]) -> HeldBack:
    """`current` is the course as it is, and `merged` is what a whole update would make of it."""

    def shared(files: Files) -> Files:
        return {
            path: data
            for path, data in files.items()
            if path.startswith("assignments/") and path != _SETTINGS and week_of(path) not in weeks
        }

    before, after = SharedCode(shared(current)), SharedCode(shared(merged))
    held = HeldBack()
    newly_held = set(released)
    while newly_held:
        held.weeks |= newly_held
        if current.get(_SETTINGS) != merged.get(_SETTINGS):
            held.shared.add(_SETTINGS)
        for week in newly_held:
            rules = {path: data for path, data in _code(current, week).items() if not path.endswith(_LAB)}
            held.shared |= differing(before.used_by(rules), after.used_by(rules))
        if not held.shared:
            break
        mixed = SharedCode(
            {path: data for path, data in shared(merged).items() if path not in held.shared}
            | {path: data for path, data in shared(current).items() if path in held.shared}
        )
        newly_held = set()
        for week in sorted(set(weeks) - held.weeks):
            code = _code(merged, week)
            lacking = differing(mixed.used_by(code), after.used_by(code))
            if lacking and code != _code(current, week):
                held.waiting[week] = min(lacking & held.shared or lacking)
                newly_held.add(week)
    return held
