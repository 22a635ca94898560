"""Notebooks as we write them."""

import zlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Cell:
    kind: str  # code or markdown
    source: str
    id: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    points: float = 0  # of an answer


def notebook_text(cells: list[Cell]) -> str:
    """The notebook as JSON, with no outputs. A cell's id stays the same as long as its first line does."""
    import nbformat  # slow to import

    v4: Any = nbformat.v4
    made = []
    seen = Counter[str]()
    for cell in cells:
        first_line = cell.source.splitlines()[0] if cell.source else ""
        name = cell.id or f"cell-{zlib.crc32(first_line.encode()):08x}"
        seen[name] += 1
        if seen[name] > 1:
            name += f"-{seen[name]}"
        new_cell = v4.new_code_cell if cell.kind == "code" else v4.new_markdown_cell
        made.append(new_cell(cell.source, id=name, metadata=cell.metadata))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return f"{v4.writes(v4.new_notebook(cells=made, metadata={'kernelspec': kernel}))}\n"
