"""Tables and progress bars."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

NAMES_WIDTH = 60  # characters, for a list of students in a message
_WIDTH_WITHOUT_TERMINAL = 160


def console(*, stderr: bool = False) -> "Console":
    """Nothing is read as markup, since students' text is printed too."""
    from rich.console import Console

    terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
        width=None if terminal else _WIDTH_WITHOUT_TERMINAL,
    )


def table(headings: list[str], rows: list[list[str]], numeric: range) -> None:
    from rich.table import Table

    grid = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        grid.add_column(heading, justify="right" if index in numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*row)
    output = console()
    with output.capture() as captured:
        output.print(grid, soft_wrap=False)
    print(*(line.rstrip() for line in captured.get().splitlines()), sep="\n")


@contextmanager
def progress(label: str = "") -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal. Call the function with the week, how many steps are done, and how many there are."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    with Progress(
        *columns, console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda week, done, total: bar.update(
            task, description=f"{label} {week}", completed=done, total=total
        )
