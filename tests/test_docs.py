"""The links of the manual, and the pages that the source names."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from support import ROOT

MARKDOWN = MarkdownIt("commonmark").enable("table")
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("examples/*/README.md")),
]
SOURCE_FOLDERS = ("assignments", "autograder", "benchmarks", "site", "solutions", "student_template", "tests")
SOURCE_SUFFIXES = (".py", ".md", ".txt", ".html", ".js", ".yaml")


def links(text):
    """The targets of links and pictures. Examples in code are no links."""
    return re.findall(r'<(?:a|img) [^>]*?(?:href|src)="([^"]*)"', MARKDOWN.render(text))


def anchors(text):
    """The ids that GitHub gives to the headings."""
    tokens = MARKDOWN.parse(text)
    found = set()
    for opening, heading in zip(tokens, tokens[1:], strict=False):
        if opening.type == "heading_open":
            title = "".join(part.content for part in heading.children)
            found.add(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"))
    return found


def leads_somewhere(link, page):
    parts = urlsplit(link)
    if parts.scheme:
        return True
    target = page.parent / unquote(parts.path) if parts.path else page
    if not target.exists():
        return False
    return not parts.fragment or parts.fragment in anchors(target.read_text(encoding="utf-8"))


def broken_links(page):
    return [link for link in links(page.read_text(encoding="utf-8")) if not leads_somewhere(link, page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# What `check` says\n\n"
        "[a](#what-check-says) [b](page.md#gone) [c](gone.md) `[d](code.md)`\n\n"
        '<img width="80%" src="gone.png">\n'
    )
    assert broken_links(page) == ["page.md#gone", "gone.md", "gone.png"]


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {index.parent / urlsplit(link).path for link in links(index.read_text(encoding="utf-8"))}
    assert set(ROOT.glob("docs/**/*.md")) - listed == {index}


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "pyproject.toml", ROOT / "Makefile"]
    for folder in SOURCE_FOLDERS:
        files += [path for path in (ROOT / folder).rglob("*") if path.suffix in SOURCE_SUFFIXES]
    text = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in files)
    named = set(re.findall(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", text))
    assert named
    assert sorted(link for link in named if not leads_somewhere(link, ROOT / "README.md")) == []
