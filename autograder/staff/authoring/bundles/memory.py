"""How much memory a container needs to grade one submission."""

import json
import math
import subprocess
import sys
import tempfile

from autograder.trusted.course import Week
from autograder.trusted.runner.plan import Plan
from autograder.trusted.runner.run import rules_of

_GRADER_MB = 400  # for our own processes, without the week's libraries
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes; each system has its own unit for `ru_maxrss`
# A new program inherits the peak of the process that started it, and a fork does not.
_MEASURE = """
import json, os, resource, sys
from autograder.sandbox.worker.preloading import preload

if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
preload(*json.load(sys.stdin))
print("\\n", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before, flush=True)
os._exit(0)
"""


def _libraries_mb(week: Week) -> float:
    """What a process needs to load the week's libraries, as the server that starts workers does."""
    rules = rules_of(week)
    installed = rules.installed()
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as scratch:
        arguments = json.dumps([rules.libraries(installed).named, installed.modules, scratch])
        output = subprocess.check_output([sys.executable, "-P", "-c", _MEASURE], input=arguments.encode())
    return int(output.split()[-1]) * _PEAK_UNIT / 2**20  # a library may have printed something before it


def container_mb(week: Week, plan: Plan) -> int:
    """Libraries do not count against the student's `memory_mb`, but they do against the container's memory.

    They are loaded in the process that runs the tests, and in one server for each hash seed.
    """
    processes = 1 + len({0, *plan.hash_seeds})
    return week.memory_mb + _GRADER_MB + math.ceil(processes * _libraries_mb(week))
