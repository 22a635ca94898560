"""Where students get the course's files and where they hand in, as Markdown for their README and the site."""

import re
import shlex
from urllib.parse import quote

from autograder.staff.authoring.texts import plain_markdown
from autograder.trusted.course.models import CourseManifest

_ADDRESS = re.compile(r"""(https?://[^\s<>]*[^\s<>.,;:!?)'"])""")


def _with_links(text: str) -> str:
    """Markdown that shows this text. Only its web addresses become links."""
    parts = _ADDRESS.split(" ".join(text.split()))
    parts[::2] = map(plain_markdown, parts[::2])
    parts[1::2] = [f"<{quote(address, safe='%/:?#=&@+,;!()')}>" for address in parts[1::2]]
    return "".join(parts)


def where_to_get(manifest: CourseManifest) -> str:
    if not (address := manifest.repository):
        return "Your instructor gives you the address of the course's repository."
    shown = _with_links(address) if _ADDRESS.fullmatch(address) else f"`{address}`"
    return f"The course's repository is {shown}."


def clone_address(manifest: CourseManifest) -> str:
    """The repository as one word of a command."""
    return shlex.quote(manifest.repository or "COURSE-ADDRESS")


def where_to_hand_in(manifest: CourseManifest) -> str:
    if not (text := (manifest.hand_in or "").strip()):
        return (
            "Your instructor tells you where to hand in. If you were sent a personal link, open it: "
            "it leads to the course's server, which takes your work."
        )
    if _ADDRESS.fullmatch(text):
        return f"Hand in your work at {_with_links(text)}."
    return _with_links(text)
