"""List the small edits of a student's functions. Each undoes a slip that people often make."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from autograder.trusted.results.edits import CodeEdit, Function

from .confusions import COMPARISONS, OPERATORS, confused_with

# How likely a kind of edit is to be the right one, compared with the others.
LIKELY, POSSIBLE, UNLIKELY = 1.0, 0.6, 0.3

Definition = ast.FunctionDef | ast.AsyncFunctionDef
_Located = ast.expr | ast.stmt
_Reference = ast.Name | ast.Attribute | ast.Subscript


class RankedEdit(NamedTuple):
    edit: CodeEdit
    statement: int  # the first line of the statement that it changes
    likelihood: float


class _Change(NamedTuple):
    node: _Located
    text: str  # in place of the node
    likelihood: float = LIKELY


def last_line(node: _Located) -> int:
    return node.end_lineno or node.lineno


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for inner in ast.walk(node):
        for name in ("body", "orelse", "finalbody"):
            block = getattr(inner, name, None)
            if isinstance(block, list) and block:
                yield [statement for statement in block if not _is_text(statement)]


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """Those of one statement, without its inner statements, its annotation and the parts of its f-strings."""
    for child in ast.iter_child_nodes(node):
        is_annotation = child is getattr(node, "annotation", None)
        if is_annotation or isinstance(child, ast.stmt | ast.JoinedStr | ast.arguments):
            continue
        if isinstance(child, ast.expr):
            yield child
        yield from _expressions(child)


class Editor:
    """The edits of one function. `data` is its file, and `starts` has the first byte of each line there."""

    def __init__(self, function: Function, node: Definition, data: bytes, starts: list[int]) -> None:
        self._function = function
        self._node = node
        self._data = data
        self._starts = starts
        parts = list(ast.walk(node))
        bound = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
        bound |= {part.arg for part in parts if isinstance(part, ast.arg)}
        self._variables = sorted(bound - {"self", "cls", "_"})
        self._loops = [part for part in parts if isinstance(part, ast.For | ast.While)]

    def candidates(self, lines: set[int]) -> Iterator[RankedEdit]:
        for block in _blocks(self._node):
            for statement in block:
                if statement.lineno in lines and not isinstance(statement, Definition | ast.ClassDef):
                    for node, text, likelihood in self._changes(statement):
                        edit = CodeEdit(self._function, node.lineno, *self._span(node), text.encode())
                        yield RankedEdit(edit, statement.lineno, likelihood)
            yield from (move for move in self._moves(block) if move.statement in lines)

    def _span(self, node: _Located) -> tuple[int, int]:
        end = self._starts[last_line(node)] + (node.end_col_offset or 0)
        return self._starts[node.lineno] + node.col_offset, end

    def _text(self, node: _Located) -> str:
        start, end = self._span(node)
        text = self._data[start:end].decode()
        return text if isinstance(node, ast.stmt | ast.Starred | ast.Slice) else f"({text})"

    def _with(self, node: _Located, *parts: tuple[_Located, str]) -> str:
        """The node's text, with other texts in place of some of its parts, which are given in order."""
        position, end = self._span(node)
        pieces = []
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
        if isinstance(statement, ast.Raise | ast.Assert):
            return
        for node in _expressions(statement):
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
                for sign in ("", *OPERATORS.get(type(operator), "").split()):
                    yield _Change(node, f"{self._text(target)} {sign}= {self._text(value)}")
            case ast.Assign([target], value):
                yield _Change(node, f"{self._text(target)} += {self._text(value)}", POSSIBLE)
        if isinstance(node, ast.Return | ast.Assign) and isinstance(node.value, _Reference):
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
                    for sign in COMPARISONS[operator][1:]:
                        yield _Change(node, self._compared(node, index, sign))
                    if operator in (ast.Lt, ast.LtE, ast.Gt, ast.GtE):
                        side = before if isinstance(after, ast.Constant) else after
                        yield from self._off_by_one(side, POSSIBLE)
                if isinstance(operators[0], ast.Eq):
                    for method in ("startswith", "endswith"):
                        yield _Change(node, f"{self._text(left)}.{method}({self._text(others[0])})", POSSIBLE)
            case ast.BinOp(left, operator, right):
                for sign in OPERATORS.get(type(operator), "").split():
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
        signs = [COMPARISONS[type(operator)][0] for operator in node.ops]
        signs[index] = sign
        rest = (
            f" {symbol} {self._text(other)}" for symbol, other in zip(signs, node.comparators, strict=True)
        )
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
                for other in ("", " "):
                    if other != value:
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
                for generator in node.generators:
                    for test in generator.ifs:
                        yield from self._of_condition(test)

    def _of_name(self, node: ast.expr) -> Iterator[_Change]:
        match node:
            case ast.Name(name, ast.Load()) if name in self._variables:
                for other in self._variables:
                    if other != name:
                        yield _Change(node, other, UNLIKELY)
            case ast.Name(name, ast.Load()):
                for other in confused_with(name):
                    yield _Change(node, other)
            case ast.Attribute(value, name):
                for other in confused_with(name):
                    yield _Change(node, f"{self._text(value)}.{other}")

    def _of_call(self, node: ast.Call) -> Iterator[_Change]:
        function = self._text(node.func)
        args = node.args
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        positional = list(map(self._text, args))
        texts = list(positional)
        for keyword in node.keywords:
            start = f"{keyword.arg}=" if keyword.arg else "**"
            texts.append(start + self._text(keyword.value))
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
        if name == "range":
            for argument in args:
                yield from self._off_by_one(argument)

    def _lines(self, node: ast.stmt, indent: int | None = None) -> bytes:
        """The statement's whole lines, moved to this column."""
        first, last = self._starts[node.lineno], self._starts[last_line(node) + 1]
        lines = self._data[first:last].splitlines()
        margin = lines[0][:1] * (node.col_offset if indent is None else indent)
        return b"".join(margin + line[node.col_offset :] + b"\n" if line.strip() else b"\n" for line in lines)

    def _move(
        self, blamed: ast.stmt, first: ast.stmt, last: ast.stmt, text: bytes, likelihood: float
    ) -> RankedEdit:
        start, end = self._starts[first.lineno], self._starts[last_line(last) + 1]
        return RankedEdit(
            CodeEdit(self._function, blamed.lineno, start, end, text), blamed.lineno, likelihood
        )

    def _moves(self, block: list[ast.stmt]) -> Iterator[RankedEdit]:
        """Statements in the wrong order or at the wrong depth, or missing at the block's end."""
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
        if block:
            yield from self._endings(block[-1])

    def _endings(self, last: ast.stmt) -> Iterator[RankedEdit]:
        """A missing `return`, `break` or `continue` after the last statement of a block."""
        if isinstance(last, ast.Return | ast.Raise | ast.Break | ast.Continue):
            return
        endings = []
        if last is self._node.body[-1]:
            endings = [f"return {name}" for name in (*self._variables, "self")]
        elif any(loop.lineno < last.lineno <= last_line(loop) for loop in self._loops):
            endings = ["break", "continue"]
        for ending in endings:
            text = self._lines(last)
            yield self._move(
                last, last, last, text + text[: last.col_offset] + f"{ending}\n".encode(), POSSIBLE
            )
