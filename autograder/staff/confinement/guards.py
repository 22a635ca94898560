"""The guards that a process on Linux puts on itself before it runs a student's code. They cannot be undone."""

import contextlib
import ctypes
import os
import resource
import signal
import struct
import sys
from typing import Any

from . import seccomp

NOBODY = 65534
_libc = ctypes.CDLL(None, use_errno=True)

# Landlock's system calls.
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_ASK_VERSION = 1
_PATH_BENEATH = 1

# Options of prctl, mallopt and capset.
_SET_PARENT_DEATH_SIGNAL = 1
_GET_SECCOMP = 21
_SET_SECCOMP = 22
_SECCOMP_FILTER = 2
_SET_NO_NEW_PRIVILEGES = 38
_ARENA_MAX = -8
_CAPABILITY_VERSION = 0x20080522

_MAX_OPEN_FILES = 128

# Landlock's rights. Each version knows only the first so many bits.
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}
_RIGHTS_SINCE_VERSION_5 = 16
_EXECUTE = 1 << 0
_WRITE_FILE = 1 << 1
_READ_FILE = 1 << 2
_READ_DIR = 1 << 3
_REMOVE_DIR = 1 << 4
_REMOVE_FILE = 1 << 5
_MAKE_DIR = 1 << 7
_MAKE_FILE = 1 << 8
_MAKE_DEVICES = 1 << 6 | 1 << 11
_REFER = 1 << 13
_TRUNCATE = 1 << 14
_ONLY_OWN_SIGNALS = 2
_READ_AS_ROOT = 1 << 1  # CAP_DAC_OVERRIDE, for a course that belongs to another user
_OF_FILES = _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _READ_FILE | _READ_DIR
# No links or pipes: the tests read the scratch folder too, and would follow them.
_WRITE = _READ | _OF_FILES | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER


