"""Load libraries before the limits of time and memory apply, and keep them to one core."""

import contextlib
import copy
import importlib
import os
import sys
from collections.abc import Iterable
from typing import Any

from ..protocol import carried


def preload(names: Iterable[str], allowed: dict[str, str], scratch: str) -> None:
    large = [name for name in carried.TAGS if allowed.get(name)]  # even if they are only dependencies
    for name in dict.fromkeys([*names, *large]):
        with contextlib.suppress(Exception):  # the grader finds out which ones fail, and names them
            library = importlib.import_module(name)
            if name in large:
                carried.carrier(name)  # a confined worker cannot read our files
            if name == "torch":
                _prepare_torch(library, scratch)
            elif name != "numpy":  # whose further parts are small
                _load_lazy_parts(library)
    if "numpy" in sys.modules:
        importlib.import_module("numpy.random")
    if allowed.get("threadpoolctl"):
        # It would look for pools of threads in /proc, in order to resize them. Each has one thread, and keeps it.
        importlib.import_module("threadpoolctl").ThreadpoolController._load_libraries = lambda self: None


def _load_lazy_parts(library: Any) -> None:
    """SciPy and scikit-learn list their subpackages in `__all__`, and import each one when it is first used."""
    for part in getattr(library, "__all__", ()):
        with contextlib.suppress(Exception):  # it needs a library that is not allowed
            if not hasattr(library, part):
                importlib.import_module(f"{library.__name__}.{part}")


def _prepare_torch(torch: Any, scratch: str) -> None:
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = scratch
    torch.set_num_threads(1)
    torch.set_num_threads = lambda threads: None
    torch.set_num_interop_threads = lambda threads: None
    loader = torch.utils.data.DataLoader
    original_iterator = loader._get_iterator

    def in_this_process(self: Any) -> Any:
        alone = copy.copy(self)
        vars(alone).update(num_workers=0, timeout=0)
        return original_iterator(alone)

    loader._get_iterator = in_this_process
    loader.check_worker_number_rationality = lambda self: None
    torch.backends.cpu.get_cpu_capability()  # this reads files of the system, which a confined worker cannot
    importlib.import_module("torch._dynamo")  # the first optimiser would import it, which takes seconds
