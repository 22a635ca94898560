"""Read a CSV file however a spreadsheet has saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..files import decode

MAX_MB = 50


def plain(heading: str) -> str:
    """A heading or a name without case, punctuation and spacing."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading))
    return "".join(re.findall(r"[^\W_]+", spaced.casefold()))


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return re.sub("[\u200b\ufeff]", "", unicodedata.normalize("NFC", cell)).strip()

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.number}: {cause}")

    def points(self, column: int | None) -> float:
        text = unicodedata.normalize("NFKC", self[column]).replace("\u2212", "-")
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
            raise self.error(
                f"in {text!r} the comma could mark decimals or thousands; write it with a full stop"
            )
        if not re.fullmatch(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][-+]?0?\d)?", text):
            raise self.error(f"{text!r} is not a number of points")
        return float(text.replace(",", "."))


@dataclass(frozen=True)
class Sheet:
    header: Line
    lines: list[Line]
    delimiter: str

    def columns(self, names: Sequence[str]) -> list[int]:
        """The columns with these headings, in the order of the names."""
        headings = list(map(plain, self.header.cells))
        for name in names:
            if headings.count(plain(name)) > 1:
                raise self.header.error(f"there are two columns called {name!r}")
        return [headings.index(plain(name)) for name in names if plain(name) in headings]

    def column(self, *names: str) -> int | None:
        return next(iter(self.columns(names)), None)

    def required(self, *names: str) -> int:
        if (column := self.column(*names)) is None:
            raise self.header.error(
                f"there is no column {names[0]!r}, only {', '.join(filter(None, self.header.cells))}"
            )
        return column


def _lines(path: Path, text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    start = 1
    for cells in reader:
        if any(cell.strip() for cell in cells):
            # A space after the delimiter hides a quotation mark from the reader.
            spaced = any(cell.startswith(' "') for cell in cells)
            row = text.split("\n")[start - 1] if spaced else ""
            yield Line(
                path,
                start,
                next(csv.reader([row], delimiter=delimiter, skipinitialspace=True)) if spaced else cells,
            )
        start = reader.line_num + 1


def read_sheet(path: Path, is_header: Callable[[list[str]], bool], needed: str) -> Sheet:
    """The header is the first row that `is_header`. What stands above it is a title."""
    try:
        if path.stat().st_size > MAX_MB * 2**20:
            raise InputError(f"{path} is larger than the limit of {MAX_MB} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook. Save it as CSV.")
    text = decode(data).replace("\0", "").rstrip("\x1a")
    text = re.sub(r"(?m)^```\w*$", "", text)  # pasted from a chat or a page of Markdown
    readings = []
    for delimiter in ",;\t|":
        try:
            lines = list(_lines(path, text, delimiter))
        except csv.Error:
            continue
        for index, line in enumerate(lines[:30]):
            if is_header(line.cells):
                readings.append(Sheet(line, lines[index + 1 :], delimiter))
    if not readings:
        raise InputError(f"{path} has no row of headings with {needed}.")
    sheet = max(readings, key=lambda reading: (sum(map(bool, reading.header.cells)), -reading.header.number))
    for line in sheet.lines:
        if any(cell.strip() for cell in line.cells[len(sheet.header.cells) :]):
            raise line.error(
                "there are more cells than headings; is there a comma in a number or a name, without quotes?"
            )
        if any(
            cell.count("\n") > 1 and line is sheet.lines[-1] and cell.endswith("\n") for cell in line.cells
        ):
            raise line.error("a quotation mark is never closed")
    repeats = [plain(cell) for cell in sheet.header.cells]
    return Sheet(
        sheet.header,
        [line for line in sheet.lines if list(map(plain, line.cells)) != repeats],
        sheet.delimiter,
    )
