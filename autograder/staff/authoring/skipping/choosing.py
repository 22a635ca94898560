"""Choose the skipped functions that students must get, and find out whether those give a solution away."""

import ast
from collections.abc import Iterable, Mapping

from autograder.files import decode
from autograder.staff.authoring.markers import parsed, standard
from autograder.staff.authoring.syntax import Function
from autograder.trusted.course import Week

from .definitions import Definition, definitions_in, private_attributes


class Reference:
    """A task is skipped if only skipped exercises ask for it. All other tasks are graded."""

    def __init__(self, week: Week, files: Mapping[str, bytes]) -> None:
        assert week.private
        self.week = week
        self.texts = {
            path: data.decode() for path, data in standard(week, files).items() if path.endswith(".py")
        }
        definitions = [each for path, text in self.texts.items() for each in definitions_in(path, text)]
        self.tasks = [each for each in definitions if each.role == "task"]
        self.helpers = [each for each in definitions if each.role == "helper"]
        self._unmarked = [each for each in definitions if each.role == "unmarked"]
        self.skipped = [
            task
            for task in self.tasks
            if task.belongs_to(week.skipped) and not task.belongs_to(week.exercises)
        ]
        self.graded = [task for task in self.tasks if task not in self.skipped]
        self._skipped_classes = {task.owner for task in self.skipped} - {task.owner for task in self.graded}
        path = week.private / "supplied.py"
        self.supplied_text = decode(path.read_bytes()) if path.exists() else ""
        self.supplied_functions = _functions(parsed(str(path), self.supplied_text))
        for task in self.tasks:
            function = self.supplied_functions.get(task.full_name)
            if function and ast.unparse(function.body[-1]) == "...":
                task.beginning = tuple(function.body[:-1])
            else:
                task.replacement = function

    def helpers_for(self, names: Iterable[str]) -> list[Definition]:
        """The helpers that have these names, and those that they use in turn."""
        names = set(names)
        helpers: list[Definition] = []
        while more := [helper for helper in self.helpers if helper.name in names and helper not in helpers]:
            helpers += more
            names.update(*(helper.uses for helper in more))
        return helpers

    def helpers_of(self, supplied: list[Definition]) -> list[Definition]:
        return self.helpers_for(name for task in supplied for name in task.uses_if_supplied)

    def with_helpers(self, names: set[str]) -> set[str]:
        return names.union(*(helper.uses for helper in self.helpers_for(names)))

    def _is_needed(self, definition: Definition, names: set[str]) -> bool:
        if definition.owner and definition.owner in self._skipped_classes:  # it stays or goes as a whole
            return definition.owner.name in names
        # Python runs assignments and special methods, even if no code names them.
        is_assignment = isinstance(definition.node, ast.Assign | ast.AnnAssign)
        return definition.name in names or is_assignment or definition.name.startswith("__")

    def needed_for(self, names: set[str]) -> list[Definition]:
        """The skipped tasks that code with these names needs, directly or through other code."""
        waiting = [*self.skipped, *self._unmarked]
        needed: list[Definition] = []
        while more := [each for each in waiting if each not in needed and self._is_needed(each, names)]:
            needed += more
            names = names.union(*(self.with_helpers(each.uses_if_supplied) for each in more))
        return [each for each in needed if each.role == "task"]

    def missing_attributes(self, supplied: list[Definition]) -> set[str]:
        """The private attributes that the supplied code reads, but does not set."""
        code = [each.replacement or each.node for each in (*supplied, *self.helpers_of(supplied))]
        return private_attributes(code, ast.Load) - private_attributes(code, ast.Store)

    def _unrelated(self, task: Definition) -> list[Definition]:
        """The graded tasks that do not build on this one. They may share no helper with it."""
        related = [exercise for exercise in self.week.skipped if task.belongs_to([exercise])]
        for exercise in self.week.listed:
            if any(earlier.id in exercise.builds_on for earlier in related):
                related.append(exercise)
        return [other for other in self.graded if not other.belongs_to(related)]

    def obstacle(self, supplied: list[Definition]) -> str | None:
        """Why students cannot get these tasks, or None if they can."""
        for task in supplied:
            helpers = self.helpers_of([task])
            for other in self._unrelated(task):
                for helper in self.helpers_for(other.uses):
                    if helper in helpers and not isinstance(helper.node, ast.Import | ast.ImportFrom):
                        return f"{task.full_name} uses {helper.name}, a helper of {other.full_name}"
        set_in_solutions = private_attributes((task.node for task in self.tasks), ast.Store)
        set_for_students = private_attributes(
            (node for task in self.tasks for node in task.beginning), ast.Store
        )
        if unset := (self.missing_attributes(supplied) & set_in_solutions) - set_for_students:
            return f"it reads self.{min(unset)}, which a student's own code need not set"
        return None


def _functions(module: ast.Module) -> dict[str, Function]:
    """The functions and methods by their full names."""
    functions = {}
    for node in module.body:
        if isinstance(node, Function):
            functions[node.name] = node
        elif isinstance(node, ast.ClassDef):
            functions |= {
                f"{node.name}.{each.name}": each for each in node.body if isinstance(each, Function)
            }
    return functions
