"""The sheets of a viva, which print on one page each, and their key."""

from collections.abc import Sequence

from autograder.staff.questioning.models import VivaSheet

from .pages import templates


def sheet_page(title: str, student: str, sheet: VivaSheet) -> str:
    return templates().get_template("viva_sheet.html").render(title=title, student=student, sheet=sheet)


def key_page(title: str, sheets: Sequence[tuple[str, VivaSheet]]) -> str:
    return templates().get_template("viva_key.html").render(title=title, sheets=sheets)
