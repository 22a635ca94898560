"""The system calls that a worker may make, as a filter for the kernel. All others fail with EPERM."""

import errno
import os
import signal
import struct
from functools import cache

# name: its number on x86-64, and on ARM64 where it has one
_PLAIN = """
read 0 63  write 1 64  close 3 57  stat 4 -  fstat 5 80  lstat 6 -  poll 7 -  lseek 8 62  mmap 9 222
mprotect 10 226  munmap 11 215  brk 12 214  rt_sigaction 13 134  rt_sigprocmask 14 135  rt_sigreturn 15 139
pread 17 67  pwrite 18 68  readv 19 65  writev 20 66  access 21 -  pipe 22 -  select 23 -  sched_yield 24 124
mremap 25 216  msync 26 227  madvise 28 233  dup 32 23  dup2 33 -  pause 34 -  nanosleep 35 101
getitimer 36 102  alarm 37 -  setitimer 38 103  getpid 39 172  sendfile 40 71  sendto 44 206  recvfrom 45 207
getsockname 51 204  exit 60 93  uname 63 160  fsync 74 82  fdatasync 75 83  ftruncate 77 46  getcwd 79 17
chdir 80 49  rename 82 -  mkdir 83 -  rmdir 84 -  unlink 87 -  readlink 89 -  umask 95 166
gettimeofday 96 169  getrlimit 97 163  getrusage 98 165  sysinfo 99 179  times 100 153  getuid 102 174
getgid 104 176  geteuid 107 175  getegid 108 177  getppid 110 173  sigaltstack 131 132  gettid 186 178
time 201 -  futex 202 98  sched_getaffinity 204 123  getdents64 217 61  restart_syscall 219 128
clock_gettime 228 113  clock_getres 229 114  clock_nanosleep 230 115  exit_group 231 94  epoll_wait 232 -
epoll_ctl 233 21  mkdirat 258 34  fstatat 262 79  unlinkat 263 35  renameat 264 38  readlinkat 267 78
faccessat 269 48  pselect6 270 72  ppoll 271 73  set_robust_list 273 99  epoll_pwait 281 22
epoll_create1 291 20  dup3 292 24  pipe2 293 59  getcpu 309 168  getrandom 318 278  statx 332 291
rseq 334 293  faccessat2 439 439
"""
_CHECKED = """
open 2 -  ioctl 16 29  socketpair 53 199  clone 56 220  kill 62 129  fcntl 72 25  tgkill 234 131
openat 257 56  prlimit 302 261  clone3 435 435
"""
# What the process that holds the tests may not do: reach the network, or another process's memory.
_NOT_FOR_TESTS = """
socket 41 198  ptrace 101 117  process_vm_readv 310 270  process_vm_writev 311 271  io_uring_setup 425 425
pidfd_getfd 438 438
"""
# The kernel's code for each architecture, and its column in the tables above.
ARCHITECTURES = {"x86_64": (0xC000003E, 1), "aarch64": (0xC00000B7, 2)}

# The instructions of the kernel's filter language, BPF.
_LOAD = 0x20
_AND = 0x54
_IF_EQUAL = 0x15
_IF_AT_LEAST = 0x35
_RETURN = 0x06
# Where a filter finds the parts of a system call, in bytes.
_NUMBER_AT = 0
_ARCHITECTURE_AT = 4
_ARGUMENTS_AT = 16

_X32_CALLS = 0x40000000  # the same calls under other numbers
_ALLOW = 0x7FFF0000
_ERRNO = 0x00050000
_DENY = _ERRNO | errno.EPERM
_CLONE_THREAD = 0x10000
_ANY_PID = 0x7ADEADED  # a placeholder, which is too large to be a process's id


def _step(code: int, operand: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, operand)


def _when(number: int, steps: list[bytes]) -> list[bytes]:
    return [_step(_IF_EQUAL, number, 0, len(steps)), *steps]


