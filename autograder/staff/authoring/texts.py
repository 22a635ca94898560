"""Change a file that the lecturer wrote, and keep every byte of the lines that stay."""

import re
from codecs import BOM_UTF8
from difflib import SequenceMatcher
from pathlib import Path

from autograder.errors import InputError


def utf8_text(path: Path | str, data: bytes) -> str:
    """The file's text with plain line ends. Other encodings are refused, since a guess could change letters."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path} is not UTF-8 (see line {line}), so it was left as it is. "
            "Save it as UTF-8 in your editor, and run the command again."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def rewritten(path: Path | str, old: bytes, text: str) -> bytes:
    """The file with a new text. It keeps its byte order mark and line ends, and new lines end as its first one does."""
    before = utf8_text(path, old).encode().splitlines(keepends=True)
    original = old.removeprefix(BOM_UTF8).splitlines(keepends=True)
    after = text.encode().splitlines(keepends=True)
    end = b"\r\n" if original and original[0].endswith(b"\r\n") else b"\n"
    lines = [line.replace(b"\n", end) for line in after]
    for source, target, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
        lines[target : target + size] = original[source : source + size]
    mark = BOM_UTF8 if old.startswith(BOM_UTF8) else b""
    return mark + b"".join(lines)


def plain_markdown(text: str) -> str:
    """One line of Markdown that shows exactly this text."""
    escaped = re.sub(r"[\\`*_\[\]<>#|$~&]", r"\\\g<0>", re.sub(r"\s+", " ", text))
    return re.sub(r"^(\d*)([-+.):])", r"\1\\\2", escaped)  # these would start a list
