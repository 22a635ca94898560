"""Generate a week's stub package from its reference."""

import ast
import re

from autograder.errors import InputError
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Week
from autograder.trusted.intake.target import Target

from .markers import holds_markers, is_closing, parsed, regions, standard, unknown_markers
from .skipping import without_skipped
from .syntax import Function, bound_names

UNWRITTEN = "raise NotImplementedError"
_DEFINITIONS = Function | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign


def _is_within(node: ast.stmt | ast.expr, begin: int, end: int) -> bool:
    return begin < node.lineno <= end


def _is_program(tree: ast.Module, spans: list[tuple[int, int]], begin: int, end: int) -> bool:
    """Whether a solution outside the functions is a task of its own, and not a set of helpers."""
    unmarked = [node for node in tree.body if not any(_is_within(node, *span) for span in spans)]
    variables = [node for top in unmarked for node in ast.walk(top) if isinstance(node, ast.Name)]
    used = {node.id for node in variables if not any(_is_within(node, *span) for span in spans)}
    for node in tree.body:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or not _is_within(node, begin, end):
            continue
        if not isinstance(node, _DEFINITIONS):
            return True
        if isinstance(node, ast.Assign) and used & set(bound_names(node)):
            return True
    return False


def _yields(node: ast.AST) -> bool:
    inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, Function))
    return isinstance(node, ast.Yield) or any(map(_yields, inner))


def _indentation(lines: list[str], begin: int, end: int) -> str:
    """That of the solution's first line of code, or else that of its marker."""
    code = next((line for line in lines[begin + 1 : end] if line.strip()[:1] not in ("", "#")), lines[begin])
    return code[: len(code) - len(code.lstrip())]


def _blocks_around(tree: ast.Module, line: int) -> list[Function | ast.ClassDef]:
    """The functions and classes that hold this line, from the outside in."""
    blocks = (node for node in ast.walk(tree) if isinstance(node, Function | ast.ClassDef))
    return [node for node in blocks if node.lineno <= line < (node.end_lineno or 0)]


def _may_raise(tree: ast.Module, spans: list[tuple[int, int]], begin: int, indent: str) -> bool:
    """A module with functions to write must still be importable, so it can raise only under `if __name__`."""
    before = [node for node in tree.body if node.lineno <= begin]
    if indent and before and ast.unparse(before[-1]).startswith("if __name__"):
        return True
    return not any(isinstance(node, Function) for first, _ in spans for node in _blocks_around(tree, first))


def _in_place_of(
    tree: ast.Module, spans: list[tuple[int, int]], begin: int, end: int, indent: str
) -> list[str]:
    """The lines that the stub has in place of one solution. There are none for helpers."""
    blocks = [node for node in _blocks_around(tree, begin) if node.col_offset < len(indent)]
    if functions := [node for node in blocks if isinstance(node, Function)]:
        if isinstance(functions[-1], ast.AsyncFunctionDef) and _yields(functions[-1]):
            return [UNWRITTEN, "yield  # this makes the function an asynchronous generator"]
        return [UNWRITTEN]
    if not blocks and (indent or _is_program(tree, spans, begin, end)):
        return [UNWRITTEN] if _may_raise(tree, spans, begin, indent) else ["pass  # Write your code here."]
    if any(all(_is_within(node, begin, end) for node in block.body) for block in blocks):
        return ["pass"]  # the class would be empty
    return []


def stub_of(name: str, source: str) -> str:
    """`source` with `UNWRITTEN` for each solution in a function or a script, and nothing for helpers."""
    tree = parsed(name, source)
    spans = list(regions(name, source))
    lines = source.split("\n")
    for begin, end in reversed(spans):
        indent = _indentation(lines, begin, end)
        new = [indent + line for line in _in_place_of(tree, spans, begin, end, indent)]
        # The blank lines before helpers go too, unless nothing else separates the code around them.
        if not new and not "".join(lines[end + 1 : end + 2]).strip():
            while begin and not lines[begin - 1].strip():
                begin -= 1
        lines[begin : end + 1] = new
    stub = re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).strip("\n")
    parsed(f"the stub of {name}", stub)
    return f"{stub}\n" if stub else ""


def _refuse_unknown_markers(week: Week, reference: dict[str, bytes]) -> None:
    """What is not marked goes to students, so a marker that we do not know could give a solution away."""
    named = {f"solutions/{week.name}/{path}": data for path, data in reference.items()}
    sources = {name: data.decode() for name, data in named.items() if name.endswith(".py")}
    is_marked = any(any(regions(name, source)) for name, source in sources.items())
    for name, source in sources.items():
        for line, comment in unknown_markers(name, source):
            if is_marked or is_closing(comment):  # a reference for a hand-written stub may keep its prompts
                raise InputError(
                    f"{name}, line {line}: `{comment}` looks like a solution marker, but this week's are "
                    f"`{week.solution_markers[0]}` and `{week.solution_markers[1]}`, each on a line of its own. "
                    "Use those, or name your own under `solution_markers` in course.yaml. "
                    "If it marks no solution, reword it."
                )
    for name, data in named.items():
        if is_marked and name not in sources and holds_markers(week, data.decode(errors="replace")):
            raise InputError(
                f"{name} has solution markers, but only a .py file gets a stub. Move it out of the package."
            )


def generate(week: Week) -> dict[str, bytes] | None:
    """The stub package. None if the reference has no markers, and the stub is the author's own work."""
    reference = standard(week, reference_files(week))
    _refuse_unknown_markers(week, reference)
    stubs = {}
    marked = False
    in_force = without_skipped(week, reference).files if week.skipped else reference
    for path, data in in_force.items():
        name = f"solutions/{week.name}/{path}"
        if not path.endswith(".py") or not any(regions(name, reference[path].decode())):
            stubs[path] = data
            continue
        marked = True
        stub = stub_of(name, data.decode())
        nothing_left = all(isinstance(node, ast.Expr) for node in ast.parse(stub).body)
        if not nothing_left or path.endswith("__init__.py") or "/" not in path:
            stubs[path] = stub.encode()
    return stubs if marked else None


def stale(week: Week) -> list[str]:
    """The stub files that are not as they would be generated."""
    wanted, present = generate(week), Target.of(week).stub
    if wanted is None and not present:
        raise InputError(
            f"{week.name} has no stub, and its reference has no `{week.solution_markers[0]}` markers to make one from. "
            "Mark each solution, or name your own markers under `solution_markers` in course.yaml."
        )
    if wanted is None:
        return []
    return sorted(path for path in {*wanted, *present} if wanted.get(path) != present.get(path))
