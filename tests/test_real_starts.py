"""The staff's commands in new interpreters. Other tests use forks, in which everything is imported already."""

import pytest
from support import RIGHT, commit, git, make_course, run, with_add, write

pytestmark = [pytest.mark.slow, pytest.mark.new_interpreters]

# Each with its exit status. The tests of `serve`, `site` and the students' commands start those themselves.
COMMANDS = {
    "verify --fix --quick": 0,
    "release ../students": 0,
    "bundle gradescope 1 --out ../week.zip": 0,
    "collect 1 --out ../work": 0,
    "grade 1 ../work --out ../out": 0,
    "status": 0,
    "explain ann": 0,
    "report": 0,
    "export canvas ../out": 0,
    "similar 1": 0,
    "viva 1 --out ../viva": 0,
    "settle 1": 0,
    "forget 1 --student bob": 0,
    "invite --out ../links.csv": 2,  # the course has no server
    "publish 1": 0,
    "add 1 double --points 5": 0,
    "new week02_runs": 0,
    "new-term last": 0,
    "update": 2,  # it has no week of the installed course
}


def test_each_command_imports_all_that_it_needs(tmp_path):
    for name, code in {"ann": RIGHT, "bob": with_add("return 0")}.items():
        git(fork := write(tmp_path / name, {"week01_sums/calc.py": code}), "init")
        commit(fork)
    course = make_course(tmp_path, {"roster.csv": "id,repo\nann,../ann\nbob,../bob\n"})
    for command, status in COMMANDS.items():
        run(*command.split(), cwd=course, expect=status)
