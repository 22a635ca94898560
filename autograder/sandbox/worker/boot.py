"""Run as a script by a bare interpreter, to become a worker or a server of workers."""

import importlib
import os
import sys
from types import ModuleType


def _show_one_core() -> None:
    """A library that asks for every core gets one. joblib then starts no process, whatever `n_jobs` says."""
    os.environ.update(
        OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", JOBLIB_MULTIPROCESSING="0"
    )
    for name in ("cpu_count", "process_cpu_count"):
        if hasattr(os, name):
            setattr(os, name, lambda: 1)
    if hasattr(os, "sched_getaffinity"):
        vars(os)["sched_getaffinity"] = lambda pid: {0}


def main(role: str, argument: str) -> None:
    # Only the folder `sandbox` becomes a package, so the rest of the framework and the course cannot be imported.
    package = ModuleType("_tokengrade")
    sys.modules["_tokengrade"] = package
    package.__path__ = [os.path.dirname(os.path.dirname(__file__))]
    for name in [name for name in os.environ if name not in ("PYTHONHASHSEED", "SYSTEMROOT")]:
        del os.environ[name]
    _show_one_core()
    if role == "server":
        importlib.import_module("_tokengrade.worker.server").serve(int(argument))
    elif role == "browser":  # the page's script calls its `serve`
        importlib.import_module("_tokengrade.worker.web_worker")
    else:
        importlib.import_module("_tokengrade.worker.main").serve_standard_streams(argument)


if __name__ == "__main__":
    main(*sys.argv[1:])
