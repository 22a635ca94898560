"""`%check`, `%hint` and `%%lab` in a week's notebook. The kernel runs this script, which imports nothing of ours."""

import json
import os
import runpy
import subprocess
import sys
import tomllib
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement  # ipykernel depends on it


class ChecksFailed(Exception):
    def _render_traceback_(self) -> list[str]:
        return ["Not all of these checks pass yet."]


def _is_met(requirement: Requirement) -> bool:
    try:
        return requirement.specifier.contains(version(requirement.name), prereleases=True)
    except PackageNotFoundError:
        return False


def _provide_libraries(kit: Path, allowed: list[str]) -> None:
    """Install what is lacking, beside the kit and not into the user's environment."""
    # The notebook's own cells would go on using a library that is installed, so its version is left as it is.
    lacking = [
        f"{library.name}{library.specifier}"
        for library in map(Requirement, allowed)
        if (not library.marker or library.marker.evaluate()) and not _is_met(Requirement(library.name))
    ]
    project = tomllib.loads((kit / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lacking += [line for line in project["dependencies"] if not _is_met(Requirement(line))]
    _install(lacking, kit)


def _provide_lab_libraries(root: Path) -> None:
    """The notebook is open already, so it needs no Jupyter."""
    file = root / "requirements-labs.txt"
    folder = root / ".lab-libraries"
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    wanted = [
        line.partition(" #")[0] for line in lines if line[:1].isalpha() and not line.startswith("jupyter")
    ]
    _install([line for line in wanted if not _is_met(Requirement(line))], folder)
    sys.path.append(str(folder))


def _install(lacking: list[str], folder: Path) -> None:
    if lacking:
        print(f"Installing {', '.join(lacking)} ...")
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder), *lacking],
            check=False,
        )


def _autograder(kit: Path, cwd: Path, *arguments: object) -> "subprocess.CompletedProcess[str]":
    environment = os.environ | {
        "PYTHONPATH": str(kit),
        "PYTHONIOENCODING": "utf-8",
        "TOKENGRADE_NOTEBOOK": "1",
    }
    command = [sys.executable, "-P", "-m", "autograder", *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", check=False
    )


def install(
    folder: str,
    week: str,
    package: str,
    allowed: list[str],
    *,
    strict: bool,
    pictures: list[str],
    lab: dict[str, Any] | None,
) -> None:
    from IPython.core.getipython import get_ipython
    from IPython.display import publish_display_data

    shell: Any = get_ipython()
    root = Path(folder)
    kit = root / ".tokengrade"
    _provide_libraries(kit, allowed)
    sys.path.append(str(kit))

    def save_cells() -> None:
        cells = [
            {"cell_type": "code", "source": text}
            for text in shell.history_manager.input_hist_raw
            if "b64decode(" not in text  # the cell that unpacks the tools is not the student's work
        ]
        (root / week / f"{package}.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")

    def run_command(name: str, line: str) -> bool:
        """Gives whether it succeeded."""
        save_cells()
        done = _autograder(kit, root, name, week, *line.split())
        print(done.stdout + done.stderr, end="")
        return done.returncode == 0

    def check(line: str) -> None:
        if not run_command("check", line) and strict:
            raise ChecksFailed

    def hint(line: str) -> None:
        run_command("hint", line)

    for magic in (check, hint):
        shell.register_magic_function(magic)
    if lab:
        lab_class = runpy.run_path(str(kit / "autograder/student/lab_kernel.py"))["Lab"]
        runner = lab_class(shell, root / week, lambda: _provide_lab_libraries(root), package, **lab)
        shell.register_magic_function(lambda line, cell: runner.run(line, cell), "cell", "lab")
    # Colab shows SVG in a cell's output, but not in a text cell.
    if "google.colab" in sys.modules:
        for path in pictures:
            publish_display_data({"image/svg+xml": (root / path).read_text(encoding="utf-8")})  # type: ignore[no-untyped-call]
    print("Ready.")
