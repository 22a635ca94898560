"""Put probes into a copy of a student's code, and switches that turn on one small change at a time.

Probes are on statements and expressions, so what they count does not depend on how lines are broken, or on the
version of Python. `sandbox.worker.probes` is what they call.
"""

import ast
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from autograder.trusted.runner.observing import PROBES

from .changes import LONGEST, other_expression, other_patterns
from .source import Function, StudentFile, changed_variable, has_docstring

Kind = Literal["variable", "test", "item", "value"]
_ANY_ORDER = {
    *("len", "set", "frozenset", "sum", "any", "all", "bool", "isinstance", "sorted", "min", "max"),
    *("union", "intersection", "difference", "issubset", "issuperset", "isdisjoint"),
}
_NOT_CODE = ("annotation", "returns", "pattern", "decorator_list", "type_params")


@dataclass(frozen=True)
class Probe:
    kind: Kind
    file: str
    line: int
    text: str  # the variable or the expression; empty if a question could not name it beyond doubt
    source: str  # all that is evaluated for it


@dataclass(frozen=True)
class Change:
    file: str
    line: int
    text: str  # the whole line after the change
    at_import: bool


class Probed:
    """The student's files with probes in them. A run reports probes, changes and functions by their index here."""

    def __init__(self, sources: Mapping[str, StudentFile]) -> None:
        self.probes: list[Probe] = []
        self.changes: list[Change] = []
        self.functions: list[tuple[str, int]] = []  # the file and the line of each
        defined = {name for source in sources.values() for name in source.function_names}
        self.files = {
            name: _unparsed(_Prober(self, name, source, defined).visit(source.parsed()))
            for name, source in sources.items()
        }


def _unparsed(tree: ast.Module) -> bytes:
    return ast.unparse(tree).encode()


def _call(method: str, *arguments: int | ast.expr) -> ast.expr:
    nodes = [ast.Constant(argument) if isinstance(argument, int) else argument for argument in arguments]
    return ast.Call(ast.Attribute(ast.Name(PROBES), method), nodes, [])


