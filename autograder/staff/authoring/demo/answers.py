"""What the made-up class hands in beside its code: written answers, a report, and a disguised copy."""

import ast
import base64
import json
import struct
import zlib
from collections.abc import Mapping
from itertools import chain, cycle
from typing import Any

from autograder.staff.authoring.rubrics import Guide
from autograder.trusted.intake.notebook import answer_heading

_WITH_A_TABLE = """

| Run | Made-up size | Made-up score |
|---|--:|--:|
| first | 100 | 0.42 |
| second | 1,000 | 0.77 |

The score is $s = \\frac{\\text{right}}{\\text{all}}$, which I found with:

```python
score = sum(right) / len(right)
```
"""
# In Arabic: "This is a test sentence, with an English word."
_RIGHT_TO_LEFT = "\n\nهذه جملة للتجربة، وفيها كلمة `token` بالإنجليزية."


def _png() -> bytes:
    """A bar chart with three bars."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    def shade(x: int, y: int) -> int:
        column, offset = divmod(x, column_width)
        return grey if offset > gap and height - y < step * (column + 1) else white

    width, height = 180, 90
    column_width, gap, step = 60, 10, 28  # each bar is one step higher than the one before it
    grey, white = 90, 255
    rows = (b"\0" + bytes(shade(x, y) for x in range(width)) for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b"")


def report_pdf() -> bytes:
    text = b"BT /F1 18 Tf 72 760 Td (A made-up report for the demo.) Tj ET"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        b"<</Length %d>>\nstream\n%b\nendstream" % (len(text), text),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = b"%PDF-1.4\n"
    table = b"xref\n0 6\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return body + table + b"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(body)


def lab_of(student: int, guides: Mapping[str, Guide]) -> bytes:
    """The answers are more or less of the model answer, in the forms that a notebook allows."""
    cells = []
    for place, (question, guide) in enumerate(guides.items()):
        model = guide.answer or "A made-up answer."
        opening = model.partition("\n\n")[0]
        texts = [
            model,
            opening + _WITH_A_TABLE,
            f"{opening}\n\n![A made-up plot](attachment:plot.png)",
            "I am not sure. I think that it depends on the text.",
            opening + _RIGHT_TO_LEFT,
            model,
            "",
        ]
        text = texts[(student + place) % len(texts)]
        cell: dict[str, Any] = {"cell_type": "markdown", "id": f"answer-{question}", "metadata": {}}
        if "attachment:" in text:
            cell["attachments"] = {"plot.png": {"image/png": base64.b64encode(_png()).decode()}}
        cells.append(cell | {"source": f"{answer_heading(question)}\n\n{text}"})
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}, indent=1).encode()


def disguised(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same code with other names for its variables, with no comments and in another layout."""
    return {path: _renamed(data) if path.endswith(".py") else data for path, data in files.items()}


def _renamed(source: bytes) -> bytes:
    tree = ast.parse(source)
    classes = [node.body for node in tree.body if isinstance(node, ast.ClassDef)]
    functions = [node for node in chain(tree.body, *classes) if isinstance(node, ast.FunctionDef)]
    for function in functions:
        nodes = list(ast.walk(function))
        if any(isinstance(node, ast.Global | ast.Nonlocal | ast.ClassDef) for node in nodes):
            continue
        names = [node for node in nodes if isinstance(node, ast.Name)]
        variables = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        variables -= {node.arg for node in nodes if isinstance(node, ast.arg)}
        words = cycle(("thing", "temp", "value", "stuff"))
        new = {name: f"my_{next(words)}{number}" for number, name in enumerate(sorted(variables))}
        for node in names:
            node.id = new.get(node.id, node.id)
    return ast.unparse(tree).encode() + b"\n"
