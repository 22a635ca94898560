"""The Sphinx extension that resolves links, keeps text as text, and writes mathematics as MathML."""

import html
import posixpath
import re
import shutil
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.search import SearchLanguage
from sphinx.search.en import SearchEnglish
from sphinx.util.logging import getLogger
from sphinx.writers.html5 import HTML5Translator

_TAGS = """a b blockquote br code dd del details div dl dt em hr i img ins kbd li ol p pre samp span strong
sub summary sup table tbody td th thead tr ul var""".split()  # noqa: SIM905
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_OTHER_TAG = re.compile(rf"<(?!/?(?:{'|'.join(_TAGS)})[\s/>])", re.IGNORECASE)
_TAG = re.compile(r"<(?:a|img)\s[^>]*>", re.IGNORECASE)
_ADDRESS = re.compile(r"""\s(href|src)=(["'])(.*?)\2""", re.IGNORECASE)
_MATHML = LatexToMathML(fancy_error=False)


class _Unstemmed(SearchLanguage):
    """The English search would put a stemmer's code on the site, and a course may set that as an exercise."""

    lang = "unstemmed"
    stopwords = SearchEnglish.stopwords


def _resolve(app: Sphinx, address: str) -> str | None:
    """Where a link leads on the site, or None if the site has no such thing. A file that it names is copied."""
    parts = urlsplit(address)
    folder = posixpath.dirname(app.env.docname)
    if parts.scheme or parts.netloc or not parts.path:
        return address
    path = posixpath.normpath(posixpath.join(folder, unquote(parts.path)))
    if path.startswith(("/", "../")):
        return None
    pages = app.config.site_pages
    if page := pages.get(path) or pages.get(posixpath.normpath(f"{path}/README.md")):
        path = f"{page}.html"
    elif (app.srcdir / path).is_file():
        (app.outdir / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(app.srcdir / path, app.outdir / path)
    elif path not in app.config.site_work_pages:
        return None
    link = quote(posixpath.relpath(path, folder or "."))
    return f"{link}#{parts.fragment}" if parts.fragment else link


def _as_github_html(app: Sphinx, text: str) -> str:
    """Only tags for formatting stay tags, so `<script>` and `<unk>` are shown as they were written."""

    def attribute(match: re.Match[str]) -> str:
        address = _resolve(app, html.unescape(match[3]))
        return "" if address is None else f' {match[1]}="{html.escape(address)}"'

    text = _OTHER_TAG.sub("&lt;", _COMMENT.sub("", text))
    return _TAG.sub(lambda tag: _ADDRESS.sub(attribute, tag[0]), text)


def _rewrite(app: Sphinx, document: nodes.document) -> None:
    for link in list(document.findall(nodes.reference)):
        if "refuri" in link:
            if (address := _resolve(app, html.unescape(link["refuri"]))) is None:
                link.parent.replace(link, link.children)
            else:
                link["refuri"] = address
    for image in list(document.findall(nodes.image)):
        if urlsplit(image["uri"]).netloc:  # no page loads anything from another host
            image.replace_self(nodes.reference("", image.get("alt") or image["uri"], refuri=image["uri"]))
    if app.env.docname not in app.config.site_trusted:
        for raw in document.findall(nodes.raw):
            raw[:] = [nodes.Text(_as_github_html(app, raw.astext()))]
        for title in document.findall(nodes.title):  # a title is also copied into menus and the search
            for raw in list(title.findall(nodes.raw)):
                raw.parent.replace(raw, nodes.Text(html.unescape(raw.astext())))


def _write_mathematics(writer: HTML5Translator, node: nodes.Element) -> None:
    latex = node.astext()
    is_block = isinstance(node, nodes.math_block)
    try:
        text = _MATHML.convert_with_local_state(latex, displaystyle=is_block)
    except LatexError as error:
        message = f"the formula {' '.join(latex.split())} is shown as text: {error}"
        getLogger(__name__).warning(message, location=writer.builder.current_docname)
        text = f"<code>{html.escape(latex)}</code>"
    writer.body.append(f'<div class="formula">{text}</div>' if is_block else text)
    raise nodes.SkipNode


def _escape_title(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object) -> None:
    """The theme takes the course's title for HTML."""
    context["docstitle"] = html.escape(app.config.html_title)


def setup(app: Sphinx) -> None:
    app.add_config_value("site_pages", {}, "env")
    app.add_config_value("site_trusted", [], "env")
    app.add_config_value("site_work_pages", [], "env")
    app.add_search_language(_Unstemmed)
    app.add_html_math_renderer("mathml", (_write_mathematics, None), (_write_mathematics, None))
    app.connect("doctree-read", _rewrite, priority=100)  # before Sphinx collects titles and pictures
    app.connect("html-page-context", _escape_title)
