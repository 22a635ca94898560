"""Turn pages into HTML with Sphinx, the MyST parser and the Furo theme."""

import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from autograder.errors import InputError
from autograder.files import read_tree, write_files

from .pages import Pages

_HERE = Path(__file__).parent
_SETTINGS = {
    "extensions": ["myst_parser", f"{__package__}.extension"],
    "source_suffix": {".md": "markdown"},
    "smartquotes": False,
    "highlight_language": "none",
    "pygments_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
    "suppress_warnings": [
        "toc.not_included",
        "myst.header",
        "myst.strikethrough",
        "misc.highlighting_failure",
    ],
    # Read Markdown as GitHub does.
    "myst_enable_extensions": ["alert", "dollarmath", "gfm_autolink", "strikethrough", "tasklist"],
    "myst_disable_syntax": ["myst_block_break", "myst_line_comment", "myst_role", "myst_target"],
    "myst_dmath_allow_digits": False,
    "myst_dmath_allow_labels": False,
    "myst_dmath_allow_space": False,
    "myst_heading_anchors": 6,
    "myst_all_links_external": True,  # the extension resolves them
    "myst_update_mathjax": False,
    "html_theme": "furo",
    "html_math_renderer": "mathml",
    "html_search_language": "unstemmed",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "html_static_path": [str(_HERE / "static")],
    "html_css_files": ["site.css"],
    "html_js_files": ["site.js"],
    "templates_path": [str(_HERE / "templates")],
}


def generate(
    title: str, pages: Pages, files: Mapping[str, bytes], trusted: list[str]
) -> tuple[dict[str, bytes], list[str]]:
    """The site's files, and warnings. Of `files`, it has those that a page shows or links to.

    The pages at the paths in `trusted` may hold any HTML.
    """
    settings = _SETTINGS | {
        "site_pages": pages.names,
        "site_trusted": [pages.names[path] for path in trusted],
        "site_work_pages": pages.work_pages,
        "project": title,
        "html_title": title,
        "include_patterns": [f"{name}.md" for name in pages.texts],
    }
    configuration = "".join(f"{name} = {value!a}\n" for name, value in settings.items())
    with tempfile.TemporaryDirectory(prefix="tokengrade-") as name:
        folder = Path(name).resolve()
        write_files(files, folder / "source")
        write_files({f"{page}.md": text.encode() for page, text in pages.texts.items()}, folder / "source")
        write_files({"conf.py": configuration.encode()}, folder)
        options = ["--quiet", "--no-color", "--conf-dir", ".", "--doctree-dir", "cache", "source", "html"]
        done = subprocess.run(
            [sys.executable, "-P", "-m", "sphinx", *options], cwd=folder, capture_output=True
        )
        messages = done.stderr.decode(errors="replace").replace(f"{folder / 'source'}/", "")
        for path, page in pages.names.items():
            messages = messages.replace(f"{page}.md:", f"{path}:")
        if done.returncode:
            raise InputError(f"Sphinx could not build the site:\n{messages}")
        site = read_tree(folder / "html")
    del site["objects.inv"]  # an index for other Sphinx sites, which is compressed and so cannot be checked
    # GitHub Pages would otherwise leave out the folders whose names start with an underscore.
    return site | {".nojekyll": b""}, messages.splitlines()
