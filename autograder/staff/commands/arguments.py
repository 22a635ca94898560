"""Arguments that several of the staff's commands take."""

from typing import Annotated

import typer

WeekOrFolder = Annotated[
    str, typer.Argument(metavar="WEEK", help="A week, or a folder that `grade --out` wrote.")
]
WeeksOrFolders = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[WEEK]...", help="Weeks, or folders that `grade --out` wrote. [default: every graded week]"
    ),
]
