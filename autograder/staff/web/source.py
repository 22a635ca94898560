"""Students' files as highlighted HTML."""

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

MAX_LINES = 5000
_MAX_HIGHLIGHTED = 100_000  # characters


def highlighted(text: str) -> list[Markup]:
    """The first `MAX_LINES` lines. A very long file is shown with no colours."""
    lines = text.removesuffix("\n").split("\n")[:MAX_LINES]
    if len(text) > _MAX_HIGHLIGHTED or "\r" in text:
        return [escape(line) for line in lines]
    html = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.split("\n")[: len(lines)]]
