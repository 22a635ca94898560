"""Run the staff's own code in a fresh process, in which the references of some weeks can be imported."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from autograder.errors import InputError
from autograder.files import read_package, write_files
from autograder.staff.grading.materials import reference_files, shared_paths
from autograder.trusted.course import Week

_FRAME = """\
import json, pathlib, sys
sys.path.insert(0, sys.argv[1])
given = json.load(sys.stdin)
{program}
pathlib.Path(sys.argv[1], "answer.json").write_text(json.dumps(answer))
"""
_LAST_LINES = 8


def run_with_references(weeks: list[Week], program: str, given: object, *, what: str, seconds: int) -> Any:
    """The program reads the variable `given` and sets `answer`. Both are JSON values. `what` names it in errors."""
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as folder:
        for path in shared_paths(weeks[0].public.parent):
            write_files(read_package(path), Path(folder))
        for week in weeks:
            write_files(reference_files(week), Path(folder))
        command = [sys.executable, "-B", "-P", "-c", _FRAME.format(program=program), folder]
        try:
            done = subprocess.run(
                command, input=json.dumps(given).encode(), cwd=folder, capture_output=True, timeout=seconds
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"{what} did not finish in {seconds} seconds.") from None
        if not (answer := Path(folder, "answer.json")).exists():
            lines = done.stderr.decode(errors="replace").splitlines()
            shown = [line for line in lines if not line.startswith(("Traceback", '  File "<'))][-_LAST_LINES:]
            raise InputError("\n".join([f"{what} failed:", *shown]))
        return json.loads(answer.read_bytes())
