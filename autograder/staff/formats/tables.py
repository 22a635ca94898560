"""Read a table from a CSV file or a workbook, and write CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from autograder.errors import InputError
from autograder.files import decode, is_unicode

MAX_MB = 50
_MAX_UNPACKED_MB = 10 * MAX_MB
_TITLE_ROWS = 30  # the headings must be in one of this many first rows
_SNIFFED_CHARACTERS = 5000  # of a row, to find its separator
# The first bytes of a workbook. The file's name is no guide, because Blackboard gives text the name .xls.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(heading: str) -> str:
    """A heading without case, punctuation and spaces."""
    return "".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).casefold()))


def folded(name: str) -> str:
    """A name or a title in one letter case and with single spaces, for comparing it with another."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@dataclass(frozen=True)
class TableLine:
    """One row of a table. Indexing it gives a cleaned cell, which is empty if there is no such column."""

    path: Path
    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return re.sub("[\u200b\ufeff]", "", unicodedata.normalize("NFC", cell)).strip()

    def __str__(self) -> str:
        return f"{self.path}, line {self.number}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self}: {cause}")

    def numeral(self, column: int | None) -> str:
        """A cell without the apostrophe that makes a spreadsheet keep its sign."""
        return unicodedata.normalize("NFKC", self[column]).replace("\u2212", "-").removeprefix("'")

    def points(self, column: int | None) -> float:
        text = self.numeral(column)
        if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
            raise self.error(
                f"in {text!r} the comma could mark decimals or thousands; write it with a full stop"
            )
        if not re.fullmatch(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][-+]?0?\d)?", text):
            raise self.error(f"{text!r} is not a number of points")
        return float(text.replace(",", "."))


@dataclass(frozen=True)
class Spreadsheet:
    header: TableLine
    lines: list[TableLine]
    is_unicode: bool = True  # if not, it was read as Windows-1252

    @cached_property
    def headings(self) -> list[str]:
        return [self.header[index] for index in range(len(self.header.cells))]

    def columns(self, names: Iterable[str]) -> list[int]:
        """The columns with these headings, in the order of the names."""
        headings = list(map(plain, self.headings))
        indexes = []
        for name in names:
            if headings.count(plain(name)) > 1:
                raise self.header.error(f"there are two columns called {name!r}")
            if plain(name) in headings:
                indexes.append(headings.index(plain(name)))
        return indexes

    def column(self, *names: str) -> int | None:
        return next(iter(self.columns(names)), None)

    def required(self, *names: str) -> int:
        if (column := self.column(*names)) is None:
            raise self.header.error(
                f"there is no column {names[0]!r}, only {', '.join(filter(None, self.headings))}"
            )
        return column

    def unused(self, used: Iterable[int | None]) -> list[str]:
        """A remark that names the other columns, if there are any."""
        skipped = set(used)
        names = [heading for index, heading in enumerate(self.headings) if heading and index not in skipped]
        return [f"These columns of {self.header.path} are not used: {', '.join(names)}."] if names else []


def read_sheet(path: Path, is_header: Callable[[list[str]], bool], needed: str) -> Spreadsheet:
    """The header is the fullest of the first rows that `is_header`. The rows above it are a title."""
    try:
        if path.stat().st_size > MAX_MB * 2**20:
            raise InputError(f"{path} is larger than the limit of {MAX_MB} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    is_workbook = data.startswith(_WORKBOOKS)
    tables = _from_workbook(path, data, is_header) if is_workbook else _from_text(path, data, is_header)
    if not tables:
        raise InputError(f"{path} has no row of headings with {needed}.")
    if len(tables) > 1:
        raise InputError(
            f"{path} has several sheets that could be meant: {', '.join(tables)}. Keep only one."
        )
    ((header, *lines),) = tables.values()
    for line in lines:
        if "".join(line.cells[len(header.cells) :]).strip():
            raise line.error(
                "there are more cells than headings; put quotes around a cell that holds a comma"
            )
    return Spreadsheet(header, lines, is_workbook or is_unicode(data))


def _has_content(cells: list[str]) -> bool:
    return any(char.isalnum() for cell in cells for char in cell)


def _header_among(rows: list[list[str]], is_header: Callable[[list[str]], bool]) -> int | None:
    candidates = [index for index, cells in enumerate(rows) if is_header(cells)]
    return max(candidates, key=lambda index: sum(map(bool, rows[index])), default=None)


def _from_text(path: Path, data: bytes, is_header: Callable[[list[str]], bool]) -> dict[str, list[TableLine]]:
    from clevercsv import Sniffer

    try:
        stream = io.StringIO(decode(data))
    except UnicodeDecodeError:
        raise InputError(
            f"{path} is in a text encoding that cannot be recognised. Save it as CSV UTF-8."
        ) from None
    # The separator is taken from the headings alone, since students' text further down may hold any of them.
    top = [text[:_SNIFFED_CHARACTERS].replace("\0", "") for text in islice(stream, _TITLE_ROWS)]
    dialects = (Sniffer().sniff(text, delimiters=list(",;\t|")) for text in top)
    separators = [(dialect and dialect.delimiter) or "," for dialect in dialects]
    rows = [
        next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        for text, separator in zip(top, separators, strict=True)
    ]
    if (start := _header_among(rows, is_header)) is None:
        return {}
    stream.seek(0)
    return {"": list(_records(path, islice(stream, start, None), separators[start], start + 1))}


def _records(path: Path, texts: Iterable[str], separator: str, first: int) -> Iterator[TableLine]:
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    number = first
    try:
        for cells in reader:
            if _has_content(cells):
                yield TableLine(path, number, cells)
            number = first + reader.line_num
    except csv.Error as error:
        raise TableLine(path, number, []).error(
            f"a quotation mark is not closed, or is out of place ({error})"
        ) from None


def _from_workbook(
    path: Path, data: bytes, is_header: Callable[[list[str]], bool]
) -> dict[str, list[TableLine]]:
    from python_calamine import CalamineError, CalamineWorkbook

    tables = {}
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > _MAX_UNPACKED_MB * 2**20:
            raise InputError(f"{path} unpacks to more than the limit of {_MAX_UNPACKED_MB} MB.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            rows = [[_cell(value) for value in row] for row in values]
            if (start := _header_among(rows[:_TITLE_ROWS], is_header)) is not None:
                numbered = enumerate(rows[start:], start + 1)
                tables[name] = [
                    TableLine(path, number, cells) for number, cells in numbered if _has_content(cells)
                ]
    except (CalamineError, zipfile.BadZipFile):
        raise InputError(
            f"{path} is damaged, or is a kind of workbook that cannot be read. Save it as CSV."
        ) from None
    return tables


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def as_text(cell: str) -> str:
    """Someone's text, so that neither a spreadsheet nor a terminal takes it for a command."""
    cell = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], cell)
    if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")):
        return f"'{cell}"
    return cell


def to_csv(rows: Iterable[Sequence[str]], **dialect: Any) -> str:
    """Every cell goes through `as_text`, except the dash that Moodle writes for an empty one."""
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(
        [cell if cell == "-" else as_text(cell) for cell in row] for row in rows
    )
    return stream.getvalue()
