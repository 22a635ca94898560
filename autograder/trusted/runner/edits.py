"""List the small edits of a student's functions. Each undoes a slip that people often make."""

import ast
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple

from autograder.trusted.results.edits import Edit, Function

MAX_FILE = 200_000  # bytes
MAX_FUNCTION = 10_000
# How likely a kind of edit is to be the right one, compared with the others.
LIKELY, POSSIBLE, UNLIKELY = 1.0, 0.6, 0.3

_Definition = ast.FunctionDef | ast.AsyncFunctionDef
_Located = ast.expr | ast.stmt
_OPERATORS: dict[type, str] = {
    ast.Add: "-",
    ast.Sub: "+",
    ast.Mult: "+ /",
    ast.Div: "* //",
    ast.FloorDiv: "/ %",
    ast.Mod: "//",
    ast.BitAnd: "|",
    ast.BitOr: "&",
    ast.LShift: ">>",
    ast.RShift: "<<",
}
# Each comparison, and then those that it may have been meant to be.
_COMPARISONS: dict[type, tuple[str, ...]] = {
    ast.Lt: ("<", "<=", ">"),
    ast.LtE: ("<=", "<", ">=", "=="),
    ast.Gt: (">", ">=", "<"),
    ast.GtE: (">=", ">", "<=", "=="),
    ast.Eq: ("==", "!=", ">=", "<="),
    ast.NotEq: ("!=", "==", ">", "<"),
    ast.In: ("in", "not in", "=="),
    ast.NotIn: ("not in", "in", "!="),
    ast.Is: ("is", "is not", "=="),
    ast.IsNot: ("is not", "is", "!="),
}
_CONFUSED = [
    group.split()
    for group in (
        "min max",
        "any all",
        "sorted list set",
        "sum len",
        "log log2 log10",
        "floor ceil round",
        "startswith endswith",
        "strip lstrip rstrip",
        "find rfind",
        "split rsplit splitlines",
        "partition rpartition",
        "lower upper casefold",
        "append extend",
        "add update",
        "keys values items",
        "match fullmatch search",
        "isalpha isalnum isdigit",
        "bisect_left bisect_right",
    )
]


class Candidate(NamedTuple):
    edit: Edit
    statement: int  # the first line of the statement that it changes
    likelihood: float


class _Change(NamedTuple):
    node: _Located
    text: str  # in place of the node
    likelihood: float = LIKELY


class Source:
    """A student's files. One that does not parse has no functions here."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.functions: dict[Function, _Definition] = {}
        self._mentions: dict[Function, set[str]] = {}
        self._starts: dict[str, list[int]] = {}
        for file, data in sorted(files.items()):
            if file.endswith(".py") and len(data) <= MAX_FILE:
                self._read(file, data)

    def _read(self, file: str, data: bytes) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(data.decode()).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return
        starts = self._starts[file] = [0, 0, *accumulate(map(len, data.splitlines(keepends=True)))]
        for top in body:
            owner, members = (top.name, top.body) if isinstance(top, ast.ClassDef) else ("", [top])
            for node in members:
                if isinstance(node, _Definition):
                    line = min(each.lineno for each in (node, *node.decorator_list))
                    end = starts[_last_line(node) + 1]
                    function = Function(file, node.name, owner, line, starts[line], end)
                    self.functions[function] = node
                    self._mentions[function] = _names_in(node, *getattr(top, "bases", ()))

    def used_by(self, definitions: Iterable[str]) -> set[Function]:
        """The functions that these functions, classes and `Class.method`s may lead to, judged by the names in them."""
        names, found = {name.rpartition(".")[2] for name in definitions}, set[Function]()
        while new := {each for each in self.functions if names & {each.name, each.owner}} - found:
            found |= new
            for function in new:
                names |= self._mentions[function]
        return found

    def candidates(self, lines: set[tuple[str, int]]) -> Iterator[Candidate]:
        """The edits of the statements that start on these lines."""
        for function, node in self.functions.items():
            own = {line for file, line in lines if file == function.file}
            if function.end - function.start <= MAX_FUNCTION and own & {
                *range(node.lineno, _last_line(node) + 1)
            }:
                editor = _Editor(function, node, self.files[function.file], self._starts[function.file])
                try:
                    yield from editor.candidates(own)
                except RecursionError:
                    continue


def _last_line(node: _Located) -> int:
    return node.end_lineno or node.lineno


def _names_in(*nodes: ast.AST) -> set[str]:
    parts = [part for node in nodes for part in ast.walk(node)]
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    names |= {part.attr for part in parts if isinstance(part, ast.Attribute)}
    return names - {"__init__"}  # a constructor is reached through its class's name


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for each in ast.walk(node):
        for name in ("body", "orelse", "finalbody"):
            block = getattr(each, name, None)
            if isinstance(block, list) and block:
                yield [statement for statement in block if not _is_text(statement)]


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """Those of one statement, without its inner statements, its annotation and the parts of its f-strings."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt | ast.JoinedStr | ast.arguments) or child is getattr(
            node, "annotation", None
        ):
            continue
        if isinstance(child, ast.expr):
            yield child
        yield from _expressions(child)


