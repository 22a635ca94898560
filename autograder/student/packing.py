"""The zip that a student hands in."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from autograder.errors import GraderError, InputError
from autograder.files import zipped
from autograder.sandbox.repair import repair
from autograder.trusted.course import Week
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.intake.entry import entry_at, open_entry
from autograder.trusted.intake.notebook import answers, questions_in
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import Unreadable
from autograder.writing import write_zip


def pack(week: Week, files: Mapping[str, bytes], path: Path) -> list[str]:
    """Write the zip, then open it as the grader will. The lab goes in if it has answers. Gives what is in it."""
    lab = week.public / "lab.ipynb"
    packed = dict(files)
    try:
        if lab.exists() and answers(lab.name, lab.read_bytes()):
            packed[lab.name] = lab.read_bytes()
    except Unreadable as error:
        raise InputError(
            f"{error}. Open and save it again, or move it away to submit the code alone."
        ) from None
    write_zip(path, zipped(packed), students_work=True)
    reopened = open_entry(entry_at(path, week.package), Target(week.package, {}))
    if reopened.files != files:
        raise GraderError(
            f"{path} does not hold what was put in it. {' '.join(map(note_text, reopened.notes))}"
        )
    return list(packed)


def lab_remark(week: Week) -> str:
    """What is lacking of the written answers. Call it after `pack`, which refuses a lab that cannot be read."""
    lab = week.public / "lab.ipynb"
    if not lab.exists():
        return ""
    data = lab.read_bytes()
    asked = questions_in(lab.name, data)
    answered = answers(lab.name, data)
    lacking = sorted(asked - answered.keys())
    if not lacking:
        return ""
    if answered:
        start = f"These questions in {week.name}/lab.ipynb have no answer: {', '.join(lacking)}."
    else:
        start = f"{week.name}/lab.ipynb is left out, because none of its questions has an answer."
    return (
        f"{start} If you have written more, save the notebook and submit again. "
        "The handout says whether the questions carry points."
    )


def _is_stub(function: ast.FunctionDef) -> bool:
    if any("abstract" in ast.unparse(decorator) for decorator in function.decorator_list):
        return False
    raises = [ast.unparse(step) for step in function.body if isinstance(step, ast.Raise)]
    returns = any(isinstance(step, ast.Return) for step in function.body)
    return "raise NotImplementedError" in raises and not returns


def unwritten(files: Mapping[str, bytes]) -> Iterator[str]:
    """The functions that still have a stub's `raise NotImplementedError`."""
    for path, data in files.items():
        if not path.endswith(".py"):
            continue
        try:
            tree = ast.parse(repair(data.decode())[0])
        except SyntaxError:
            continue
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
        owners = {member: f"{owner.name}." for owner in classes for member in owner.body}
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and _is_stub(node):
                yield f"{owners.get(node, '')}{node.name} ({path}, line {node.lineno})"
