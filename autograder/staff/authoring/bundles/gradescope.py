"""Pack a week as a Gradescope autograder."""

import math
import shlex
import sys
from importlib.metadata import requires

from packaging.requirements import Requirement

from autograder.errors import InputError
from autograder.files import zipped
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.libraries import pinned
from autograder.staff.grading.materials import framework_files
from autograder.trusted.course import Course, Week
from autograder.trusted.runner import end_time

from .contents import staff_files
from .memory import container_mb

DEFAULT_MINUTES = 10  # Gradescope's timeout
_MOST_MINUTES = 40
_REPORTING_SECONDS = 60  # kept free for scoring and writing the results

_CPU_SHARE = 0.5  # of a container
_PLANNING_RUNS = 4
_SLOWEST_SUBMISSION = 6  # times the reference's time

_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}

# Gradescope itself needs the image's `python3`. The course's version, which the pinned libraries fit, goes beside it.
python=PYTHON
if ! "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11, 1))' 2> /dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install --yes software-properties-common
    add-apt-repository --yes ppa:deadsnakes/ppa
    apt-get install --yes "$python" "$python-venv"
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet -r "$root/source/requirements.txt"
"""

_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root=${{AUTOGRADER_ROOT:-/autograder}}
# After its timeout Gradescope gives 0 for everything, so the tests end before that.
export {variable}=$(($(date +%s) + {seconds}))
export PYTHONPATH="$root/source"
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cd "$root/source"
rm -f "$root/results/results.json"
"$root/venv/bin/python" -m autograder grade {week} "$root/submission" --one --out "$out" --course course{options}
"$root/venv/bin/python" -m autograder export gradescope "$out" --out "$root/results/results.json"
"""


def _requirements(week: Week) -> str:
    """The versions that are installed here, so that Gradescope gives the same grades."""
    dependencies = [
        requirement.name
        for requirement in map(Requirement, requires("tokengrade") or ())
        if not requirement.marker
    ]
    return pinned(week, dependencies)


def minutes_for(reference_seconds: float) -> int:
    """The timeout that a week needs on half a CPU, if its tests take this long on the reference.

    There is time for four runs that make the plan, and for a submission that is six times as slow as the reference.
    """
    seconds = ((_PLANNING_RUNS + _SLOWEST_SUBMISSION) * reference_seconds + _REPORTING_SECONDS) / _CPU_SHARE
    minutes = DEFAULT_MINUTES * math.ceil(seconds / 60 / DEFAULT_MINUTES)
    if minutes > _MOST_MINUTES:
        raise InputError(
            f"The tests take {reference_seconds:.0f} seconds on the reference, so Gradescope would need {minutes} "
            f"minutes for a submission. It allows {_MOST_MINUTES}. Make the slowest tests smaller."
        )
    return minutes


def container_needs(week: Week) -> tuple[int, int]:
    """The timeout in minutes, and the memory in MB."""
    with LocalGrader(week, 1) as grader:
        plan = grader.plan()
    return minutes_for(sum(plan.seconds.values())), container_mb(week, plan)


def bundle(course: Course, week: Week, minutes: int, *, unconfined: bool) -> bytes:
    files = {f"course/{path}": data for path, data in staff_files(course, week).items()}
    scripts = {
        "setup.sh": _SETUP.replace("PYTHON", "python{}.{}".format(*week.python or sys.version_info)),
        "run_autograder": _RUN.format(
            week=shlex.quote(week.name),
            options=" --unconfined" if unconfined else "",
            variable=end_time.VARIABLE,
            seconds=60 * minutes - _REPORTING_SECONDS,
        ),
    }
    files |= framework_files() | {"requirements.txt": _requirements(week).encode()}
    return zipped(scripts | files, executable=scripts)
