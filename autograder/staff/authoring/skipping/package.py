"""Which functions of a reference are skipped, what they need, and the edits that remove or supply them."""

import ast
from collections.abc import Iterator, Mapping
from textwrap import dedent, indent

from autograder.files import decode
from autograder.staff.authoring.markers import MARKER, parsed, regions, standard
from autograder.trusted.course import Exercise, Week

from .source import (
    Definition,
    Edit,
    bound_names,
    definitions_in,
    import_of,
    private_attributes,
    span,
    used_names,
)


class Package:
    def __init__(self, week: Week, reference: Mapping[str, bytes]) -> None:
        self.week = week
        self.texts = {
            path: data.decode() for path, data in standard(week, reference).items() if path.endswith(".py")
        }
        everything = [each for path, text in self.texts.items() for each in definitions_in(path, text)]
        self.helpers = [each for each in everything if each.is_helper]
        self.tasks = [each for each in everything if not each.is_helper]
        self.free = [
            task
            for task in self.tasks
            if any(map(task.is_task_of, week.skipped)) and not any(map(task.is_task_of, week.exercises))
        ]
        self.graded = [task for task in self.tasks if task not in self.free]
        self.replacements = dict(self._replacements())
        self.beginnings = {
            name: self.replacements.pop(name)[0].body[:-1]
            for name, (node, _) in list(self.replacements.items())
            if ast.unparse(node.body[-1]) == "..."
        }

    def _replacements(self) -> Iterator[tuple[str, tuple[ast.FunctionDef | ast.AsyncFunctionDef, list[str]]]]:
        assert self.week.private
        text = decode(path.read_bytes()) if (path := self.week.private / "supplied.py").exists() else ""
        for top in parsed(str(path), text).body:
            prefix, members = (f"{top.name}.", top.body) if isinstance(top, ast.ClassDef) else ("", [top])
            for node in members:
                if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                    yield (
                        prefix + node.name,
                        (node, text.split("\n")[node.body[0].lineno - 1 : node.end_lineno]),
                    )

    def extended(self) -> Iterator[tuple[Exercise, Definition]]:
        """The functions that a skipped exercise begins, and that a graded one goes on with."""
        for task in self.graded:
            first = next(filter(task.is_task_of, self.week.listed), None)
            if first and first.skip and not task.name.startswith("__"):
                yield first, task

    def replaced(self, task: Definition, comment: str) -> Iterator[Edit]:
        lines = self.texts[task.path].split("\n")
        for begin, last in regions(task.path, self.texts[task.path]):
            if span(task.node)[0] < begin < span(task.node)[1]:
                margin, body = lines[begin][: lines[begin].index("#")], lines[begin + 1 : last]
                if replaced := self.replacements.get(task.full_name):
                    body = indent(dedent("\n".join(replaced[1])), margin).split("\n")
                yield begin, last + 1, [f"{margin}# {comment}", *body]

    def begun(self, task: Definition, attributes: set[str] | None = None) -> Iterator[Edit]:
        """Put the statements that set these attributes, or all of them, before the function's solution."""
        statements = [
            ast.unparse(each)
            for each in self.beginnings.get(task.full_name, ())
            if attributes is None or attributes & private_attributes(each, ast.Store)
        ]
        if statements:
            begin = next(at for at, _ in regions(task.path, self.texts[task.path]) if at > span(task.node)[0])
            text = "\n".join(["# Keep this: a method that is written for you needs it.", *statements])
            yield begin, begin, indent(text, " " * (task.node.col_offset + 4)).split("\n")

    def attributes(self, supplied: list[Definition], context: type[ast.expr_context]) -> set[str]:
        nodes: list[ast.stmt] = [self.replacements.get(task.full_name, (task.node,))[0] for task in supplied]
        nodes += [helper.node for helper in self.helpers_of(supplied)]
        return {name for node in nodes for name in private_attributes(node, context)}

    def unset(self, supplied: list[Definition]) -> set[str]:
        """The attributes that supplied code reads, and that only the reference of a graded function would set."""
        graded = {name for task in self.tasks for name in private_attributes(task.node, ast.Store)}
        begun = {
            name
            for body in self.beginnings.values()
            for each in body
            for name in private_attributes(each, ast.Store)
        }
        return (self.attributes(supplied, ast.Load) & graded) - self.attributes(supplied, ast.Store) - begun

    def reach(self, task: Definition, *, as_supplied: bool) -> tuple[set[str], list[Definition]]:
        """The names that a function uses, also through helpers, and those helpers."""
        replaced = self.replacements.get(task.full_name) if as_supplied else None
        names, helpers = set(used_names(replaced[0] if replaced else task.node)), list[Definition]()
        while more := [each for each in self.helpers if each.name in names and each not in helpers]:
            helpers += more
            names = names.union(*(used_names(each.node) for each in more))
        return names, helpers

    def helpers_of(self, supplied: list[Definition]) -> list[Definition]:
        return [helper for task in supplied for helper in self.reach(task, as_supplied=True)[1]]

    def wanted_by(self, names: set[str]) -> list[Definition]:
        """The skipped functions that these names need, directly or through each other."""
        found: list[Definition] = []
        kept_classes = {task.owner for task in self.graded}

        def is_wanted(task: Definition) -> bool:
            if task.owner and task.owner not in kept_classes:
                return task.owner.name in names
            return task.name in names or task.name.startswith("__")

        while more := [task for task in self.free if task not in found and is_wanted(task)]:
            found += more
            names = names.union(*(self.reach(task, as_supplied=True)[0] for task in more))
        return found

    def leak(self, supplied: list[Definition]) -> str:
        """A helper belongs to a skipped exercise only if all the graded ones that use it build on that exercise."""
        for task in supplied:
            own = {exercise.id for exercise in self.week.skipped if task.is_task_of(exercise)}
            for exercise in self.week.listed:
                own |= {exercise.id} if own & set(exercise.builds_on) else set()
            helpers = self.reach(task, as_supplied=True)[1]
            for other in self.graded:
                if not any(other.is_task_of(each) and each.id in own for each in self.week.listed):
                    for helper in self.reach(other, as_supplied=False)[1]:
                        if helper in helpers and not isinstance(helper.node, ast.Import | ast.ImportFrom):
                            return f"{task.full_name} uses {helper.name}, a helper of {other.full_name}"
        if unset := self.unset(supplied):
            return f"it reads self.{min(unset)}, which a student's own code need not set"
        return ""

    def edits(self, path: str, supplied: list[Definition]) -> Iterator[Edit]:
        lines, removed = self.texts[path].split("\n"), [task for task in self.free if task not in supplied]
        classes = {task.owner for task in removed} - {
            task.owner for task in self.tasks if task not in removed
        }
        for node in {
            task.owner if task.owner and task.owner in classes else task.node
            for task in removed
            if task.path == path
        }:
            start, end = span(node)
            end += bool(lines[end:] and (marker := MARKER.match(lines[end])) and marker[1] == "END")
            yield start - (not lines[start - 1].strip()), end, []
        for task in (each for each in supplied if each.path == path):
            whole = task in self.free
            yield from self.replaced(
                task, "This function is written for you." if whole else "Start from this version."
            )
        missing = self.attributes(supplied, ast.Load) - self.attributes(supplied, ast.Store)
        for task in (each for each in self.tasks if each.path == path):
            yield from self.begun(task, missing)
        helpers = self.helpers_of(supplied)
        for node in {helper.node for helper in helpers if helper.path == path}:
            (start, end), margin = span(node), " " * node.col_offset
            kept = import_of(node, {helper.name for helper in helpers}) or lines[start:end]
            gap = [""] * 2 * isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
            yield start, end, [f"{margin}### END SOLUTION", *gap, *kept, *gap, f"{margin}### BEGIN SOLUTION"]
        gone = {
            task.owner.name if task.owner else task.name
            for task in removed
            if not task.owner or task.owner in classes
        }
        for node in parsed(path, self.texts[path]).body:
            if isinstance(node, ast.ImportFrom) and node.level and gone & set(bound_names(node)):
                if all(helper.node.lineno != node.lineno or helper.path != path for helper in self.helpers):
                    yield *span(node), import_of(node, set(bound_names(node)) - gone)
            elif (
                isinstance(node, ast.Assign)
                and bound_names(node) == ["__all__"]
                and gone & set(ast.literal_eval(node.value))
            ):
                names = ", ".join(f'"{name}"' for name in ast.literal_eval(node.value) if name not in gone)
                yield *span(node), [f"__all__ = [{names}]"]