def _confused_with(name: str) -> list[str]:
    return [other for group in _CONFUSED if name in group for other in group if other != name]


class _Editor:
    """The edits of one function."""

    def __init__(self, function: Function, node: _Definition, data: bytes, starts: list[int]) -> None:
        self._function, self._node, self._data, self._starts = function, node, data, starts
        parts = list(ast.walk(node))
        bound = {each.id for each in parts if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        bound |= {each.arg for each in parts if isinstance(each, ast.arg)}
        self._variables = sorted(bound - {"self", "cls", "_"})
        self._loops = [each for each in parts if isinstance(each, ast.For | ast.While)]

    def candidates(self, lines: set[int]) -> Iterator[Candidate]:
        for block in _blocks(self._node):
            for statement in block:
                if statement.lineno in lines and not isinstance(statement, _Definition | ast.ClassDef):
                    for node, text, likelihood in self._changes(statement):
                        edit = Edit(self._function, node.lineno, *self._span(node), text.encode())
                        yield Candidate(edit, statement.lineno, likelihood)
            yield from (each for each in self._moves(block) if each.statement in lines)

    def _span(self, node: _Located) -> tuple[int, int]:
        end = self._starts[_last_line(node)] + (node.end_col_offset or 0)
        return self._starts[node.lineno] + node.col_offset, end

    def _text(self, node: _Located) -> str:
        start, end = self._span(node)
        text = self._data[start:end].decode()
        return text if isinstance(node, ast.stmt | ast.Starred | ast.Slice) else f"({text})"

    def _with(self, node: _Located, *parts: tuple[_Located, str]) -> str:
        """The node's text, with other texts in place of some of its parts, which are given in order."""
        (position, end), pieces = self._span(node), []
        for part, text in parts:
            start, stop = self._span(part)
            pieces += [self._data[position:start].decode(), text]
            position = stop
        return "".join(pieces) + self._data[position:end].decode()

    def _swapped(self, node: _Located, first: ast.expr, second: ast.expr) -> _Change:
        return _Change(
            node, self._with(node, (first, self._text(second)), (second, self._text(first))), POSSIBLE
        )

    def _changes(self, statement: ast.stmt) -> Iterator[_Change]:
        yield from self._of_statement(statement)
        for node in () if isinstance(statement, ast.Raise | ast.Assert) else _expressions(statement):
            yield from self._of_operator(node)
            yield from self._of_value(node)
            yield from self._of_name(node)
            if isinstance(node, ast.Call):
                yield from self._of_call(node)

    def _of_statement(self, node: ast.stmt) -> Iterator[_Change]:
        if isinstance(node, ast.If | ast.While):
            yield from self._of_condition(node.test)
        elif isinstance(node, ast.For):
            for form in ("sorted({})", "list({})[::-1]", "list({})", "list({})[1:]", "list({})[:-1]"):
                yield _Change(node.iter, form.format(self._text(node.iter)), POSSIBLE)
        elif not hasattr(node, "body"):
            yield _Change(node, "pass")
        match node:
            case ast.Break():
                yield _Change(node, "continue")
            case ast.Continue():
                yield _Change(node, "break")
            case ast.Expr(value) if not isinstance(value, ast.Yield | ast.YieldFrom):
                yield _Change(node, f"return {self._text(value)}", POSSIBLE)
                if isinstance(value, ast.Call):  # its result was meant to be kept
                    first = value.args[0] if value.args else None
                    for subject in (getattr(value.func, "value", None), first):
                        if isinstance(subject, ast.Name) and subject.id in self._variables:
                            yield _Change(node, f"{subject.id} = {self._text(value)}", UNLIKELY)
            case ast.AugAssign(target, operator, value):
                for sign in ("", *_OPERATORS.get(type(operator), "").split()):
                    yield _Change(node, f"{self._text(target)} {sign}= {self._text(value)}")
            case ast.Assign([target], value):
                yield _Change(node, f"{self._text(target)} += {self._text(value)}", POSSIBLE)
        if isinstance(node, ast.Return | ast.Assign) and isinstance(
            node.value, ast.Name | ast.Attribute | ast.Subscript
        ):
            yield _Change(node.value, f"{self._text(node.value)}.copy()", POSSIBLE)
        if isinstance(node, ast.Return) and not isinstance(node.value, ast.Call):
            yield _Change(node, "raise ValueError", UNLIKELY)
        if isinstance(node, ast.Raise):
            yield _Change(node, "raise ValueError", POSSIBLE)

    def _of_condition(self, test: ast.expr) -> Iterator[_Change]:
        text = self._text(test)
        yield _Change(test, f"(not {text})")
        yield _Change(test, "(True)", POSSIBLE)
        yield _Change(test, "(False)")

    def _of_operator(self, node: ast.expr) -> Iterator[_Change]:
        match node:
            case ast.Compare(left, operators, others):
                for index, (before, after) in enumerate(pairwise([left, *others])):
                    operator = type(operators[index])
                    for sign in _COMPARISONS[operator][1:]:
                        yield _Change(node, self._compared(node, index, sign))
                    if operator in (ast.Lt, ast.LtE, ast.Gt, ast.GtE):
                        yield from self._off_by_one(
                            before if isinstance(after, ast.Constant) else after, POSSIBLE
                        )
                if isinstance(operators[0], ast.Eq):
                    for method in ("startswith", "endswith"):
                        yield _Change(node, f"{self._text(left)}.{method}({self._text(others[0])})", POSSIBLE)
            case ast.BinOp(left, operator, right):
                for sign in _OPERATORS.get(type(operator), "").split():
                    yield _Change(node, f"({self._text(left)} {sign} {self._text(right)})")
                yield _Change(node, self._text(left))
                yield _Change(node, self._text(right), POSSIBLE)
                yield self._swapped(node, left, right)
            case ast.BoolOp(operator, values):
                word, other = (" and ", " or ") if isinstance(operator, ast.And) else (" or ", " and ")
                texts = list(map(self._text, values))
                yield _Change(node, f"({other.join(texts)})")
                for index in range(len(texts)):
                    yield _Change(node, f"({word.join(texts[:index] + texts[index + 1 :])})")
            case ast.UnaryOp(_, operand):
                yield _Change(node, self._text(operand))
            case ast.IfExp(test):
                yield from self._of_condition(test)

    def _compared(self, node: ast.Compare, index: int, sign: str) -> str:
        signs = [_COMPARISONS[type(operator)][0] for operator in node.ops]
        signs[index] = sign
        rest = (f" {each} {self._text(other)}" for each, other in zip(signs, node.comparators, strict=True))
        return f"({self._text(node.left)}{''.join(rest)})"

    def _off_by_one(self, node: ast.expr | None, likelihood: float = LIKELY) -> Iterator[_Change]:
        if node and not isinstance(node, ast.Constant | ast.Slice | ast.Tuple | ast.Starred):
            yield _Change(node, f"({self._text(node)} + 1)", likelihood)
            yield _Change(node, f"({self._text(node)} - 1)", likelihood)

    def _of_value(self, node: ast.expr) -> Iterator[_Change]:
        match node:
            case ast.Constant(bool(value)):
                yield _Change(node, str(not value))
            case ast.Constant(int(value) | float(value)) if abs(value) < 2**64:
                yield _Change(node, f"({value + 1})")
                yield _Change(node, f"({value - 1})")
            case ast.Constant(str(value)):
                for other in [each for each in ("", " ") if each != value]:
                    yield _Change(node, repr(other), UNLIKELY)
            case ast.Subscript(value, index):
                if isinstance(node.ctx, ast.Load):
                    yield _Change(node, self._text(value), POSSIBLE)
                yield from self._off_by_one(index, POSSIBLE)
            case ast.Slice(lower, upper):
                yield from self._off_by_one(lower)
                yield from self._off_by_one(upper)
            case ast.Tuple(items) | ast.List(items):
                for first, second in pairwise(items[:4]):
                    yield self._swapped(node, first, second)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                for test in (test for each in node.generators for test in each.ifs):
                    yield from self._of_condition(test)

    def _of_name(self, node: ast.expr) -> Iterator[_Change]:
        match node:
            case ast.Name(name, ast.Load()) if name in self._variables:
                for other in [each for each in self._variables if each != name]:
                    yield _Change(node, other, UNLIKELY)
            case ast.Name(name, ast.Load()):
                for other in _confused_with(name):
                    yield _Change(node, other)
            case ast.Attribute(value, name):
                for other in _confused_with(name):
                    yield _Change(node, f"{self._text(value)}.{other}")

    def _of_call(self, node: ast.Call) -> Iterator[_Change]:
        function, args = self._text(node.func), node.args
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        positional = list(map(self._text, args))
        named = [f"{each.arg}=" if each.arg else "**" for each in node.keywords]
        named = [start + self._text(each.value) for start, each in zip(named, node.keywords, strict=True)]
        texts = [*positional, *named]
        for first, second in pairwise(args):
            yield self._swapped(node, first, second)
        for index in range(max(len(args) - 1, 0), len(texts)):
            yield _Change(node, f"{function}({', '.join(texts[:index] + texts[index + 1 :])})", POSSIBLE)
        if args:
            yield _Change(node, positional[0], POSSIBLE)
        if isinstance(node.func, ast.Attribute):
            yield _Change(node, self._text(node.func.value), POSSIBLE)
        if args and isinstance(args[0], ast.Call) and args[0].args:  # two steps in the wrong order
            yield self._swapped(node, node.func, args[0].func)
        if name in ("sorted", "sort"):
            yield _Change(node, f"{function}({', '.join([*texts, 'reverse=True'])})", POSSIBLE)
        if name == "len":
            yield from self._off_by_one(node, POSSIBLE)
        for argument in args if name == "range" else ():
            yield from self._off_by_one(argument)

    def _lines(self, node: ast.stmt, indent: int | None = None) -> bytes:
        """The statement's whole lines, moved to this column."""
        first, last = self._starts[node.lineno], self._starts[_last_line(node) + 1]
        lines = self._data[first:last].splitlines()
        margin = lines[0][:1] * (node.col_offset if indent is None else indent)
        return b"".join(margin + line[node.col_offset :] + b"\n" if line.strip() else b"\n" for line in lines)

    def _move(
        self, blamed: ast.stmt, first: ast.stmt, last: ast.stmt, text: bytes, likelihood: float
    ) -> Candidate:
        start, end = self._starts[first.lineno], self._starts[_last_line(last) + 1]
        return Candidate(Edit(self._function, blamed.lineno, start, end, text), blamed.lineno, likelihood)

    def _moves(self, block: list[ast.stmt]) -> Iterator[Candidate]:
        """Statements in the wrong order or at the wrong depth, and a missing `return` or `break`."""
        for first, second in pairwise(block):
            yield self._move(first, first, second, self._lines(second) + self._lines(first), POSSIBLE)
            if inner := getattr(first, "orelse", None) or getattr(first, "body", None):
                yield self._move(second, second, second, self._lines(second, inner[-1].col_offset), POSSIBLE)
        for outer in block:
            inner = getattr(outer, "orelse", None) or getattr(outer, "body", [])
            if len(inner) > 1:
                yield self._move(
                    inner[-1], inner[-1], inner[-1], self._lines(inner[-1], outer.col_offset), LIKELY
                )
        if not block or isinstance(last := block[-1], ast.Return | ast.Raise | ast.Break | ast.Continue):
            return
        endings = []
        if last is self._node.body[-1]:
            endings = [f"return {name}" for name in (*self._variables, "self")]
        elif any(loop.lineno < last.lineno <= _last_line(loop) for loop in self._loops):
            endings = ["break", "continue"]
        for ending in endings:
            text = self._lines(last)
            yield self._move(
                last, last, last, text + text[: last.col_offset] + f"{ending}\n".encode(), POSSIBLE
            )
