"""Write everything that is made from a folder of results."""

from ..course import Week
from ..files import write_atomically
from ..grading.store import Store
from .pages import feedback_page, report_page
from .rows import Row, row_of
from .sheets import grades_csv


def write_reports(week: Week, store: Store) -> list[Row]:
    rows = []
    for result in store:
        rows.append(row_of(result))
        write_atomically(store.out / "feedback" / f"{result.student}.html", feedback_page(result, rows[-1]))
    write_atomically(store.out / "grades.csv", grades_csv(week, rows))
    write_atomically(store.out / "report.html", report_page(week, rows))
    return rows
