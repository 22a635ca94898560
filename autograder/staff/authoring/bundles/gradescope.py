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

GRADERS_MB = 400  # what the container needs beside the student's code
DEFAULT_MINUTES, _MOST_MINUTES = 10, 40  # Gradescope's timeout
_REPORTING_SECONDS = 60  # kept free for scoring and writing the results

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
    own = [each.name for each in map(Requirement, requires("tokengrade") or ()) if not each.marker]
    return pinned(week, own)


def minutes_for(reference_seconds: float) -> int:
    """The timeout that a week needs on half a CPU, if its tests take this long on the reference.

    There is time for four runs that make the plan, and for a submission that is six times as slow as the reference.
    """
    seconds = 2 * (4 + 6) * reference_seconds + 2 * _REPORTING_SECONDS
    minutes = DEFAULT_MINUTES * math.ceil(seconds / 60 / DEFAULT_MINUTES)
    if minutes > _MOST_MINUTES:
        raise InputError(
            f"The tests take {reference_seconds:.0f} seconds on the reference, so Gradescope would need {minutes} "
            f"minutes for a submission. It allows {_MOST_MINUTES}. Make the slowest tests smaller."
        )
    return minutes


def timeout_minutes(week: Week) -> int:
    with LocalGrader(week, 1) as grader:
        return minutes_for(sum(grader.plan().seconds.values()))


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
