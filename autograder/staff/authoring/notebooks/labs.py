"""A week's lab: `lab.py`, which diffs well, and the notebook that is generated from it.

`# %%` starts a code cell and `# %% [markdown]` one of text, written as comments. `# %% [predict] NAME` adds a cell for
the student's prediction, and `# %% [result] NAME` shows it beside the value of an expression.
`# %% [question] NAME POINTS` adds a cell for an answer that will be marked.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from autograder.errors import InputError
from autograder.files import decode
from autograder.trusted.course import Week
from autograder.trusted.intake.notebook import PLACEHOLDER, answer_heading

from .cells import Cell, notebook_text

OWN_PREDICTION = "*My prediction:*"  # a text cell, for a guess that nothing checks
_START = re.compile(
    r"# %%(?: \[(?:(?P<kind>markdown|predict)\]|(?P<named>predict|result)\] (?P<prediction>\w+)"
    r"|question\] (?P<question>\w+) (?P<points>\d+(?:\.\d+)?)))?\s*"
)
_PREDICTIONS = """\
# This cell keeps your predictions, and later shows each one beside its result.
predictions = {}


def show_prediction(name, result):
    predicted = predictions.get(name)
    print("You made no prediction." if predicted is None else f"You predicted: {predicted}")
    print(f"The result is: {result}")
    if isinstance(predicted, int | float) and isinstance(result, int | float) and not isinstance(result, bool):
        print(f"The difference is {abs(predicted - result):,.6g}.")
    elif str(predicted).strip().casefold() == str(result).casefold():
        print("You were right.")"""


def _expression(code: str) -> str:
    """A comment at its end must not swallow the bracket that follows."""
    return f"{code}\n" if "#" in code.rpartition("\n")[2] else code


def _cells(header: re.Match[str], lines: list[str]) -> Iterator[Cell]:
    kind = header["kind"] or header["named"]
    name = header["prediction"]
    code = "\n".join(lines).strip("\n")
    text = "\n".join(re.sub(r"^# ?", "", line) for line in lines).strip("\n")
    if question := header["question"]:
        points = float(header["points"])
        unit = "point" if points == 1 else "points"
        heading = f"### Question `{question}` ({points:g} {unit})"
        yield Cell("markdown", f"{heading}\n\n{text}", f"question-{question}")
        yield Cell(
            "markdown", f"{answer_heading(question)}\n\n{PLACEHOLDER}", f"answer-{question}", points=points
        )
    elif kind == "markdown":
        yield Cell("markdown", text)
    elif kind == "predict" and name:
        yield Cell("markdown", f"**Predict before you go on.** {text}")
        yield Cell(
            "code",
            f'predictions["{name}"] = None  # Replace None with a number, or with text in quotation marks.',
        )
    elif kind == "predict":
        yield Cell("markdown", f"**Predict before you run the next cell.** {text}")
        yield Cell("markdown", OWN_PREDICTION)
    elif kind == "result":
        yield Cell("code", f'show_prediction("{name}", {_expression(code)})')
    else:
        yield Cell("code", code)


def _parts(path: Path) -> list[tuple[re.Match[str], list[str]]]:
    """Each `# %%` line of a lab, with the lines that follow it."""
    parts: list[tuple[re.Match[str], list[str]]] = []
    for number, line in enumerate(decode(path.read_bytes(), errors="replace").split("\n"), 1):
        if line.startswith("# %%"):
            if not (header := _START.fullmatch(line)):
                raise InputError(
                    f"{path}, line {number}: after `# %%` comes [markdown], [predict] NAME, [result] NAME "
                    "or [question] NAME POINTS"
                )
            if header["question"] and any(header["question"] == earlier["question"] for earlier, _ in parts):
                raise InputError(f"{path}, line {number}: there is a question {header['question']} already")
            parts.append((header, []))
        elif parts:
            parts[-1][1].append(line)
    return parts


def lab_cells(week: Week) -> list[Cell]:
    if not (path := week.public / "lab.py").exists():
        return []
    parts = _parts(path)
    steps = [(header["prediction"], header["named"]) for header, _ in parts if header["prediction"]]
    for name, _ in steps:
        if [step for prediction, step in steps if prediction == name] != ["predict", "result"]:
            raise InputError(f"{path}: {name} needs one [predict] cell, and after it one [result] cell")
    cells = [cell for part in parts for cell in _cells(*part)]
    if steps:
        cells.insert(1 if cells[0].kind == "markdown" else 0, Cell("code", _PREDICTIONS))
    return cells


def stale_lab(week: Week) -> bool:
    if not (cells := lab_cells(week)):
        return False
    path = week.public / "lab.ipynb"
    return not path.exists() or decode(path.read_bytes(), errors="replace") != notebook_text(cells)
