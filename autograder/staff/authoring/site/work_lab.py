"""A lab's notebook as the cells that the work page shows."""

import base64
import html
import mimetypes
import posixpath
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, urlsplit

from autograder.staff.authoring.notebooks.labs import OWN_PREDICTION
from autograder.staff.formats.markdown import rendered
from autograder.trusted.course import Week
from autograder.trusted.intake import notebook

from .week_links import HANDOUT

_LINK = re.compile(r'<a href="([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)


def lab_cells(
    week: Week, lab: bytes, student_files: Mapping[str, bytes], site: Mapping[str, bytes]
) -> list[dict[str, Any]]:
    def path_of(address: str) -> str:
        return posixpath.normpath(posixpath.join(week.name, unquote(address)))

    def picture(address: str) -> str | None:
        if (data := student_files.get(path_of(address))) is None:
            return None
        return f"data:{mimetypes.guess_type(address)[0]};base64,{base64.b64encode(data).decode()}"

    def link(match: re.Match[str]) -> str:
        """As in a handout, a link to something that is not on the site becomes plain text."""
        address = urlsplit(html.unescape(match[1]))
        if address.scheme or address.netloc:
            return match[0]
        page = re.sub(r"\.md$", ".html", re.sub(r"README\.md$", f"{HANDOUT}.md", address.path))
        if path_of(page) not in site:
            return match[2]
        return f'<a href="{html.escape(address._replace(path=page).geturl())}">{match[2]}</a>'

    def shown(cell: dict[str, Any]) -> dict[str, Any]:
        source = cell["source"]
        editable = {"id": cell.get("id"), "source": source}
        if cell["cell_type"] == "code":
            return editable | {"kind": "code"}
        if answer := notebook.ANSWER.match(source):
            label = f"Your answer to {answer[1]}"
            return editable | {"kind": "field", "heading": answer[0], "label": label, "rows": 8}
        if source == OWN_PREDICTION:
            return editable | {"kind": "field", "heading": source, "label": "Your prediction", "rows": 2}
        return {"kind": "text", "html": _LINK.sub(link, str(rendered(source, picture)))}

    return list(map(shown, notebook.cells("lab.ipynb", lab)))
