"""A made-up class, from a week's own reference, variants and mistakes."""

import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from autograder.errors import InputError
from autograder.files import read_tree, zipped
from autograder.staff.authoring.markers import regions, standard
from autograder.staff.authoring.rubrics import guides
from autograder.staff.grading.materials import reference_files
from autograder.staff.reports.view import ABOUT_COPY, View
from autograder.trusted.course import Week
from autograder.trusted.course.mistakes import read_mistakes, with_mistake
from autograder.trusted.course.models import SPEED
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.intake.target import Target, names_in
from autograder.writing import OWN_FOLDER, Writer

from .answers import disguised, lab_of, report_pdf

SIZE = 32
LECTURER = "lecturer"
_MARK = ".tokengrade-demo"
Files = dict[str, bytes]


def _first_solution_as(files: Files, body: str) -> Files:
    """`files` with `body` in place of the first solution that stands in a function."""
    for path, data in files.items():
        lines = data.decode().split("\n") if path.endswith(".py") else []
        for begin, end in regions(path, "\n".join(lines)):
            if indent := lines[begin][: -len(lines[begin].lstrip())]:
                lines[begin : end + 1] = [indent + line for line in body.split("\n")]
                return files | {path: "\n".join(lines).encode()}
    return files


def _kinds(week: Week) -> Iterator[tuple[str, Files]]:
    stub = Target.of(week).stub
    # The made-up students leave a file of their own examples as it is.
    unasked = {each.definitions[0] for each in week.exercises if each.examples_of}
    reference = reference_files(week) | {
        path: data for path, data in stub.items() if (names := names_in({path: data})) and names <= unasked
    }
    code = [path for path in reference if path.endswith(".py") and reference[path] != stub.get(path)]
    last = code[-1] if code else next(iter(reference))
    yield "right", reference
    yield "zipped", {"homework.zip": zipped({f"homework/{path}": data for path, data in reference.items()})}
    yield (
        "leftovers",
        reference | {last: reference[last] + b'\nprint("testing")\nname = input("Your name? ")\n'},
    )
    yield from islice(
        ((f"variant-{name}", files) for name, files in solutions_in(week, "variants").items()), 2
    )
    yield from (
        (f"unfinished-{Path(path).stem}", reference | {path: stub[path]}) for path in code[:3] if path in stub
    )
    marked = standard(week, reference)
    yield "looping", _first_solution_as(marked, "while True:\n    pass")
    yield "syntax-error", _first_solution_as(marked, "if True\n    return None")
    yield "exits", _first_solution_as(marked, "import os\nos._exit(0)")
    yield "untouched", stub
    yield "missing", {"notes.txt": b"I will send it tomorrow.\n"}
    yield from islice(((f"lazy-{name}", files) for name, files in solutions_in(week, "lazy").items()), 1)
    mistakes = [mistake for mistake in read_mistakes(week) if mistake.exercise != SPEED]
    spread = mistakes[:: max(1, len(mistakes) // 10)]
    # Some mistakes come more than once, as in a real class.
    wrong = [
        (mistake.id, with_mistake(week, reference, mistake))
        for mistake in [*spread, *spread[3:6], *spread[4:5]]
    ]
    copied = next(iter(solutions_in(week, "variants").values()), reference)
    others = cycle([*wrong, ("right", reference)])
    yield from islice(others, 12)
    yield "disguised-copy", disguised(copied)
    yield from others


def make_class(week: Week, out: Path) -> tuple[bool, list[str]]:
    """Replace any earlier class and its results. Gives whether the class holds only the course's code, and remarks."""
    questions = guides(week)
    points = sum(guide.points for guide in questions.values())
    files = {
        _MARK: b"",
        "policy.yaml": f"weeks:\n  {json.dumps(week.name)}: {{written_points: {points:g}}}\n".encode(),
    }
    for number, (kind, work) in enumerate(islice(_kinds(week), SIZE), 1):
        if questions and kind not in ("zipped", "untouched", "missing"):
            work = work | {"lab.ipynb": lab_of(number - 1, questions)}
        if kind == "right":
            work = work | {"report.pdf": report_pdf()}
        files |= {f"class/s{number:02}-{kind}/{path}": data for path, data in work.items()}
    students = sorted({path.split("/")[1] for path in files if path.startswith("class/")})
    files["roster.csv"] = "".join(f"{line}\n" for line in ("id", *students)).encode()
    files["staff.csv"] = f"id,name,email,role\n{LECTURER},Made-up Lecturer,,lecturer\n".encode()
    if out.exists() and not (out / _MARK).exists() and any(path.name != OWN_FOLDER for path in out.iterdir()):
        raise InputError(f"{out} is not empty. Give another folder with --out.")
    with Writer(out, "demo", private=True) as writer, View(out / "graded") as view:
        view.writer.check(view.writer.recorded())
        writer.write({**dict.fromkeys(writer.recorded()), **files})
        view.writer.write(dict.fromkeys(view.writer.recorded()))
        (view.path / ABOUT_COPY).unlink(missing_ok=True)
    only_ours = all(f"class/{path}" in files for path in read_tree(out / "class"))
    return only_ours, writer.remarks() + view.writer.remarks()
