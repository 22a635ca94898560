"""Where in the student's code a worker was when it had to be stopped."""

import ast
import json
import re
from pathlib import Path
from typing import Any

from autograder.sandbox.protocol.faults import Frame

_CRASH_FRAME = re.compile(r'^  File "(.+)", line (\d+) in (.+)$', re.MULTILINE)
_FRAMES_OF_A_CRASH = 3
# These limit what a worker may say about a stack.
_MOST_FRAMES = 20
_LONGEST_PATH = 200
_LAST_LINE = 10**7
_LONGEST_NAME = 100


def as_frames(rows: Any) -> tuple[Frame, ...]:
    """Frames from what a worker says, which may be anything."""
    if type(rows) not in (list, tuple):
        return ()
    frames = []
    for row in rows[:_MOST_FRAMES]:
        if type(row) in (list, tuple) and list(map(type, row)) == [str, int, str]:
            file, line, name = row
            frames.append(Frame(file[:_LONGEST_PATH], min(max(line, 0), _LAST_LINE), name[:_LONGEST_NAME]))
    return tuple(frames)


def last_stack(trace: str, request: int, code: Path) -> tuple[Frame, ...]:
    """The last stack recorded while the worker served its `request`th request, outermost call first."""
    # From Python 3.14 on, the stack of the C code follows that of the Python code.
    _, crashed, dump = trace.partition("C stack trace (most")[0].rpartition("most recent call first")
    if crashed:
        frames = [(Path(file), int(line), name) for file, line, name in _CRASH_FRAME.findall(dump)]
        inside = [
            (file.relative_to(code).as_posix(), *rest) for file, *rest in frames if file.is_relative_to(code)
        ]
        return as_frames(inside[:_FRAMES_OF_A_CRASH][::-1])
    try:
        number, rows = json.loads(trace.rstrip().rpartition("\n")[2])
    except (ValueError, TypeError, RecursionError):
        return ()
    return as_frames(rows) if number == request else ()


def unsent_output(trace: str) -> str:
    """What the last recorded call had printed. Only the worker of `check` records that."""
    try:
        return str(json.loads(trace.rpartition("\nprinted ")[2].partition("\n")[0]))
    except (ValueError, RecursionError):
        return ""


def stuck_at(stack: tuple[Frame, ...], code: Path) -> tuple[Frame, ...]:
    """The loop that probably caused a time-out. The choice hardly depends on when the stack was sampled.

    That is a loop with no way out, or else the outermost `while`, or else the outermost `for`.
    """
    loops = [(frame, loop) for frame in stack for loop in _loops_around(frame, code)]
    whiles = [(frame, loop) for frame, loop in loops if isinstance(loop, ast.While)]
    endless = [(frame, loop) for frame, loop in whiles if _has_no_exit(loop)]
    if not loops:
        return stack[:1]
    frame, loop = (endless or whiles or loops)[0]
    return (frame._replace(line=loop.lineno),)


def _has_no_exit(loop: ast.While) -> bool:
    exits = (ast.Break, ast.Return, ast.Raise)
    return isinstance(loop.test, ast.Constant) and not any(isinstance(node, exits) for node in ast.walk(loop))


def _loops_around(frame: Frame, code: Path) -> list[ast.While | ast.For]:
    from autograder.sandbox.repair import repair

    try:
        file = (code / frame.file).resolve()
        if not file.is_relative_to(code.resolve()):
            return []
        tree = ast.parse(repair(file.read_text(encoding="utf-8"))[0])
    except (OSError, ValueError, SyntaxError, RecursionError, MemoryError):
        return []
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]
    return [loop for loop in loops if loop.lineno <= frame.line <= (loop.end_lineno or 0)]
