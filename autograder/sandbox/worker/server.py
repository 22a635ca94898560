"""A process that loads the libraries and forks confined workers. It never holds tests or anyone's code."""

import contextlib
import ctypes
import gc
import importlib
import json
import os
import signal
import socket
import sys
import tempfile
from types import ModuleType
from typing import NoReturn

from ..protocol.messages import Libraries, ServerSetup
from .import_rules import ImportRules
from .main import Worker
from .preloading import preload
from .restrictions import MAX_FILE_BYTES

# The first row loads the system's shared libraries, which a confined worker cannot read. The second saves time.
_WARM = """
zlib _hashlib _bz2 _lzma _sqlite3 _ssl _uuid pyexpat
bisect difflib functools heapq shutil string typing unicodedata
"""
# Any compiled part of a wheel may need these of the system's libraries.
_SYSTEM = "libstdc++.so.6 libgcc_s.so.1 libdl.so.2 librt.so.1 libpthread.so.0 libutil.so.1"


class _FileRules:
    """Landlock's rules belong to the folders themselves, so they are made again if a test has replaced one."""

    def __init__(self, setup: ServerSetup, guards: ModuleType) -> None:
        self._setup = setup
        self._guards = guards
        self._descriptor = -1
        self._folders: list[int] = []  # their inode numbers

    def current(self) -> int:
        setup = self._setup
        folders = [os.stat(path).st_ino for path in (setup.scratch, setup.readable[-1])]
        if "landlock" in setup.guards and folders != self._folders:
            if self._folders:
                os.close(self._descriptor)
            self._descriptor = self._guards.worker_rules(setup.readable, setup.scratch)
            self._folders = folders
        return self._descriptor


def serve(descriptor: int) -> None:
    connection = socket.socket(fileno=descriptor)
    size = int(connection.recv(10, socket.MSG_WAITALL))
    setup = ServerSetup(*json.loads(connection.recv(size, socket.MSG_WAITALL)))
    package = sys.modules["_confinement"] = ModuleType("_confinement")
    package.__path__ = [setup.confinement]
    guards = importlib.import_module("_confinement.guards")
    guards.die_with_parent(setup.parent)
    _load_libraries(setup)
    signal.signal(signal.SIGALRM, signal.SIG_IGN)  # a leftover alarm would otherwise end some later test
    guards.prepare()
    gc.freeze()
    _answer_requests(connection, setup, guards)


def _load_libraries(setup: ServerSetup) -> None:
    libraries = Libraries(*setup.libraries)
    sys.meta_path.append(ImportRules(setup.allowed, libraries))
    for name in _WARM.split():
        # Looking for a module also makes Python list its folders, which it cannot do once confined.
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    if libraries.metadata:
        for name in _SYSTEM.split():
            with contextlib.suppress(OSError):
                ctypes.CDLL(name)
    preload(libraries.named, setup.allowed, setup.scratch)


def _answer_requests(connection: socket.socket, setup: ServerSetup, guards: ModuleType) -> None:
    """A request with descriptors starts a worker and gets its id. One with an id ends it and gets its exit status."""
    server = os.getpid()
    rules = _FileRules(setup, guards)
    while True:
        request, descriptors, _, _ = socket.recv_fds(connection, 32, 3)
        if not request:
            return
        if request == b"ready":
            answer = 0
        elif descriptors:
            file_rules = rules.current()
            answer = os.fork()
            if not answer:
                _become_worker(setup, guards, server, file_rules, connection, *descriptors)
            for received in descriptors:
                os.close(received)
        else:
            for kill in (os.killpg, os.kill):
                with contextlib.suppress(OSError):
                    kill(int(request), signal.SIGKILL)
            answer = os.waitstatus_to_exitcode(os.waitpid(int(request), 0)[1])
        connection.sendall(b"%d" % answer)


def _become_worker(
    setup: ServerSetup,
    guards: ModuleType,
    server: int,
    file_rules: int,
    connection: socket.socket,
    inward: int,
    outward: int,
    trace: int,
) -> NoReturn:
    try:
        connection.close()
        os.setpgid(0, 0)
        guards.confine(
            setup.guards, server, setup.jail, setup.scratch, file_rules, setup.memory_mb, MAX_FILE_BYTES
        )
        tempfile.tempdir = setup.scratch
        Worker(inward, outward, trace, confined=True).serve()
    finally:
        os._exit(os.EX_SOFTWARE)
