"""A week's text for a notebook that comes with no other file: pictures are embedded, and no link leads to a file."""

import base64
import html
import mimetypes
import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from .cells import Cell

# Code and mathematics come first, so that `table[i](x)` in them is not taken for a link.
_PART = re.compile(
    r"""(?s:(?P<fence>`+).+?(?P=fence)|\$\$.+?\$\$)|\$[^\s$][^$\n]*\$
    |(?P<image>!?)\[(?P<text>(?:[^][]|\[[^][]*\])*)\]\((?P<target>[^\s()]+)(?:\s+"[^"]*")?\)
    |(?P<tag><img\s[^>]*?src=")(?P<source>[^"]+)""",
    re.VERBOSE,
)


class Handout:
    """`pictures` are the paths of the SVG files that it has embedded."""

    def __init__(self, repository: Mapping[str, bytes]) -> None:
        self._repository = repository
        self.pictures: list[str] = []
        self._pages: list[str] = []

    def _path(self, target: str, folder: str) -> str | None:
        """None for an address on the web."""
        parts = urlsplit(target)
        if parts.scheme or parts.netloc:
            return None
        return posixpath.normpath(posixpath.join(folder, unquote(parts.path)))

    def _embedded(self, path: str) -> str:
        kind = mimetypes.guess_type(path)[0] or "image/png"
        if kind == "image/svg+xml" and path not in self.pictures:
            self.pictures.append(path)
        return f"data:{kind};base64,{base64.b64encode(self._repository[path]).decode()}"

    def text(self, markdown: str, folder: str) -> str:
        """`folder` is where the text's relative links start."""

        def replacement(part: re.Match[str]) -> str:
            target = part["target"] or part["source"]
            if not target or (path := self._path(target, folder)) is None:
                return part[0]
            present = path in self._repository
            if part["tag"]:
                return part["tag"] + self._embedded(path) if present else part[0]
            if part["image"] and present:
                description = html.escape(" ".join(part["text"].split()))
                return f'<img alt="{description}" src="{self._embedded(path)}">'
            if present and "/" not in path and path.endswith(".md") and path != "README.md":
                if path not in self._pages:
                    self._pages.append(path)
                return f"{part['text']} (at the end of this notebook)"
            return part["text"]

        return _PART.sub(replacement, markdown)

    def linked_pages(self) -> list[Cell]:
        """The pages that all weeks share, such as a primer, if the text so far links to them."""
        # The list grows while it is read, if one page links to another.
        return [
            Cell("markdown", self.text(self._repository[path].decode().strip(), "")) for path in self._pages
        ]