def _argument(index: int, values: list[int], mask: int = 0xFFFFFFFF, then: int = _ALLOW) -> list[bytes]:
    """Answer `then` if the argument's low half, masked, is one of `values`, and the opposite if not."""
    steps = [_step(_LOAD, _ARGUMENTS_AT + 8 * index), _step(_AND, mask)]
    for value in values:
        steps += _when(value, [_step(_RETURN, then)])
    return [*steps, _step(_RETURN, _DENY if then == _ALLOW else _ALLOW)]


def _unless_killing(index: int) -> list[bytes]:
    return [_step(_LOAD, _ARGUMENTS_AT + 8 * index), *_when(signal.SIGKILL, [_step(_RETURN, _DENY)])]


def _numbers(table: str, column: int) -> dict[str, int]:
    words = table.split()
    return {
        name: int(number) for name, number in zip(words[::3], words[column::3], strict=True) if number != "-"
    }


def _start(architecture: int) -> list[bytes]:
    """Deny the calls of any other architecture, and load the call's number."""
    return [
        _step(_LOAD, _ARCHITECTURE_AT),
        _step(_IF_EQUAL, architecture, 1, 0),
        _step(_RETURN, _DENY),
        _step(_LOAD, _NUMBER_AT),
    ]


@cache
def program_for_tests(machine: str) -> bytes:
    architecture, column = ARCHITECTURES[machine]
    steps = [*_start(architecture), _step(_IF_AT_LEAST, _X32_CALLS, 0, 1), _step(_RETURN, _DENY)]
    for number in _numbers(_NOT_FOR_TESTS, column).values():
        steps += _when(number, [_step(_RETURN, _DENY)])
    return b"".join([*steps, _step(_RETURN, _ALLOW)])


def program_for_worker(machine: str, pid: int) -> bytes:
    """`pid` is the one process that the worker may signal."""
    return _worker_template(machine).replace(_if_pid(_ANY_PID), _if_pid(pid))


def _if_pid(pid: int) -> bytes:
    return _step(_IF_EQUAL, pid, 0, 1)


@cache
def _worker_template(machine: str) -> bytes:
    architecture, column = ARCHITECTURES[machine]
    # Access mode 3 asks for neither reading nor writing, so Landlock checks nothing.
    truncating_reads = [os.O_TRUNC, os.O_TRUNC | 3]
    checks = {
        # Early versions of Landlock let a file that may only be read be truncated.
        "open": _argument(1, truncating_reads, os.O_TRUNC | 3, then=_DENY),
        "openat": _argument(2, truncating_reads, os.O_TRUNC | 3, then=_DENY),
        "ioctl": _argument(1, [0x5401, 0x5413, 0x5421, 0x5450, 0x5451]),  # ask about terminals, set flags
        # Duplicate, set flags and lock as SQLite does, but not F_SETOWN, which signals.
        "fcntl": _argument(1, [0, 1, 2, 3, 4, 5, 6, 1030]),
        "socketpair": _argument(1, [1], 0xF),  # asyncio needs a connected stream pair, which reaches nobody
        "clone": _argument(0, [_CLONE_THREAD], _CLONE_THREAD),
        # The flags of clone3 cannot be read. After this error, libc uses clone.
        "clone3": [_step(_RETURN, _ERRNO | errno.ENOSYS)],
        # A worker cannot send itself SIGKILL, so that signal always means that the machine killed it.
        "kill": [*_unless_killing(1), *_argument(0, [_ANY_PID])],
        "tgkill": [*_unless_killing(2), *_argument(0, [_ANY_PID])],
        "prlimit": _argument(0, [0]),
    }
    steps = _start(architecture)
    for number in _numbers(_PLAIN, column).values():
        steps += _when(number, [_step(_RETURN, _ALLOW)])
    for name, number in _numbers(_CHECKED, column).items():
        steps += _when(number, checks[name])
    return b"".join([*steps, _step(_RETURN, _DENY)])
