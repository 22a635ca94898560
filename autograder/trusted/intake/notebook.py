"""Read a notebook's cells, and its written answers."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from autograder.files import decode

from .tree import Unreadable

MAX_NOTEBOOK_MB = 50
MAX_PARTS = 1_000_000
ENDING = re.compile(r"\.ipynb(\.txt|\.json)?$", re.IGNORECASE)
_QUESTION = re.compile(r"### Question `(\w+)`")
_OUR_ID = re.compile(r"cell-[0-9a-f]{8}(-\d+)?|(question|code)-\w+|handout|tools|how|checks|lab")
_IMAGE_KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp")
_MOST_USES_OF_AN_IMAGE = 5  # in one cell
_IMAGE = "an image: see the notebook"
ANSWER = re.compile(r"\*\*Answer to `(\w+)`:\*\*")
PLACEHOLDER = "*Write your answer here.*"
# This cannot be seen, and it lasts when a cell loses its id.
END_OF_ANSWER = "<!-- The answer above ends here. -->"
MAX_ANSWER = 20_000  # characters; a cell of a spreadsheet holds little more
_EMBEDDED = re.compile(r"data:[\w.+-]+/[\w.+-]+;base64,[A-Za-z0-9+/=]+")  # how Colab stores a pasted image


def answer_heading(question: str) -> str:
    return f"**Answer to `{question}`:**"


def has_image(answer: str) -> bool:
    return _IMAGE in answer or "attachment:" in answer


def _first_line(source: str) -> str:
    return source.removeprefix("%%lab").strip().partition("\n")[0]


def _image_in(bundle: dict[str, Any]) -> str | None:
    """The image among an output's or an attachment's forms, as a `data:` address."""
    for kind in _IMAGE_KINDS:
        if kind in bundle:
            data = re.sub(r"[^A-Za-z0-9+/=]", "", "".join(bundle[kind]))
            return f"data:{kind};base64,{data}"
    return None


def _with_attachments(cell: dict[str, Any]) -> dict[str, Any]:
    source = cell["source"]
    with suppress(TypeError, AttributeError):
        for name, bundle in cell.get("attachments", {}).items():
            if image := _image_in(bundle):
                for spelling in (name, quote(name)):
                    source = source.replace(f"(attachment:{spelling})", f"({image})", _MOST_USES_OF_AN_IMAGE)
    return cell | {"source": source}


def _as_text(cell: dict[str, Any], *, images: bool) -> str:
    """A code cell as Markdown, with what it showed."""
    source = cell["source"].removeprefix("%%lab").strip("\n")
    parts = [f"```python\n{source}\n```"] if source.strip() else []
    try:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if images and (image := _image_in(data)):
                parts.append(f"![The output]({image})")
            elif any(kind.startswith("image/") for kind in data):
                parts.append(f"[The output is {_IMAGE}.]")
            elif text := "".join(output.get("text") or data.get("text/plain", "")).rstrip():
                parts.append(f"```\n{text}\n```")
    except (TypeError, AttributeError):
        parts.append("[The output cannot be read.]")
    return "\n\n".join(parts)


def _question_texts(lab: Sequence[dict[str, Any]]) -> dict[str, str]:
    """A question's heading is left out, because it names its points only under some policies."""
    texts = {}
    for cell in lab:
        if heading := _QUESTION.match(cell["source"]):
            texts[heading[1]] = cell["source"].partition("\n")[2] or cell["source"]
    return texts


def _pieces(
    students_cells: list[dict[str, Any]], lab: Sequence[dict[str, Any]], *, images: bool
) -> Iterator[tuple[str | None, str]]:
    """The student's text, piece by piece, each with the question that it answers if there is one."""
    ids = {str(cell.get("id")) for cell in students_cells}
    without_id = Counter(_first_line(cell["source"]) for cell in lab if cell.get("id") not in ids)
    asked = _question_texts(lab)
    question = None
    for cell in students_cells:
        cell_id = str(cell.get("id", ""))
        text, *headed = ANSWER.split(cell["source"])
        first = _first_line(text)
        if start := _QUESTION.search(text):
            if not _OUR_ID.fullmatch(cell_id):
                yield question, text[: start.start()]
            question = start[1]
            if question in asked:
                yield question, text.partition(asked[question])[2]
        elif re.fullmatch(r"answer-\w+", cell_id):
            question = cell_id.removeprefix("answer-")
            yield question, text
        elif (
            _OUR_ID.fullmatch(cell_id)
            or (first and without_id[first] > 0)
            or text.startswith(("**Predict before you", END_OF_ANSWER, "%check "))
            or (text.startswith("%%lab") and not cell_id and not lab)
        ):
            without_id[first] -= 1
            question = None
        elif headed:
            question = headed[0]
            yield question, text
        elif cell.get("cell_type") == "code":
            yield question, _as_text(cell, images=images)
        else:
            yield question, text
        for question, part in zip(headed[::2], headed[1::2], strict=True):
            yield question, _QUESTION.split(part)[0]


def answers(
    name: str, data: bytes, lab: Sequence[dict[str, Any]] = (), *, images: bool = False
) -> dict[str, str]:
    """Written answers by question. One runs from its question, its heading or its cell's id to the next cell of ours.

    `lab` has our cells, so that they are known by their first lines where they have lost their ids. With `images`
    the answers are whole and hold their images, for showing them.
    """
    students_cells = cells(name, data)
    if images:
        students_cells = list(map(_with_attachments, students_cells))
    pieces: dict[str, list[str]] = {}
    for question, piece in _pieces(students_cells, lab, images=images):
        text = piece.replace(PLACEHOLDER, "").replace("YOUR ANSWER HERE", "").strip()
        if question and text:
            pieces.setdefault(question, []).append(text if images else _EMBEDDED.sub(_IMAGE, text))
    texts = {question: "\n\n".join(parts) for question, parts in pieces.items()}
    return texts if images else {question: shortened(text) for question, text in texts.items()}


def questions_in(name: str, data: bytes) -> set[str]:
    """The questions that have a place in this notebook, whether they are answered or not."""
    questions: set[str] = set()
    for cell in cells(name, data):
        questions.update(ANSWER.findall(cell["source"]), _QUESTION.findall(cell["source"]))
        questions.update(re.findall(r"^answer-(\w+)$", str(cell.get("id"))))
    return questions


def shortened(answer: str) -> str:
    extra = len(answer) - MAX_ANSWER
    if extra > 0:
        notice = f"[This answer has {extra:,} more characters than fit here. Read it in the notebook.]"
        answer = f"{notice}\n\n{answer[:MAX_ANSWER]}"
    return answer.encode("utf-8", "replace").decode()


def cells(name: str, data: bytes) -> list[dict[str, Any]]:
    """The cells, each with its `source` as one string. Metadata is never relied on."""
    if len(data) > MAX_NOTEBOOK_MB * 2**20 or sum(map(data.count, (b"[", b"{", b'",'))) > MAX_PARTS:
        raise Unreadable(
            f"{name} is larger than the limit of {MAX_NOTEBOOK_MB} MB or {MAX_PARTS:,} lines; clear its outputs"
        )
    try:
        notebook = json.loads(decode(data, errors="replace"), strict=False, parse_int=bool, parse_float=bool)
        return [cell | {"source": "".join(cell.get("source") or "")} for cell in notebook["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if re.search(rb"(?m)^<{7} ", data):
            raise Unreadable(f"{name} has git's conflict markers in it, and cannot be read") from None
        raise Unreadable(f"{name} is damaged, and cannot be read as a notebook") from None
