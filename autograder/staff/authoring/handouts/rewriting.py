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
# A link to a week in brackets, which the sentence can do without.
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
            rf"(?<![\w-])(?:{pattern})(?![\w-])", lambda match: self.current(match[0]) or match[0], text
        )

    def gone(self, text: str) -> list[str]:
        """The weeks that the text links to, and that the course does not have."""
        return [match["week"] for match in _LINK.finditer(text) if not self.current(match["week"])]


def _points(exercise: Exercise) -> str:
    if exercise.skip:
        return "skipped"
    if not exercise.points:
        return "no points"
    unit = "point" if exercise.points == 1 else "points"
    if exercise.bonus:
        unit = f"bonus {unit}"
    return f"{number(exercise.points)} {unit}"


def row_start(exercise: Exercise) -> str:
    """The exercise's row in the table, without its points."""
    title = " ".join(exercise.title.replace("|", "\\|").split())
    return f"| `{exercise.id}` | {title}"


def table_lines(text: str) -> list[str]:
    """The lines that `updated` replaces with the table of exercises."""
    tables = [match["body"] for match in _BLOCK.finditer(text) if not match["id"]]
    return [line for table in tables for line in table.split("\n")]


def _table(week: Week) -> str:
    lines = list(TABLE_HEAD)
    for exercise in week.exercises:
        bonus = " (bonus)" if exercise.bonus else ""
        lines.append(f"{row_start(exercise)} | {number(exercise.points)}{bonus} |")
    return "\n".join(["", *lines, f"| **Total** | | **{number(week.max_score)}** |", "", ""])


def _renumbered_link(match: re.Match[str]) -> str:
    if (current_number := week_number(match["week"])) is None:
        return match[0]
    return re.sub(r"^(\[[Ww]eek )\d+", rf"\g<1>{current_number}", match[0])


def updated(text: str, names: WeekNames, week: Week | None = None) -> str:
    """The text with the weeks' current names and numbers. A text of one `week` also gets its points."""
    text = _ASIDE.sub(lambda match: match[0] if names.current(match["week"]) else "", text)
    text = _LINK.sub(_renumbered_link, names.renamed(text))
    if not week:
        return text
    if numbered := re.match(r"week_?(\d+)", week.name):
        text = re.sub(r"(?m)^((?:# )?# (?:Week|Lab) )\d+(?=:)", rf"\g<1>{int(numbered[1])}", text, count=1)
    exercises = {exercise.id: exercise for exercise in week.listed}

    def block(match: re.Match[str]) -> str:
        if not match["id"]:
            return f"<!-- exercises -->\n{_table(week)}<!-- end -->"
        exercise = exercises.get(match["id"])
        return _POINTS.sub(rf"\1 ({_points(exercise)})", match[0], count=1) if exercise else match[0]

    return _BLOCK.sub(block, text)


def described(text: str) -> set[str]:
    """The exercises that have a block."""
    return {match["id"] for match in _BLOCK.finditer(text) if match["id"]}


def for_students(text: str, week: Week, still_to_write: Collection[str]) -> str:
    """Without the comments that mark the blocks, and without the skipped exercises that no other one extends."""
    skipped = {exercise.id for exercise in week.skipped}

    def block(match: re.Match[str]) -> str:
        body = match["body"]
        if match["id"] in still_to_write:
            body = _POINTS.sub(r"\1 (no points, but a later exercise extends it)", body, count=1)
        elif match["id"] in skipped:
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
