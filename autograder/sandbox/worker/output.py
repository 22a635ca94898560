"""The worker's standard streams: printed text is kept up to a limit, and the rest is dropped quickly."""

import builtins
import io
import sys
import warnings
from typing import Any

from ..protocol.messages import MAX_PRINTED, MAX_SHOWN

_CHUNK = 4096  # characters; further text starts a new entry, since joining long strings is slow
# A warning and a log record each use up this many bytes of the room for output.
_WARNING_SIZE = 1024
_LOG_RECORD_SIZE = 64


class _Sink(io.RawIOBase):
    def __init__(self, output: "CapturedOutput", number: int) -> None:
        self.output = output
        self.number = number

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.number

    def close(self) -> None:
        """Stay open: code that wraps `sys.stdout.buffer` again drops the old wrapper, which would close it."""

    def write(self, data: Any) -> int:
        output = self.output
        if output.room > 0:
            text = bytes(data[: output.room]).decode("utf-8", "replace")
            pending = output.pending
            if pending and pending[-1][0] == self.number and len(pending[-1][1]) < _CHUNK:
                pending[-1][1] += text
            else:
                pending.append([self.number, text])
            output.room -= len(data)
        return len(data)


class CapturedOutput:
    """Takes over printing, input and warnings in this process."""

    def __init__(self) -> None:
        self.room = MAX_PRINTED
        self.pending: list[list[Any]] = []
        self.warnings: list[Warning] = []
        self.logged: list[list[Any]] = []
        streams = [
            io.TextIOWrapper(_Sink(self, number), "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]
            for number in (1, 2)
        ]
        sys.stdout, sys.stderr = streams
        sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
        plain_print = builtins.print

        def capped_print(*values: Any, file: Any = None, **options: Any) -> None:
            if self.room > 0 or (sys.stdout if file is None else file) not in streams:
                plain_print(*values, file=file, **options)

        builtins.print = capped_print
        sys.breakpointhook = lambda *args, **kwargs: None
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", ResourceWarning)
        warnings.showwarning = self._warn

    def _warn(self, message: Any, *details: Any, **more: Any) -> None:
        if self.room > 0 and isinstance(message, Warning):
            self.room -= _WARNING_SIZE
            self.warnings.append(message)

    def take_logs(self) -> None:
        import logging

        original = logging.Logger.callHandlers

        def call_handlers(logger: logging.Logger, record: logging.LogRecord) -> None:
            if self.room > 0:
                self.room -= _LOG_RECORD_SIZE
                self.logged.append([record.name, record.levelno, record.getMessage()[:MAX_PRINTED]])
            if logger.hasHandlers():
                original(logger, record)

        logging.Logger.callHandlers = call_handlers  # type: ignore[assignment]

    def unsent(self) -> str:
        return "".join(text for _, text in self.pending[:MAX_SHOWN])[:MAX_SHOWN]

    def take(self) -> tuple[list[list[Any]], list[Warning], list[list[Any]]]:
        """What was printed, as [stream number, text], warned of and logged since the last time."""
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except Exception:  # closed or replaced by the student's code
                continue
        taken = self.pending, self.warnings, self.logged
        self.pending, self.warnings, self.logged = [], [], []
        return taken
