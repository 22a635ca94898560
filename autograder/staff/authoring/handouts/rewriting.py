"""Keep the numbers in handouts and labs true to the manifests. The text stays plain Markdown, and is changed in place.

- A week's folder is written by its name, and its number stands only in the title or in a link to its handout.
- `<!-- exercises -->` starts the table of exercises, and `<!-- exercise: ID -->` starts the text of one.
  `<!-- end -->` ends both.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from autograder.display import number
from autograder.trusted.course import Exercise, Week
from autograder.trusted.course.find import week_number

TABLE_HEAD = ("| Exercise | Task | Points |", "|---|---|--:|")
_FOLDER = r"week\d+_\w+"
_LINK = re.compile(r"\[(?P<text>[^\]\n]*)\]\(\.\./(?P<week>[\w.-]+)/README\.md(?P<part>#[\w-]*)?\)")
_ASIDE = re.compile(rf"(?:\n(?:# )?| )\((?=\[[Ww]eek \d+\]){_LINK.pattern}\)")
_BLOCK = re.compile(r"(?ms)^<!-- exercise(?:s|: (?P<id>\S+)) -->\n(?P<body>.*?)^<!-- end -->$")
_POINTS = re.compile(r"(?m)^(#+ .*) \((?:[\d.]+ (?:bonus )?points?|no points|skipped)\)$")


@dataclass(frozen=True)
class WeekNames:
    packages: Mapping[str, str]  # of the weeks that the course has now
    former: Mapping[str, str]  # folders that were renamed, with their new names

    def current(self, folder: str) -> str | None:
        """What the week that was once called `folder` is called now. None if it is gone."""
        if folder in self.packages:
            return folder
        topic = folder.partition("_")[2]
        same = [
            name
            for name, package in self.packages.items()
            if topic and topic in (name.partition("_")[2], package)
        ]
        return self.former.get(folder) or (same[0] if len(same) == 1 else None)

    def renamed(self, text: str) -> str:
        pattern = "|".join([*map(re.escape, self.former), _FOLDER])
        return re.sub(
            rf"(?<![\w-])(?:{pattern})(?![\w-])", lambda found: self.current(found[0]) or found[0], text
        )

    def gone(self, text: str) -> list[str]:
        """The weeks that the text links to, and that the course does not have."""
        return [found["week"] for found in _LINK.finditer(text) if not self.current(found["week"])]


def _points(exercise: Exercise) -> str:
    if exercise.skip or not exercise.points:
        return "skipped" if exercise.skip else "no points"
    return f"{number(exercise.points)} {'bonus ' * exercise.bonus}point{'s' * (exercise.points != 1)}"


def row_start(exercise: Exercise) -> str:
    """The exercise's row in the table, without its points."""
    title = " ".join(exercise.title.replace("|", "\\|").split())
    return f"| `{exercise.id}` | {title}"


def table_lines(text: str) -> list[str]:
    """The lines that `updated` replaces with the table of exercises."""
    return [line for found in _BLOCK.finditer(text) if not found["id"] for line in found["body"].split("\n")]


def _table(week: Week) -> str:
    lines = list(TABLE_HEAD)
    for each in week.exercises:
        lines.append(f"{row_start(each)} | {number(each.points)}{' (bonus)' * each.bonus} |")
    return "\n".join(["", *lines, f"| **Total** | | **{number(week.max_score)}** |", "", ""])


def _link(found: re.Match[str]) -> str:
    if (own := week_number(found["week"])) is None:
        return found[0]
    return re.sub(r"^(\[[Ww]eek )\d+", rf"\g<1>{own}", found[0])


def updated(text: str, names: WeekNames, week: Week | None = None) -> str:
    text = _ASIDE.sub(lambda found: found[0] if names.current(found["week"]) else "", text)
    text = _LINK.sub(_link, names.renamed(text))
    if not week:
        return text
    if own := re.match(r"week_?(\d+)", week.name):
        text = re.sub(r"(?m)^((?:# )?# (?:Week|Lab) )\d+(?=:)", rf"\g<1>{int(own[1])}", text, count=1)
    exercises = {exercise.id: exercise for exercise in week.listed}

    def block(found: re.Match[str]) -> str:
        if not found["id"]:
            return f"<!-- exercises -->\n{_table(week)}<!-- end -->"
        exercise = exercises.get(found["id"])
        return _POINTS.sub(rf"\1 ({_points(exercise)})", found[0], count=1) if exercise else found[0]

    return _BLOCK.sub(block, text)


def described(text: str) -> set[str] | None:
    """The exercises that have a block. None for a handout that has no blocks."""
    return {found["id"] for found in _BLOCK.finditer(text) if found["id"]} or None


def for_students(text: str, week: Week, still_to_write: Collection[str]) -> str:
    """Without the comments that mark the blocks, and without the skipped exercises that no other one extends."""
    skipped = {exercise.id for exercise in week.skipped}

    def block(found: re.Match[str]) -> str:
        body = found["body"]
        if found["id"] in still_to_write:
            body = _POINTS.sub(r"\1 (no points, but a later exercise extends it)", body, count=1)
        elif found["id"] in skipped:
            return ""
        return body.strip("\n") + "\n\n"

    text = re.sub(_BLOCK.pattern + r"\n*", block, text)
    # A command that names a skipped exercise, or its file of tests, would fail.
    graded = [pattern.partition("::")[0] for exercise in week.exercises for pattern in exercise.tests]
    for exercise in week.skipped:
        text = re.sub(rf"(autograder \w+ {week.package}) {re.escape(exercise.id)}\b", r"\1", text)
        for file in {pattern.partition("::")[0] for pattern in exercise.tests} - set(graded):
            text = text.replace(f"{week.name}/tests/{file}", f"{week.name}/tests/{graded[0]}")
    return text.rstrip("\n") + "\n"
