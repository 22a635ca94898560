"""The CPU time of the cases that CI had at version 0.2, today against then. Usage: ci.py [then | now]

A case is `make verify`, or a test function whose name is in both commits. Today's `verify` has more mistakes and some
of those functions have more parameters, so the ratio errs against today.
Each side takes up to half an hour on two cores.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from meter import measure

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "7ceb40c17b181dc5545703a7848e5205e5fe3694"  # version 0.2
COMMITS = {"then": RELEASE, "now": "HEAD"}
TARGET = 0.6


def output(*command: object, cwd: Path) -> str:
    return subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True, text=True).stdout


def test_names(commit: str) -> set[str]:
    return set(output("git", "grep", "-hoP", r"(?<=^def )test_\w+", commit, "--", "tests", cwd=ROOT).split())


def cpu_seconds(commit: str, names: set[str], top: Path) -> float:
    """In a new clone, whose set-up is not counted."""
    output("git", "clone", "--quiet", ROOT, top, cwd=ROOT)
    output("git", "checkout", "--quiet", commit, cwd=top)
    output(top / ".ci/tools", cwd=top)
    output("make", "compiled", "data", cwd=top)
    listed = output(top / ".venv/bin/pytest", "--collect-only", "--quiet", "-m", "", cwd=top).splitlines()
    functions = dict.fromkeys(line.partition("[")[0] for line in listed if "::" in line)
    chosen = [function for function in functions if function.rpartition("::")[2] in names]
    (top / "chosen.txt").write_text("\n".join(chosen))
    stages = {
        f"{len(chosen)} test functions": ("make", "test", "ARGS=-m '' @chosen.txt"),
        "verify": ("make", "verify"),
    }
    total = 0.0
    for name, command in stages.items():
        cost = measure(*command, cwd=top, env={"TOKENGRADE_NO_SKIPS": "1"})
        print(f"  {commit[:7]:8} {name:20} {cost.cpu:7.0f} s CPU {cost.wall:7.0f} s wall", flush=True)
        total += cost.cpu
    return total


if __name__ == "__main__":
    common = set.intersection(*map(test_names, COMMITS.values()))
    seconds = {}
    for side in sys.argv[1:] or COMMITS:
        with tempfile.TemporaryDirectory() as folder:
            seconds[side] = cpu_seconds(COMMITS[side], common, Path(folder, "clone"))
    if len(seconds) == len(COMMITS):
        ratio = seconds["now"] / seconds["then"]
        print(
            f"{'met   ' if ratio <= TARGET else 'MISSED'} CI's cases of version 0.2: {ratio:.2f} (at most {TARGET})"
        )
