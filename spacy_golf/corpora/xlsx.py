"""Rows under a header, from and to Excel workbooks."""

from collections.abc import Iterable, Sequence, Set
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from .. import limits
from ..atomic import replacing
from ..extras import require
from .delimited import Cells, Sheet, find_header, make_sheet, no_header

_CELL_LIMIT = 32767


def read_xlsx(path: Path, wanted: Sequence[Set[str]]) -> Sheet:
    values, formulas = _read_sheets(path, computed=True), _read_sheets(path, computed=False)
    starts = {name: find_header(rows, wanted) for name, rows in values.items()}
    found = [(name, start) for name, start in starts.items() if start is not None]
    if not found:
        raise no_header(path, wanted)
    if len(found) > 1:
        names = " and ".join(repr(name) for name, _ in found)
        raise ValueError(f"{path}: the sheets {names} each hold a table. Keep one per file.")
    [(name, start)] = found
    # Text that starts with "=" is stored as a formula, whose value is nothing or an error.
    rows = (
        [typed if value in (None, "#NAME?") else value for value, typed in zip(*both, strict=True)]
        for both in zip(values[name], formulas[name], strict=True)
    )
    return make_sheet([(f"{path}:{n}", cells) for n, cells in enumerate(rows, 1)][start:])


def write_xlsx(path: Path, rows: Iterable[Cells]) -> None:
    openpyxl = require("openpyxl", "xlsx")
    unwritable = openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE
    book = openpyxl.Workbook()
    for row, cells in enumerate(rows, start=1):
        for column, value in enumerate(cells, start=1):
            cell = book.active.cell(row, column)
            if not isinstance(value, str):
                cell.value = value
            elif len(value) > _CELL_LIMIT:
                raise ValueError(f"Row {row} has a text too long for an xlsx cell. Write CSV.")
            elif value:
                cell.value = unwritable.sub(" ", value)
                cell.data_type = "s"  # Never a formula.
    book.active.freeze_panes = "A2"
    with replacing(path) as scratch:
        book.save(scratch)


def _read_sheets(path: Path, *, computed: bool) -> dict[str, list[Cells]]:
    openpyxl = require("openpyxl", "xlsx")
    with path.open("rb") as file:
        try:
            if sum(part.file_size for part in ZipFile(file).infolist()) > limits.WORKBOOK_BYTES:
                excess = limits.too_many("bytes", limits.WORKBOOK_BYTES)
                raise ValueError(f"{path} unpacks to {excess}")
            book = openpyxl.load_workbook(file, read_only=True, data_only=computed)
            for sheet in book:
                sheet.reset_dimensions()  # Some programs state a wrong size.
            return {sheet.title: [list(row) for row in sheet.values] for sheet in book}
        except (BadZipFile, KeyError, SyntaxError):
            raise ValueError(f"{path} is damaged or is no xlsx workbook.") from None
