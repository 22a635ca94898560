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
_STARTS_OF_CODE = ("def ", "class ", "import ", "from ", "@", '"""')
_SIZE_OF_A_CELL = 20  # characters that even an empty cell adds to the code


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
    return range(min(part.lineno for part in (node, *node.decorator_list)) - 1, node.end_lineno or 0)


def _only_definitions(source: str) -> str:
    wanted = {number for node, _ in definitions(source) for number in _span(node)}
    if not wanted:
        return ""
    lines = enumerate(source.split("\n"))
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
        depth = 0
        end = len(text)
        for token in _TOKEN.finditer(text, start):
            if token[0] in "([{":
                depth += 1
            elif token[0] in ")]}":
                depth -= 1
            elif token[0] == "\n" and depth <= 0:
                end = token.end()
                break
        yield text[start:end]
        start = end


def _python(source: str) -> str:
    lines = source.strip("\n").split("\n")
    # IPython accepts a cell that is indented as a whole.
    margin = lines[0].removesuffix(lines[0].lstrip())
    dedented = "".join(f"{line.removeprefix(margin)}\n" for line in lines)
    text = "".join(_statements(dedented))[:-1]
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
            span = _span(node)
            lines[span.start : span.stop] = [""] * len(span)
    return "\n".join(lines)


def _without_our_code(source: str) -> tuple[str | None, str | None]:
    """A student may have merged the cell of the tools, or a cell of the lab, with their own.

    Gives the student's part, or None for a cell of the lab alone, and the package that the cell of the tools names.
    """
    package = None
    if tools := _TOOLS.search(source):
        package = tools[1]
        begin = max(0, source.rfind("if __name__", 0, tools.start()))
        source = source[:begin] + source[tools.end() :].partition("\n")[2]
    if lab := _LAB.search(source):
        source = source[: lab.start()]
        if not source.strip():
            return None, package
    return source, package


def _split_magic(source: str) -> tuple[str, str, str]:
    """The name and the arguments of the cell's magic, and the body. Magics that only run the body are passed over."""
    start = 0
    while magic := _CELL_MAGIC.match(source, start):
        start = magic.end()
        if magic[1] not in _RUN_AS_USUAL:
            return magic[1], magic[2], source[start:]
    return "", "", source[start:]


def _joined(parts: list[str], spare: list[str], files: dict[str, str], stub: Set[str]) -> str:
    """One module from the code cells, the spare definitions, and those of the files that no cell imports."""
    imported = set(re.findall(r"\b(?:import|from) +(\w+)", "\n".join(parts)))
    of_files = [
        _only_definitions(text) for file, text in files.items() if file.removesuffix(".py") not in imported
    ]
    written: set[str] = set()
    source = "".join(
        f"{_without_stale_stubs(part, stub, written)}\n\n" for part in (*spare, *of_files, *parts) if part
    )
    if "display(" in source:
        return f"display = lambda *values, **options: print(*values)\n{source}"
    return source


def notebook_code(
    name: str, cells: list[dict[str, Any]], package: str = "", stub: Set[str] = frozenset()
) -> NotebookCode:
    """The code cells in order, so that of repeated definitions the last counts, as when all cells are run.

    A definition that a notebook would not keep, as in a text cell or under `%%timeit`, comes first: it counts only if
    no code cell has one. `stub` holds the untouched definitions.
    """
    code = NotebookCode()
    size = 0
    number = 0
    spare: list[str] = []
    parts: list[str] = []
    for cell in cells:
        if cell.get("cell_type", "code") == "code":
            number += 1
        source, named_package = _without_our_code(cell["source"].replace("\r\n", "\n").replace("\r", "\n"))
        code.package = named_package or code.package
        if source is None or not (_is_code(cell) or source.lstrip().startswith(_STARTS_OF_CODE)):
            continue
        size += len(source) + _SIZE_OF_A_CELL
        if size > MAX_CODE_MB * 2**20:
            raise Unreadable(f"{name} holds more than the limit of {MAX_CODE_MB} MB of code")
        magic, arguments, body = _split_magic(source)
        writes = magic in ("writefile", "file")
        file = arguments.split()[-1].strip("'\"").removeprefix("./") if arguments.split() else ""
        writes_package = writes and file.partition("/")[0] in (package, f"{package}.py")
        if _is_code(cell) and (not magic or writes_package):
            parts.append(f"# cell {number}\n{_python(body)}")
        elif writes and re.fullmatch(r"\w{1,100}\.\w{1,10}", file):
            earlier = code.files.get(file, "") if "-a" in arguments else ""
            code.files[file] = f"{earlier}{body}\n"
        elif magic in ("", "timeit"):
            spare.append(_only_definitions(body))
    code.source = _joined(parts, spare, code.files, stub)
    return code
