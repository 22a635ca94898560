"""The command that hands grades to other systems."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError


class Format(StrEnum):
    canvas = "canvas"
    moodle = "moodle"
    blackboard = "blackboard"
    brightspace = "brightspace"
    gradescope = "gradescope"
    nbgrader = "nbgrader"
    answers = "answers"
    totals = "totals"


def _destination(out: Path | None, usual: Path) -> Path:
    if out is None:
        return usual
    return out / usual.name if out.is_dir() else out


def export(
    kind: Annotated[Format, typer.Argument(metavar="FORMAT", help=", ".join(Format))],
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="What `grade --out` wrote; several for totals.")
    ],
    template: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The LMS's own export or worksheet.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that takes the grades.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="[default: DIR/FORMAT.csv, or totals.csv]")
    ] = None,
) -> None:
    """Write grades for an LMS or nbgrader, written answers to mark, or term totals."""
    from importlib import import_module

    from ..display import counted, visible
    from ..files import write_atomically
    from ..reports.exports.common import Request
    from ..reports.gradebook import Gradebook

    if len(folders) > 1 and kind != Format.totals:
        raise InputError(f"{kind} takes one folder at a time.")
    books = [Gradebook.open(folder) for folder in folders]
    for book in books:
        with book.store.locked():
            book.refresh()
    module = import_module(f"..reports.exports.{kind}", __package__)
    if kind == Format.nbgrader:
        here = Path() if Path("nbgrader_config.py").exists() or Path("gradebook.db").exists() else folders[0]
        result = module.export(books[0], _destination(out, here / "gradebook.db"))
    else:
        result = (
            module.export(books)
            if kind == Format.totals
            else module.export(books[0], Request(template, column))
        )
    what = "answer" if kind == Format.answers else "grade"
    for number, (ending, content) in enumerate(result.files.items()):
        path = _destination(out, (Path() if kind == Format.totals else folders[0]) / f"{kind}{ending}")
        if number and path == out:
            path = path.with_name(path.stem + ending)
        if template and path.resolve() == template.resolve():
            raise InputError(f"That would overwrite {template}. Name another file with --out.")
        if kind == Format.answers and path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} may hold your marks. Name another file with --out.")
        write_atomically(path, content)
        count = "" if number else f", with {counted(result.count, what)}"
        print(f"Wrote {path}{count}.")
    if result.left_out:
        print(f"Left out ({len(result.left_out)}):", *map(visible, result.left_out), sep="\n  ")
    print(*result.remarks, sep="\n", end="\n" if result.remarks else "")
