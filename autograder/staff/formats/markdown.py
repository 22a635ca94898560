"""Markdown as a notebook shows it, with tables, mathematics and code. Anyone's text stays harmless."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

Images = Callable[[str], str | None]  # gives the data of an image that the text names, as a `data:` address
_MAX_FORMULA = 2000
_OWN_DIRECTION = ("paragraph_open", "heading_open", "list_item_open", "blockquote_open", "th_open", "td_open")
_FENCE_OR_INDENT = re.compile(
    r"^(?P<fence>```|~~~)(?s:.*?)(?:^(?P=fence)|\Z)|^(?P<indent> +)(?![ *+-]|\d+[.)] )", re.MULTILINE
)


def _formula(latex: str, *, is_block: bool) -> str:
    """One that cannot be read is shown as it was typed."""
    try:
        if len(latex) <= _MAX_FORMULA:
            return LatexToMathML(fancy_error=False).convert_with_local_state(latex, displaystyle=is_block)
    except LatexError:
        pass
    return f"<code>{escape(latex)}</code>"


def _highlighted(code: str, language: str, options: str) -> str:
    is_python = language in ("python", "py", "python3", "ipython")
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)) if is_python else ""


def _inline_math(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    return _formula(tokens[index].content, is_block=tokens[index].type == "math_inline_double")


def _block_math(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    return (
        f'<div class="scroll" tabindex="0">{_formula(tokens[index].content.strip(), is_block=True)}</div>\n'
    )


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    """No image is loaded from elsewhere, because its server could tell the student who reads their answer, and when."""
    address = str(tokens[index].attrGet("src"))
    words = tokens[index].content or "An image"
    data = address if address.startswith("data:image/") else environment["images"](address)
    if data:
        return f'<img src="{escape(data)}" alt="{escape(words)}">'
    return f'<span class="soft">[{escape(words)}: {escape(address[:200])}]</span>'


@cache
def _parser(*, keeps_lines: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": keeps_lines, "highlight": _highlighted})
    parser.enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(amsmath_plugin)
    for name, rule in (
        ("math_inline", _inline_math),
        ("math_inline_double", _inline_math),
        ("math_block", _block_math),
        ("amsmath", _block_math),
        ("image", _image),
    ):
        parser.add_render_rule(name, rule)
    parser.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>\n')
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return parser


def _html(text: str, parser: MarkdownIt, images: Images) -> Markup:
    environment = {"images": images}
    tokens = parser.parse(text, environment)
    for token in tokens:
        if token.type in _OWN_DIRECTION:
            token.attrSet("dir", "auto")
        if token.type in ("heading_open", "heading_close"):  # the page has its own headings
            token.tag = "p"
            if token.type == "heading_open":
                token.attrSet("class", "heading")
    return Markup(
        f'<div class="prose" dir="auto">{parser.renderer.render(tokens, parser.options, environment)}</div>'
    )


def rendered(text: str, images: Images = lambda name: None) -> Markup:
    return _html(text, _parser(keeps_lines=False), images)


def rendered_comment(text: str) -> Markup:
    """A comment is typed in a plain field, so its line breaks and its indentation are meant."""

    def keep_indent(match: re.Match[str]) -> str:
        if match["indent"]:
            return "\N{NO-BREAK SPACE}" * len(match["indent"])
        return match[0]  # a block of code stays as it is

    return _html(_FENCE_OR_INDENT.sub(keep_indent, text), _parser(keeps_lines=True), lambda name: None)


def rendered_line(text: str) -> Markup:
    """For text within a sentence, such as an item of a rubric."""
    return Markup(_parser(keeps_lines=True).renderInline(text, {"images": lambda name: None}))


def with_code(text: str) -> Markup:
    """Our own messages, in which only the parts between backticks have a meaning."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))
