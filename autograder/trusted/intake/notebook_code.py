"""A notebook's code as Python files. Each step takes time in proportion to the notebook's size."""

import ast
import re
import warnings
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import Any

from .tree import MAX_CODE_MB, Unreadable

_MAGIC = re.compile(r"([ \t]*)(?:[\w, ]{1,200}=[ \t]*)?(?:%[A-Za-z]|![^=]|\?)|([ \t]*)[\w.]+\?\??[ \t]*$")
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*%%(\w+)(.*)\n?")
_TOKEN = re.compile(
    r"""#.*|(\"\"\"|\'\'\')(?:\\[\s\S]|(?!\1)[\s\S])*+\1?|(["'])(?:\\[\s\S]|(?!\2).)*+\2?|\\\n|[][(){}\n]"""
)
_MAIN = re.compile(r"""(?m)^if +__name__ *== *["']__main__["'] *:""")
_DISPLAY_IMPORT = re.compile(r"(?m)^([ \t]*)from IPython[\w.]* import display[ \t]*$")
_TOOLS = re.compile(r"""_kernel\["install"\]\(_tools, '[^']*', '(\w+)'""")
_LAB = re.compile(r"(?m)^%%lab\b")
_RUN_AS_USUAL = ("time", "capture", "prun")


@dataclass
class NotebookCode:
    source: str = ""
    files: dict[str, str] = field(default_factory=dict)  # what `%%writefile` writes beside it
    package: str | None = None  # that of the week whose notebook it is, if it says


def definitions(source: str) -> list[tuple[ast.FunctionDef | ast.ClassDef, str]]:
    """The functions and classes at the top level, each with its code apart from layout."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body if "def " in source or "class " in source else []
        return [(node, ast.dump(node)) for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _span(node: ast.FunctionDef | ast.ClassDef) -> range:
    return range(min(each.lineno for each in (node, *node.decorator_list)) - 1, node.end_lineno or 0)


def _only_definitions(source: str) -> str:
    wanted = {number for node, _ in definitions(source) for number in _span(node)}
    lines = enumerate(source.split("\n") if wanted else ())
    return "\n".join(
        line for number, line in lines if number in wanted or line.startswith(("import ", "from "))
    )


def _statements(text: str) -> Iterator[str]:
    """The text, statement by statement, with `pass` for each magic. A `%` inside brackets or a string is no magic."""
    start = 0
    while start < len(text):
        line = text[start : text.index("\n", start)]
        if magic := _MAGIC.match(line[:500]):
            timed = re.match(r"\s*%time\s+(.*)", line)
            yield f"{magic[1] or magic[2] or ''}{timed[1] if timed else 'pass'}\n"
            start += len(line) + 1
            continue
        depth, end = 0, len(text)
        for token in _TOKEN.finditer(text, start):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token[0] == "\n" and depth <= 0:
                end = token.end()
                break
        yield text[start:end]
        start = end


def _python(source: str) -> str:
    lines = source.strip("\n").split("\n")
    margin = lines[0][
        : len(lines[0]) - len(lines[0].lstrip())
    ]  # IPython accepts a cell that is indented as a whole
    text = "".join(_statements("".join(f"{line.removeprefix(margin)}\n" for line in lines)))[:-1]
    return _DISPLAY_IMPORT.sub(r"\1pass", _MAIN.sub("if True:  # a notebook is the main program", text))


def _is_code(cell: dict[str, Any]) -> bool:
    """One of our code cells stays code, even if its type has been changed by mistake."""
    return cell.get("cell_type", "code") == "code" or str(cell.get("id")).startswith("code-")


def _without_stale_stubs(source: str, stub: Set[str], written: set[str]) -> str:
    """Blank out each untouched definition that would replace one that the student has `written` earlier."""
    lines = source.split("\n")
    for node, code in definitions(source):
        if code not in stub:
            written.add(node.name)
        elif node.name in written:
            lines[_span(node).start : _span(node).stop] = [""] * len(_span(node))
    return "\n".join(lines)


def notebook_code(
    name: str, cells: list[dict[str, Any]], package: str = "", stub: Set[str] = frozenset()
) -> NotebookCode:
    """The code cells in order, so that of repeated definitions the last counts, as when all cells are run.

    A definition that a notebook would not keep, as in a text cell or under `%%timeit`, comes first: it counts only if
    no code cell has one. `stub` holds the untouched definitions.
    """
    code, size, number = NotebookCode(), 0, 0
    spare: list[str] = []
    parts: list[str] = []
    for cell in cells:
        source = cell["source"].replace("\r\n", "\n").replace("\r", "\n")
        number += cell.get("cell_type", "code") == "code"
        if tools := _TOOLS.search(source):  # the student may have merged that cell with their own
            code.package, begin = tools[1], max(0, source.rfind("if __name__", 0, tools.start()))
            source = source[:begin] + source[tools.end() :].partition("\n")[2]
        if lab := _LAB.search(source):  # the lab is ours, even where it was merged into the student's cell
            source = source[: lab.start()]
            if not source.strip():
                continue
        if not _is_code(cell) and not source.lstrip().startswith(
            ("def ", "class ", "import ", "from ", "@", '"""')
        ):
            continue
        if (size := size + len(source) + 20) > MAX_CODE_MB * 2**20:
            raise Unreadable(f"{name} holds more than the limit of {MAX_CODE_MB} MB of code")
        start = 0
        while (magic := _CELL_MAGIC.match(source, start)) and magic[1] in _RUN_AS_USUAL:
            start = magic.end()
        body = source[magic.end() if magic else start :]
        file = magic[2].split()[-1].strip("'\"").removeprefix("./") if magic and magic[2].split() else ""
        writes = bool(magic and magic[1] in ("writefile", "file"))
        if _is_code(cell) and (
            not magic or (writes and file.partition("/")[0] in (package, f"{package}.py"))
        ):
            parts.append(f"# cell {number}\n{_python(body)}")
        elif magic and writes and re.fullmatch(r"\w{1,100}\.\w{1,10}", file):
            code.files[file] = (code.files.get(file, "") if "-a" in magic[2] else "") + body + "\n"
        elif not magic or magic[1] == "timeit":
            spare.append(_only_definitions(body))
    used = set(re.findall(r"\b(?:import|from) +(\w+)", "\n".join(parts)))
    spare += [
        _only_definitions(text) for file, text in code.files.items() if file.removesuffix(".py") not in used
    ]
    written: set[str] = set()
    code.source = "".join(
        f"{_without_stale_stubs(part, stub, written)}\n\n" for part in (*spare, *parts) if part
    )
    if "display(" in code.source:
        code.source = f"display = lambda *values, **options: print(*values)\n{code.source}"
    return code
