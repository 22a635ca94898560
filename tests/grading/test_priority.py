"""The course server lowers its jobs' priority, so that receipts come first."""

import os
from pathlib import Path

import psutil
import pytest
from support import make_course

from autograder.staff.grading.graders import LocalGrader
from autograder.trusted.course import find_course

pytestmark = pytest.mark.new_interpreters


@pytest.mark.skipif(not Path("/proc/self/autogroup").exists(), reason="this system has no automatic groups")
def test_a_jobs_processes_share_one_session_of_low_priority(tmp_path):
    before = set(psutil.Process().children(recursive=True))
    with LocalGrader(find_course(make_course(tmp_path)).week("1"), 1) as grader:
        grader.niceness = 10
        grader.plan()
        started = [each.pid for each in set(psutil.Process().children(recursive=True)) - before]
        groups = {Path(f"/proc/{pid}/autogroup").read_text() for pid in started}
        assert len(started) >= 2 and os.getsid(0) not in set(map(os.getsid, started))
    assert len(groups) == 1 and groups.pop().endswith("nice 10\n")
