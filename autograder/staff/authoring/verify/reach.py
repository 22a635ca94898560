"""Which functions an edit of the reference touches, so that exercises which never call them need not be run."""

import ast
from collections.abc import Mapping

Function = tuple[str, str]  # its file, and its name with that of its class


def _outline(source: bytes) -> tuple[dict[str, ast.FunctionDef], list[str]]:
    """A module's functions and methods, and all its other code."""
    functions, rest = {}, []
    for top in ast.parse(source).body:
        prefix, members = (f"{top.name}.", top.body) if isinstance(top, ast.ClassDef) else ("", [top])
        if isinstance(top, ast.ClassDef):
            rest.append(f"{prefix} {[ast.dump(node) for node in (*top.bases, *top.decorator_list)]}")
        for node in members:
            if isinstance(node, ast.FunctionDef):
                functions[prefix + node.name] = node
            elif not isinstance(node, ast.Import):
                rest.append(f"{prefix} {ast.dump(node)}")
    return functions, rest


def touched(reference: Mapping[str, bytes], edited: Mapping[str, bytes]) -> frozenset[Function] | None:
    """The functions that were edited. None if other code was edited too, since that could affect any exercise."""
    found = set()
    for path in (path for path in reference if reference[path] != edited[path]):
        try:
            (before, rest), (after, new_rest) = _outline(reference[path]), _outline(edited[path])
        except (SyntaxError, ValueError):
            return None
        if rest != new_rest or before.keys() != after.keys():
            return None
        found |= {(path, name) for name in before if ast.dump(before[name]) != ast.dump(after[name])}
    return frozenset(found)


def is_same(reference: Mapping[str, bytes], other: Mapping[str, bytes], function: Function) -> bool:
    path, name = function
    try:
        return ast.dump(_outline(reference[path])[0][name]) == ast.dump(_outline(other[path])[0][name])
    except (KeyError, SyntaxError, ValueError):
        return False


def with_failing(reference: Mapping[str, bytes], function: Function) -> dict[str, bytes]:
    """The reference with `function` made to fail every test that reaches it."""
    path, name = function
    lines, node = reference[path].split(b"\n"), _outline(reference[path])[0][name]
    alarm = b" " * node.col_offset + b"def %s(*args, **kwargs): raise SystemExit" % node.name.encode()
    lines[node.lineno - 1 : node.end_lineno] = [alarm]
    return {**reference, path: b"\n".join(lines)}
