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
    try:
        packed = dict(files) | (
            {lab.name: lab.read_bytes()} if lab.exists() and answers(lab.name, lab.read_bytes()) else {}
        )
    except Unreadable as error:
        raise InputError(
            f"{error}. Open and save it again, or move it away to submit the code alone."
        ) from None
    write_zip(path, zipped(packed))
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
    asked, answered = questions_in(lab.name, data := lab.read_bytes()), answers(lab.name, data)
    if not (lacking := sorted(asked - answered.keys())):
        return ""
    if answered:
        start = f"These questions in {week.name}/lab.ipynb have no answer: {', '.join(lacking)}."
    else:
        start = f"{week.name}/lab.ipynb is left out, because none of its questions has an answer."
    return (
        f"{start} If you have written more, save the notebook and submit again. "
        "The handout says whether the questions carry points."
    )


def unwritten(files: Mapping[str, bytes]) -> Iterator[str]:
    """The functions that still have a stub's `raise NotImplementedError`."""
    for path, data in files.items():
        try:
            tree = ast.parse(repair(data.decode())[0] if path.endswith(".py") else "")
        except SyntaxError:
            continue
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
        owners = {member: f"{owner.name}." for owner in classes for member in owner.body}
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and not any(
                "abstract" in ast.unparse(d) for d in node.decorator_list
            ):
                raises = [ast.unparse(step) for step in node.body if isinstance(step, ast.Raise)]
                returns = any(isinstance(step, ast.Return) for step in node.body)
                if "raise NotImplementedError" in raises and not returns:
                    yield f"{owners.get(node, '')}{node.name} ({path}, line {node.lineno})"