class _Prober:
    """Rewrites one file's tree, and adds its probes, changes and functions to `output`."""

    def __init__(self, output: Probed, file: str, source: StudentFile, defined: set[str]) -> None:
        self._output = output
        self._file = file
        self._source = source
        self._defined = defined
        self._starts = Counter(node.lineno for node in ast.walk(source.tree) if isinstance(node, ast.stmt))
        self._in_function = False
        self._in_lambda = False

    def visit(self, node: Any) -> Any:
        """Gives what takes the node's place. For a statement that may be a list."""
        if isinstance(node, Function):
            return self._function(node)
        if isinstance(node, ast.JoinedStr):
            return node
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return self._pattern(node)
        if isinstance(node, ast.keyword) and isinstance(node.value, ast.Constant):
            return node  # a change of a library's option would ask about the library
        if not self._in_function:
            return self._children(node)
        if isinstance(node, ast.stmt):
            return self._statement(node)
        if isinstance(node, ast.expr):
            return self._expression(node)
        if isinstance(node, ast.comprehension):
            node.iter = _call("in_order", self.visit(node.iter))
            node.ifs = [self._probed("test", test) for test in node.ifs]
            return node
        return self._children(node)

    def _children(self, node: Any, *without: str) -> Any:
        for name, value in ast.iter_fields(node):
            if name in _NOT_CODE or name in without:
                continue
            if isinstance(value, list):
                setattr(node, name, self._all(value))
            elif isinstance(value, ast.AST):
                setattr(node, name, self.visit(value))
        return node

    def _all(self, nodes: list[Any]) -> list[Any]:
        visited = []
        for node in nodes:
            new = self.visit(node) if isinstance(node, ast.AST) else node
            visited += new if isinstance(new, list) else [new]
        return visited

    def _function(self, node: Function) -> Function:
        self._output.functions.append((self._file, node.lineno))
        enter = ast.Expr(_call("enter", len(self._output.functions) - 1))
        outer = self._in_function
        self._in_function = True
        node.body = [enter, *self._all(node.body[1:] if has_docstring(node) else node.body)]
        self._in_function = outer
        return node

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, ast.If | ast.While):
            node.test = self._probed("test", node.test)
            return [self._children(node, "test")]
        if isinstance(node, ast.For):
            node.iter = _call("in_order", self.visit(node.iter))
            self._children(node, "iter", "target")
            return [node]
        variable = changed_variable(node)
        source = self._source.text(node)
        is_alone = self._starts[node.lineno] == 1
        can_be_left_out = isinstance(node, ast.Break | ast.Continue | ast.Expr) or (
            isinstance(node, ast.Assign) and variable and source.count(variable) > 1
        )
        self._children(node)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple | ast.List):
            node.value = _call("in_order", node.value)
        if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add):
            node.value = _call("in_order", node.value)
        block: list[ast.stmt] = [ast.Expr(_call("step")), node]
        if variable:
            number = self._add("variable", node, variable if is_alone else "", source)
            block.append(ast.Expr(_call("value", number, ast.parse(variable, mode="eval").body)))
        if can_be_left_out and is_alone and node.lineno == node.end_lineno:
            return [ast.If(self._switch(node, "pass"), [ast.Pass()], block)]
        return block

    def _expression(self, node: ast.expr) -> ast.expr:
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            self._children(node)
            return node
        source = self._source.text(node)
        other = other_expression(node)
        other_text = ast.unparse(other) if other and len(source) <= LONGEST and "\n" not in source else ""
        self._inside(node)
        new = node
        if other_text:
            # The node's children now have probes, and the changed expression needs them too.
            other = other_expression(node) or ast.parse(other_text, mode="eval").body
            new = ast.IfExp(self._switch(node, other_text), other, node)
        if isinstance(node, ast.Call | ast.BinOp | ast.Subscript | ast.ListComp | ast.DictComp | ast.SetComp):
            return _call("value", self._add("value", node, self._name(node), source), new)
        return new

    def _inside(self, node: ast.expr) -> None:
        if isinstance(node, ast.Lambda):
            outer = self._in_lambda
            self._in_lambda = True
            node.body = _call("step", self.visit(node.body))
            self._in_lambda = outer
        elif isinstance(node, ast.IfExp):
            node.test = self._probed("test", node.test)
            self._children(node, "test")
        elif isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            node.elt = self._probed("item", node.elt)
            self._children(node, "elt")
        elif isinstance(node, ast.DictComp):
            node.value = self._probed("item", node.value)
            self._children(node, "value")
        elif isinstance(node, ast.Starred | ast.YieldFrom):
            node.value = _call("in_order", self.visit(node.value))
        elif isinstance(node, ast.Call):
            self._arguments(node)
        else:
            self._children(node)

    def _arguments(self, node: ast.Call) -> None:
        """A library's function may depend on the order of a set that it is given."""
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        self._children(node)
        if name == "pop" and isinstance(node.func, ast.Attribute):
            node.func.value = _call("in_order", node.func.value)
        has_key = any(keyword.arg == "key" for keyword in node.keywords)
        if name not in self._defined and (name not in _ANY_ORDER or has_key):
            node.args = [
                argument if isinstance(argument, ast.Starred) else _call("in_order", argument)
                for argument in node.args
            ]

    def _pattern(self, node: ast.Constant) -> ast.expr:
        new: ast.expr = node
        for text in other_patterns(self._source.text(node)):
            other = ast.parse(f"({text})", mode="eval").body
            new = ast.IfExp(self._switch(node, text), other, new)
        return new

    def _probed(self, kind: Kind, node: ast.expr) -> ast.expr:
        number = self._add(kind, node, self._name(node), self._source.text(node))
        return _call(kind, number, self.visit(node))

    def _name(self, node: ast.expr) -> str:
        """The text by which a question can name the expression, or nothing if it must not be asked about.

        That is so inside a lambda, because a student cannot know how often a library calls it.
        """
        text = self._source.text(node)
        is_clear = self._source.lines[node.lineno - 1].count(text) == 1
        return text if is_clear and not self._in_lambda and "`" not in text else ""

    def _add(self, kind: Kind, node: ast.expr | ast.stmt, text: str, source: str) -> int:
        self._output.probes.append(Probe(kind, self._file, node.lineno, text, source))
        return len(self._output.probes) - 1

    def _switch(self, node: ast.expr | ast.stmt, text: str) -> ast.expr:
        line, changed = self._source.changed_line(node, text)
        self._output.changes.append(Change(self._file, line, changed, not self._in_function))
        return _call("changed", len(self._output.changes) - 1)
