"""Find code that never runs, because it is below a `return` or a leftover `raise NotImplementedError`."""

import ast
from collections.abc import Collection, Iterator, Mapping
from itertools import dropwhile

from autograder.files import digest
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.notes import Note, NoteKind, note

from .unwritten import Function, is_placeholder, parsed

MAX_NOTES = 3


def _ends(node: ast.stmt) -> bool:
    return isinstance(node, ast.Return) or (isinstance(node, ast.Raise) and is_placeholder(node))


def _is_work(node: ast.stmt) -> bool:
    """A bare `yield` below a `return` is the usual way to write an empty generator."""
    match node:
        case ast.Expr(ast.Yield(None)):
            return False
    return not is_placeholder(node)


def _blocks(node: ast.AST, function: str = "") -> Iterator[tuple[str, list[ast.stmt]]]:
    """Each block of statements inside a function, with that function's name."""
    if isinstance(node, Function):
        function = node.name
    for part in ("body", "orelse", "finalbody"):
        block = getattr(node, part, None)
        if function and isinstance(block, list):
            yield function, block
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _blocks(child, function)


def unreachable(files: Mapping[str, bytes]) -> dict[str, Note]:
    """A note for each place, under a key that stays when other lines change."""
    notes = {}
    for path, data in files.items():
        tree = parsed(data) if path.endswith(".py") else None
        if not tree:
            continue
        for function, block in _blocks(tree):
            rest = list(dropwhile(lambda node: not _ends(node), block))
            if dead := next(filter(_is_work, rest[1:]), None):
                code = b"".join(b"".join(data.splitlines()[dead.lineno - 1 : dead.end_lineno]).split())
                kind = NoteKind.BELOW_RETURN if isinstance(rest[0], ast.Return) else NoteKind.BELOW_RAISE
                notes[digest({function: code})] = note(
                    kind, path=path, line=rest[0].lineno, function=function
                )
    return notes


def note_unreachable(evidence: Evidence, files: Mapping[str, bytes], in_stub: Collection[str]) -> None:
    """`in_stub` are the keys of such places in the stub. Work that passes every test gets no note."""
    if any(record.failure for record in evidence.records):
        notes = [remark for key, remark in unreachable(files).items() if key not in in_stub]
        evidence.notes += notes[:MAX_NOTES]
