"""Messages on a stream of bytes: a mark, a length, and JSON."""

import json
import struct
from typing import Any

from .atoms import WireError

MAX_BYTES = 32 * 2**20
_HEADER = struct.Struct("!4sI")
_MAGIC = b"\xf5TG1"
_dump = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_parse = json.JSONDecoder().raw_decode


def frame(message: list[Any]) -> bytes:
    body = _dump(message).encode("utf-8", "surrogatepass")
    if len(body) > MAX_BYTES:
        raise WireError(f"is too large (over {MAX_BYTES // 2**20} MB)")
    return _HEADER.pack(_MAGIC, len(body)) + body


def unframe(buffer: bytearray) -> list[Any] | None:
    """Take the first message off `buffer`; None while it is incomplete."""
    if len(buffer) < _HEADER.size:
        if _MAGIC.startswith(buffer[: len(_MAGIC)]):
            return None
        raise WireError("is not a message")
    magic, size = _HEADER.unpack_from(buffer)
    if magic != _MAGIC:
        raise WireError("is not a message")
    if size > MAX_BYTES:
        raise WireError("is too large")
    end = _HEADER.size + size
    if len(buffer) < end:
        return None
    try:
        text = buffer[_HEADER.size : end].decode("utf-8", "surrogatepass")
        message, length = _parse(text)
    except (ValueError, RecursionError, MemoryError):
        raise WireError("is not a message") from None
    del buffer[:end]
    if type(message) is not list or not message or length != len(text):
        raise WireError("is not a message")
    return message
