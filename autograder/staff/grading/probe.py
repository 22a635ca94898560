"""Choose the guards that this machine offers, and prove that they hide files and let the libraries load."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from autograder.errors import GraderError
from autograder.sandbox.protocol.faults import Fault
from autograder.staff.confinement import guards as confine
from autograder.trusted.host.imports import import_from
from autograder.trusted.host.remote import Remote
from autograder.trusted.host.session import Session

from .forked import Forker

_CAP_SETGID = 1 << 6
_CAP_SETUID = 1 << 7
_CAP_SYS_CHROOT = 1 << 18
_PROBE = """
def can_read(path):
    try:
        open(path).close()
    except OSError:
        return False
    return True

def import_failure(name):
    try:
        __import__("importlib").import_module(name)
    except BaseException as error:
        return f"{type(error).__name__}: {error}"
"""


def available() -> frozenset[str]:
    guards = {"limits"}
    if sys.platform == "linux":
        guards.add("capabilities")
    if confine.has_seccomp():
        guards.add("seccomp")
    if confine.landlock_version():
        guards.add("landlock")
    elif sys.platform == "linux" and os.geteuid() == 0 and _may_change_root():
        guards.add("jail")
    return frozenset(guards)


def _may_change_root() -> bool:
    """Whether this process has CAP_SYS_CHROOT, CAP_SETUID and CAP_SETGID, which a container may withhold."""
    held = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("CapEff")
    )
    needed = _CAP_SYS_CHROOT | _CAP_SETUID | _CAP_SETGID
    return int(held.split()[1], 16) & needed == needed


def weakness(forker: Forker, secrets: list[Path]) -> str | None:
    """Why student code under `forker` is not confined, or None if it is."""
    if sys.platform != "linux":
        return "only Linux can hide files from a process"
    for secret in secrets:
        for shown in forker.readable:
            if secret.resolve().is_relative_to(Path(shown).resolve()):
                return f"{secret} lies inside {shown}, which student code must be able to read"
    if _reads_dummy_secret(forker):
        return "this kernel has no Landlock, and without it only root can hide files"
    if "seccomp" not in forker.guards:
        return "system calls cannot be filtered on this machine (seccomp on x86-64 or ARM64 is needed)"
    return None


def import_failures(forker: Forker, modules: list[str]) -> list[str]:
    """Why student code under `forker` could not import some of these."""
    failures = []
    for name in modules:
        with _probe(forker) as probe:
            if cause := probe.import_failure(name):
                failures.append(f"students' code cannot import {name} ({cause})")
    return failures


def _reads_dummy_secret(forker: Forker) -> bool:
    with _probe(forker) as probe, tempfile.NamedTemporaryFile(prefix="tokengrade-dummy-") as dummy:
        os.chmod(dummy.name, 0o644)
        return bool(probe.can_read(dummy.name))


@contextmanager
def _probe(forker: Forker) -> Iterator[ModuleType]:
    forker.clear()
    (forker.code / "probe.py").write_text(_PROBE)
    remote = Remote(Session(forker, import_limit=30))
    try:
        yield import_from(remote, "probe")
    except Fault as fault:
        raise GraderError(f"a confined worker cannot start on this machine: {fault}") from None
    finally:
        remote.close()