def _call(function: Any, *args: int | bytes | None) -> int:
    result: int = function(*(ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prepare() -> None:
    """Build the filters and look up the C functions, so that no fork of this process has to."""
    for name in ("prctl", "capget", "capset", "mallopt", "sched_getcpu", "syscall"):
        hasattr(_libc, name)
    if has_seccomp():
        seccomp.program_for_tests(os.uname().machine)
        seccomp.program_for_worker(os.uname().machine, os.getpid())


def die_with_parent(parent: int) -> None:
    if sys.platform == "linux":
        _call(_libc.prctl, _SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(0)


def stay_on_this_core() -> None:
    """Keep this process on the processor core that it is using now. Its workers are later put on the same core.

    A test waits while the student's function runs in the worker, and the worker waits while the test runs. So they
    never need two cores, and waking a second core for each call would take a fifth more time.
    """
    if sys.platform == "linux":
        with contextlib.suppress(OSError, ValueError):
            os.sched_setaffinity(0, {_libc.sched_getcpu()})


def landlock_version() -> int:
    try:
        return _call(_libc.syscall, _CREATE_RULESET, None, 0, _ASK_VERSION) if sys.platform == "linux" else 0
    except OSError:
        return 0


def has_seccomp() -> bool:
    known = sys.platform == "linux" and os.uname().machine in seccomp.ARCHITECTURES and sys.maxsize > 2**32
    return known and _libc.prctl(_GET_SECCOMP, 0, 0, 0, 0) >= 0


def limit_memory(extra_bytes: int) -> None:
    """Allow this much beyond what the process has mapped so far."""
    if sys.platform == "linux":
        with open("/proc/self/statm", "rb", buffering=0) as stream:
            _lower(resource.RLIMIT_AS, int(stream.read().split()[0]) * resource.getpagesize() + extra_bytes)


def _lower(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def limit_resources(memory_mb: int, file_bytes: int) -> None:
    if hasattr(_libc, "mallopt"):
        _libc.mallopt(_ARENA_MAX, 1)  # one arena: each further one would take 64 MB of the limit
    limit_memory(memory_mb * 2**20)
    _lower(resource.RLIMIT_FSIZE, file_bytes)
    _lower(resource.RLIMIT_NOFILE, _MAX_OPEN_FILES)
    _lower(resource.RLIMIT_CORE, 0)


def enter_jail(root: str) -> None:
    os.chroot(root)
    os.chdir("/")
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


def drop_capabilities(kept: int = 0) -> None:
    """`kept` has a bit for each capability that stays, if the process has it."""
    header = struct.pack("Ii", _CAPABILITY_VERSION, 0)
    held = ctypes.create_string_buffer(24)
    if kept:
        _call(_libc.capget, header, ctypes.addressof(held))
        kept &= struct.unpack_from("I", held.raw)[0]
    _call(_libc.capset, header, struct.pack("6I", kept, kept, 0, 0, 0, 0))


def _file_rules(allowed: list[tuple[list[str], int]], scopes: int = 0) -> int:
    """The descriptor of Landlock rules that give these rights on these files and folders, and no others."""
    version = landlock_version()
    handled = (1 << _RIGHTS_BY_VERSION.get(version, _RIGHTS_SINCE_VERSION_5)) - 1
    attributes = struct.pack("QQQ", handled, 0, scopes) if version >= 6 else struct.pack("Q", handled)
    rules = _call(_libc.syscall, _CREATE_RULESET, attributes, len(attributes), 0)
    for paths, rights in allowed:
        for path in paths:
            place = os.open(path, os.O_PATH)
            granted = rights & handled & (handled if os.path.isdir(place) else _OF_FILES | _EXECUTE)
            _call(_libc.syscall, _ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", granted, place), 0)
            os.close(place)
    return rules


def worker_rules(readable: list[str], scratch: str) -> int:
    """Making these takes longer than the rest of confining, so a server does it once for all its workers."""
    return _file_rules([(readable, _READ), ([scratch, os.devnull], _WRITE)])


def restrict_files(rules: int) -> None:
    """This closes the descriptor, through which the process could add to rules that others share."""
    _call(_libc.prctl, _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call(_libc.syscall, _RESTRICT_SELF, rules, 0)
    os.close(rules)


def restrict_calls(program: bytes) -> None:
    steps = ctypes.create_string_buffer(program)
    _call(_libc.prctl, _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call(
        _libc.prctl,
        _SET_SECCOMP,
        _SECCOMP_FILTER,
        struct.pack("HP", len(program) // 8, ctypes.addressof(steps)),
        0,
        0,
    )


def confine_tests(chosen: list[str], readable: list[str], writable: list[str]) -> None:
    """For the process that holds the tests. It may list folders, and start programs, which are confined as it is."""
    if "landlock" in chosen:
        if "capabilities" in chosen:
            drop_capabilities(kept=_READ_AS_ROOT)
        allowed = (readable, _READ | _EXECUTE), (["/"], _READ_DIR), (writable, ~_MAKE_DEVICES)
        existing = [([*filter(os.path.exists, paths)], rights) for paths, rights in allowed]
        restrict_files(_file_rules(existing, _ONLY_OWN_SIGNALS))
    if "seccomp" in chosen:
        restrict_calls(seccomp.program_for_tests(os.uname().machine))


def confine(
    chosen: list[str],
    parent: int,
    jail: str,
    scratch: str,
    file_rules: int,
    memory_mb: int,
    file_bytes: int,
) -> None:
    """Apply the chosen guards, in the only order in which all of them can work."""
    if "limits" in chosen:
        limit_resources(memory_mb, file_bytes)
    if "jail" in chosen:
        enter_jail(jail)
    if "capabilities" in chosen:
        drop_capabilities()
    die_with_parent(parent)  # after any change of user, which would cancel it
    os.chdir(scratch)
    if "landlock" in chosen:
        restrict_files(file_rules)
    if "seccomp" in chosen:
        restrict_calls(seccomp.program_for_worker(os.uname().machine, os.getpid()))
