"""One file of a student's code, as lines and as a tree."""

import ast
import warnings
from importlib.util import decode_source

Function = ast.FunctionDef | ast.AsyncFunctionDef
_MOST_ERRORS = 10


class StudentFile:
    """A definition that has a syntax error is left out, so that the others can still be asked about."""

    def __init__(self, data: bytes) -> None:
        self.lines = decode_source(data).split("\n")
        for _ in range(_MOST_ERRORS):
            try:
                self.parsed()
                break
            except SyntaxError as error:
                self._leave_out(min(error.lineno or 1, len(self.lines)) - 1)
        self.tree = self.parsed()
        definitions = (node for node in ast.walk(self.tree) if isinstance(node, Function | ast.ClassDef))
        self.function_names = {node.name for node in definitions}

    def parsed(self) -> ast.Module:
        """A new tree, which the caller may change."""
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n".join(self.lines))

    def _leave_out(self, index: int) -> None:
        """Empty the lines of the top-level statement that holds the line at this index."""
        starts = [n for n, line in enumerate(self.lines) if line[:1].isidentifier() or line.startswith("@")]
        first = max((start for start in starts if start <= index), default=0)
        end = min((start for start in starts if start > index), default=len(self.lines))
        self.lines[first:end] = [""] * (end - first)

    def _around(self, node: ast.expr | ast.stmt) -> tuple[str, str, str]:
        """The node's lines in three parts: before it, itself and after it. Columns count bytes."""
        lines = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]]
        data = b"\n".join(lines)
        start, end = node.col_offset, len(data) - len(lines[-1]) + (node.end_col_offset or 0)
        return data[:start].decode(), data[start:end].decode(), data[end:].decode()

    def text(self, node: ast.expr | ast.stmt) -> str:
        return self._around(node)[1]

    def changed_line(self, node: ast.expr | ast.stmt, text: str) -> tuple[int, str]:
        """The number and the new text of the one line that differs when `text` takes the node's place."""
        before, _, after = self._around(node)
        lines = list(enumerate((before + text + after).split("\n"), node.lineno))
        for number, line in lines:
            if line != self.lines[number - 1]:
                return number, line
        return lines[0]


def has_docstring(node: Function | ast.ClassDef) -> bool:
    return ast.get_docstring(node, clean=False) is not None


def changed_variable(node: ast.AST) -> str:
    """The variable or attribute that a simple statement sets or changes in place. Empty if there is none."""
    if isinstance(node, ast.Assign):
        target = node.targets[0]
    elif isinstance(node, ast.AugAssign | ast.AnnAssign) and node.value:
        target = node.target
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if not isinstance(node.value.func, ast.Attribute):
            return ""
        target = node.value.func.value
    else:
        return ""
    while isinstance(target, ast.Subscript):
        target = target.value
    owner = target.value if isinstance(target, ast.Attribute) else target
    return ast.unparse(target) if isinstance(owner, ast.Name) else ""
