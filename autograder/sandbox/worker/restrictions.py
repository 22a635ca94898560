"""Make a worker behave alike with and without the kernel's guards, so that `check` predicts `grade`.

This protects nothing. It only refuses, in a student's own process, what the guards would refuse.
"""

import errno
import os
import sys
from typing import Any

from ..protocol.messages import Restrictions

MAX_FILE_BYTES = 32 * 2**20
_MAX_OPEN_FILES = 128
_ARENAS_MB = 128  # each thread reserves an arena of 64 MB here, which `grade` switches off
_FORBIDDEN = """subprocess.Popen os.system os.fork os.forkpty os.exec os.posix_spawn os.spawn os.startfile
os.symlink os.link _winapi.CreateProcess os.chown os.chmod os.utime os.killpg
socket.getaddrinfo socket.gethostbyname""".split()  # noqa: SIM905
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def _is_inside(path: Any, places: tuple[str, ...]) -> bool:
    if isinstance(path, int):  # a file that is open already
        return True
    return os.path.join(os.path.realpath(os.fsdecode(path or ".")), "").startswith(places)


def _places(paths: list[str]) -> tuple[str, ...]:
    return tuple(os.path.join(os.path.realpath(path), "") for path in paths)


def install(scratch: str, limits: Restrictions | None) -> None:
    """`limits` is None in a confined worker."""
    _ignore_metadata(scratch)
    if limits:
        _limit_memory(limits)
        _refuse_as_the_guards_do(_places(limits.readable), _places([scratch, os.devnull]))


def _ignore_metadata(scratch: str) -> None:
    """`shutil.copy` sets permissions and times. The guards forbid that, since they cannot tell whose file it is."""

    def ignoring(original: Any) -> Any:
        def change(path: Any, *args: Any, **kwargs: Any) -> Any:
            if not _is_inside(path, _places([scratch])):
                return original(path, *args, **kwargs)
            os.stat(path)
            return None

        return change

    vars(os).update(chmod=ignoring(os.chmod), utime=ignoring(os.utime), listxattr=lambda *args, **kwargs: [])


def _limit_memory(limits: Restrictions) -> None:
    if sys.platform == "linux" and limits.memory_mb:
        import resource

        with open("/proc/self/statm") as stream:
            mapped = int(stream.read().split()[0]) * resource.getpagesize()
        memory = mapped + (limits.memory_mb + _ARENAS_MB) * 2**20
        for kind, most in (
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
            (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
        ):
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))


def _refuse_as_the_guards_do(readable: tuple[str, ...], writable: tuple[str, ...]) -> None:
    def is_allowed(event: str, arguments: tuple[Any, ...]) -> bool:
        if event == "open":
            is_writing = (arguments[2] or 0) & _WRITING
            return _is_inside(arguments[0], writable if is_writing else readable + writable)
        if event in ("os.listdir", "os.scandir"):
            return _is_inside(arguments[0], readable + writable)
        if event in ("os.mkdir", "os.remove", "os.rmdir", "sqlite3.connect"):
            return _is_inside(arguments[0], writable)
        if event == "os.rename":
            return _is_inside(arguments[0], writable) and _is_inside(arguments[1], writable)
        if event == "os.kill":
            return bool(arguments[0] == os.getpid())
        if event == "socket.__new__":  # asyncio needs a connected pair
            caller = sys._getframe(2).f_back
            return bool(caller and caller.f_code.co_name in ("socketpair", "_fallback_socketpair", "accept"))
        return event not in _FORBIDDEN

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        # Python raises very many events. The first letters rule out most of them quickly.
        if event.startswith(("o", "s", "_w")) and not is_allowed(event, arguments):
            if event == "open":
                raise PermissionError(errno.EACCES, "Permission denied", arguments[0])
            raise PermissionError(errno.EACCES, "Permission denied")

    sys.addaudithook(audit)
