"""The model answers and rubrics in a week's `answers.md`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.files import decode
from autograder.trusted.course import Week

from .notebooks.labs import lab_cells

_ROUNDING = 1e-6  # points


@dataclass(frozen=True)
class Guide:
    """All that a marker reads for one written question."""

    prompt: str
    points: float
    answer: str
    rubric: list[tuple[float, str]]


def guides(week: Week) -> dict[str, Guide]:
    """The guide of each question in the week's lab, by the question's name."""
    path = week.private / "answers.md" if week.private else None
    text = decode(path.read_bytes(), errors="replace") if path and path.exists() else ""
    sections = dict(re.findall(r"(?ms)^## `(\w+)`[^\n]*\n(.*?)(?=^## |\Z)", text))
    cells = {cell.id: cell for cell in lab_cells(week)}
    by_question = {}
    for name in (cell_id.removeprefix("answer-") for cell_id in cells if cell_id.startswith("answer-")):
        answer, _, rubric_text = sections.get(name, "").partition("### Rubric")
        items = re.findall(r"(?m)^- ([-+]?\d+(?:\.\d+)?): (.*(?:\n +\S.*)*)", rubric_text)
        rubric = [(float(points), " ".join(words.split())) for points, words in items]
        prompt = cells[f"question-{name}"].source.partition("\n\n")[2]
        by_question[name] = Guide(prompt, cells[f"answer-{name}"].points, answer.strip(), rubric)
    return by_question


def rubric_problems(week: Week) -> Iterator[str]:
    for name, guide in guides(week).items():
        total = sum(points for points, _ in guide.rubric if points > 0)
        if guide.rubric and abs(total - guide.points) > _ROUNDING:
            yield f"the rubric of {name} in answers.md adds up to {total:g}, and not to {guide.points:g} points"
