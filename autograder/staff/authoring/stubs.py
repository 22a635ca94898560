"""Generate a week's stub package from its reference."""

import ast
import re

from autograder.errors import InputError
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Week
from autograder.trusted.intake.target import Target

from .markers import holds_markers, is_closing, parsed, regions, standard, unknown_markers
from .skipping import without_skipped
from .skipping.source import bound_names

UNWRITTEN = "raise NotImplementedError"
_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_DEFINITIONS = _FUNCTIONS | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign


def _is_within(node: ast.stmt, begin: int, end: int) -> bool:
    return begin < node.lineno <= end


def _is_program(tree: ast.Module, spans: list[tuple[int, int]], begin: int, end: int) -> bool:
    """Whether a solution outside the functions is a task of its own, and not a set of helpers."""
    own = [node for node in tree.body if _is_within(node, begin, end)]
    given = [node for node in tree.body if not any(_is_within(node, *span) for span in spans)]
    used = {
        each.id
        for node in given
        for each in ast.walk(node)
        if isinstance(each, ast.Name) and not any(first < each.lineno <= last for first, last in spans)
    }
    return any(
        not isinstance(node, _DEFINITIONS) or (isinstance(node, ast.Assign) and used & set(bound_names(node)))
        for node in own
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    )


def _yields(node: ast.AST) -> bool:
    inner = (each for each in ast.iter_child_nodes(node) if not isinstance(each, _FUNCTIONS))
    return isinstance(node, ast.Yield) or any(map(_yields, inner))


def stub_of(name: str, source: str, body: str = UNWRITTEN) -> str:
    """`source` with `body` for each solution in a function or a script, and nothing for helpers."""
    tree, spans = parsed(name, source), list(regions(name, source))
    blocks = [
        (node, [statement.lineno for statement in node.body])
        for node in ast.walk(tree)
        if isinstance(node, _FUNCTIONS | ast.ClassDef)
    ]
    # A module with functions to write must still be importable, so it cannot raise at its top level.
    has_functions = any(
        isinstance(node, _FUNCTIONS) and node.lineno <= begin < (node.end_lineno or 0)
        for node, _ in blocks
        for begin, _ in spans
    )
    lines = source.split("\n")
    for begin, end in reversed(spans):
        code = next(
            (line for line in lines[begin + 1 : end] if line.strip()[:1] not in ("", "#")), lines[begin]
        )
        indent = code[: len(code) - len(code.lstrip())]
        around = [
            (node, starts)
            for node, starts in blocks
            if node.lineno <= begin < (node.end_lineno or 0) and node.col_offset < len(indent)
        ]
        if functions := [node for node, _ in around if isinstance(node, _FUNCTIONS)]:
            lines[begin : end + 1] = [indent + body]
            if isinstance(functions[-1], ast.AsyncFunctionDef) and _yields(functions[-1]):
                lines.insert(begin + 1, f"{indent}yield  # this makes the function an asynchronous generator")
            continue
        if not around and (indent or _is_program(tree, spans, begin, end)):
            top = [node for node in tree.body if node.lineno <= begin][-1:]
            is_main = bool(indent) and any(ast.unparse(node).startswith("if __name__") for node in top)
            if is_main or not has_functions:
                lines[begin : end + 1] = [indent + body]
            else:
                lines[begin : end + 1] = [f"{indent}pass  # Write your code here."]
            continue
        emptied = any(all(begin < start <= end for start in starts) for _, starts in around)
        # The blank lines before it go too, unless nothing else separates it from what follows.
        while (
            not emptied
            and begin
            and not lines[begin - 1].strip()
            and not "".join(lines[end + 1 : end + 2]).strip()
        ):
            begin -= 1
        lines[begin : end + 1] = [f"{indent}pass"] if emptied else []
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
        marked, stub = True, stub_of(name, data.decode())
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
    return (
        []
        if wanted is None
        else sorted(path for path in {*wanted, *present} if wanted.get(path) != present.get(path))
    )
