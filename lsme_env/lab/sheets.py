"""A trial list as a spreadsheet saves it: CSV or XLSX, with a row for each trial."""

import csv
import io
import logging
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from lsme_env.lab.design import MAX_ROWS, Row
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import folded

_MOST_COLUMNS = 100
_MOST_UNZIPPED = 2**26
_HEADER_WITHIN = 30
"""Rows from the top."""
_FIELDS = {field.replace("_", ""): field for field in Row.model_fields} | {
    **dict.fromkeys(
        ("other", "foil", "foils", "competitor", "competitors", "distractor", "distractors"), "others"
    ),
    **{"words": "word", "targets": "target", "repeats": "repeat"},
    **dict.fromkeys(("trial", "note", "notes", "comment", "comments", "remarks"), ""),
}
_MEANT = "delay", "wait", "side", "left", "right", "object", "label", "block", "type", "repetitions", "random"
"""A column with such a name was meant to do something, so it is not to be skipped."""
_LISTS = "others", "target", "word"
"""These may take several columns, such as "foil 1" and "foil 2"."""

Cells = Sequence[Any]
Located = tuple[int, dict[str, str], dict[str, str]]
"""A row's number, and by field its text and its column as the user knows it."""


def decoded(data: bytes) -> str:
    """A file's text, in one of the encodings that editors and spreadsheets save."""
    if (best := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()) is None:
        raise UserError("it is not text: save it as CSV UTF-8, XLSX or TOML")
    return str(best)


def sheet_rows(path: Path) -> list[Located]:
    """The trials, of the one sheet that has any."""
    tables = _workbook(path) if zipfile.is_zipfile(path) else _separated(decoded(path.read_bytes()))
    found = {
        name: (table, header) for name, table in tables.items() if (header := _header(table)) is not None
    }
    if not found:
        raise UserError("no row names the columns: add one, such as word, target, others")
    if len(found) > 1:
        raise UserError(f"the sheets {' and '.join(map(repr, found))} each have trials: keep one in a file")
    [(table, header)] = found.values()
    return list(_rows(table, header))


def _separated(text: str) -> dict[str, list[Cells]]:
    """With the separator that shows the most of a header."""
    try:
        tables = [
            _texts(csv.reader(io.StringIO(text, newline=None), delimiter=mark, skipinitialspace=True))
            for mark in ",;\t|"
        ]
    except csv.Error as error:
        raise UserError(f"it cannot be read as CSV: {error}") from None
    return {"": max(tables, key=lambda table: max(map(_known, table[:_HEADER_WITHIN]), default=0))}


def _workbook(path: Path) -> dict[str, list[Cells]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(one.file_size for one in archive.infolist()) > _MOST_UNZIPPED:
                raise UserError(f"it unpacks to more than the limit of {_MOST_UNZIPPED >> 20} MiB")
        both = [load_workbook(io.BytesIO(path.read_bytes()), True, data_only=only) for only in (True, False)]
        tables = {}
        for values, typed in zip(*(book.worksheets for book in both), strict=True):
            if values.sheet_state == "visible":
                values.reset_dimensions(), typed.reset_dimensions()
                rows = (sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True) for sheet in (values, typed))
                tables[values.title] = _texts(map(_shown, *pair) for pair in zip(*rows, strict=True))
        return tables
    except UserError:
        raise
    # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
    except Exception as error:
        raise UserError(f"it cannot be read as XLSX ({error!s:.100}): save it as XLSX or CSV") from None


def _shown(value: Any, typed: Any) -> Any:
    """A word that begins with "=" is stored as a formula with no good result."""
    return typed if value in (None, "#NAME?") else value


def _texts(rows: Iterable[Iterable[Any]]) -> list[Cells]:
    table: list[Cells] = []
    filled = 0
    for row in islice(rows, 2**20):
        cells = ["" if cell is None else str(cell).strip() for cell in row]
        if (filled := filled + any(cells)) > MAX_ROWS + _HEADER_WITHIN:
            raise UserError(f"it has more than the limit of {MAX_ROWS:,} rows")
        table.append(cells if any(cells) else ())
    return table


def _field(heading: str) -> str | None:
    letters = re.sub(r"[\W_]", "", folded(heading))
    return _FIELDS.get(letters.rstrip("0123456789"))


def _known(cells: Cells) -> int:
    return len({_field(cell) for cell in cells} - {None, ""})


def _header(table: list[Cells]) -> int | None:
    scores = [_known(cells) for cells in table[:_HEADER_WITHIN]]
    return scores.index(max(scores)) if max(scores, default=0) >= 2 else None


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _rows(table: list[Cells], header: int) -> Iterator[Located]:
    headings, columns = table[header], dict[str, str]()
    fields = [_field(heading) for heading in headings]
    for index, (heading, field) in enumerate(zip(headings, fields, strict=True)):
        where = f"row {header + 1}, column {_letter(index)}"
        if heading and field is None:
            if get_close_matches(folded(heading)[:30], [*_FIELDS, *_MEANT], 1, 0.7):
                raise UserError(
                    f"{where}: {heading!r:.40} is not a column. Choose from {', '.join(Row.model_fields)}, or notes"
                )
            logging.getLogger("lsme_env").warning(
                "Skipping the column %.40r, which is not one of a design's.", heading
            )
            fields[index] = ""
        if field and field not in _LISTS and field in columns:
            raise UserError(f"{where}: there is a column for {field} already")
        if field:
            columns[field] = " or ".join(filter(None, [columns.get(field), f"{_letter(index)} ({heading})"]))

    for number, cells in enumerate(table[header + 1 :], header + 2):
        if cells[: len(headings)] == headings:
            continue
        values: dict[str, str] = {}
        for index, cell in enumerate(cells):
            field = fields[index] if index < len(fields) else None
            # R and pandas write row numbers in a first column with no name, and R writes NA for nothing.
            if cell in ("", "NA") or field == "" or (index == 0 and field is None and cell.isdecimal()):
                continue
            if field is None:
                raise UserError(
                    f"row {number}, column {_letter(index)}: {cell!r:.40} is under no heading. "
                    "In a CSV file, a cell with commas needs quotes"
                )
            cell = re.sub(r"^'(?=[=+\-@])", "", cell)
            cell = cell.replace(",", ".") if field == "minutes" and re.fullmatch(r"\d+,\d\d?", cell) else cell
            values[field] = f"{values[field]}, {cell}" if field in values else cell
        if values:
            yield number, values, columns
