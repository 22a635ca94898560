"""In a browser, a worker is a Web Worker with a Python of its own. The work page's `workers.js` starts it."""

import importlib
import json
import time
from pathlib import Path
from typing import Any

import page_workers  # type: ignore[import-not-found]
from pyodide.ffi import run_sync, to_js  # type: ignore[import-not-found]

from .launch import Launcher
from .meter import Meter

_LONGEST_WAIT = 0.1  # seconds; a wait that took longer shows that the whole page was held up
_NATIVE_SECONDS = 0.003  # what the loop of `_Speed` takes outside a browser, on a fast machine
_LEAST_SLOWNESS = 2


class _Speed:
    """How many times slower than a grading machine this Python is. It is measured again every second."""

    def __init__(self) -> None:
        self._slowness = 0.0
        self._measured = float("-inf")

    def slowness(self) -> float:
        start = time.monotonic()
        if start > self._measured + 1:
            counts: dict[str, int] = {}
            for number in range(30_000):
                word = str(number % 100)
                counts[word] = counts.get(word, 0) + 1
            self._measured = time.monotonic()
            self._slowness = max(_LEAST_SLOWNESS, (self._measured - start) / _NATIVE_SECONDS)
        return self._slowness


_speed = _Speed()


class _BusyMeter(Meter):
    """A browser has no CPU clock. This counts the time that answers took, as a grading machine would have spent it."""

    def __init__(self, worker: Any) -> None:
        super().__init__(0)
        self._worker = worker
        self._busy = 0.0

    def count(self, seconds: float) -> None:
        self._busy += min(seconds, _LONGEST_WAIT) / _speed.slowness()

    def _cpu(self) -> float:
        return self._busy

    def memory_mb(self) -> float:
        return float(self._worker.memory) / 2**20


def _worker_settings(launcher: Launcher, hash_seed: int) -> str:
    """What a worker needs before it sees any code. Workers with equal settings can replace each other."""
    restrictions = launcher.restrictions()
    preload = [name for name in restrictions.preload if launcher.allowed[name]] if restrictions else []
    if "numpy" in preload:
        preload.append("numpy.random")
    for name in preload:
        importlib.import_module(name)  # this leaves its bytecode, which saves each worker seconds
    origins = [Path(origin) for origin in launcher.allowed.values() if origin]
    libraries = [str(file.parent if file.stem == "__init__" else file) for file in origins]
    folders = [str(Path(__file__).parents[2] / "sandbox"), *libraries, *launcher.libraries.metadata]
    return json.dumps({"seed": hash_seed, "sandbox": folders[0], "folders": folders, "preload": preload})


def keep_spare(launcher: Launcher) -> None:
    """Start the worker that the next check will need."""
    page_workers.keepSpare(_worker_settings(launcher, 0))


class WebWorker:
    def __init__(self, launcher: Launcher, hash_seed: int) -> None:
        self._worker = page_workers.take(_worker_settings(launcher, hash_seed))
        self._meter = _BusyMeter(self._worker)
        self.meter: Meter = self._meter
        # The time that a worker takes to start is not the student's.
        run_sync(self._worker.begin(str(launcher.code), str(launcher.scratch)))

    def write(self, data: memoryview) -> int:
        self._worker.write(to_js(data))
        return len(data)

    def read(self, seconds: float) -> bytes | None:
        start = time.monotonic()
        data = run_sync(self._worker.read(seconds * 1000))
        if page_workers.isStopped():
            raise KeyboardInterrupt
        self._meter.count(time.monotonic() - start)
        return None if data is None else bytes(data.to_bytes())

    def stop(self) -> tuple[int, str]:
        self._worker.stop()
        return self._worker.status, self._worker.trace
