"""Excel workbooks."""

from collections.abc import Iterable
from pathlib import Path

from .. import limits
from ..atomic import replacing
from ..corpora.delimited import Cells
from ..extras import require

_CELL_LIMIT = 32767


def write_xlsx(path: Path, rows: Iterable[Cells]) -> None:
    openpyxl = require("openpyxl", "xlsx")
    unwritable = openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE
    book = openpyxl.Workbook()
    for row, cells in enumerate(rows, start=1):
        if row > limits.SHEET_ROWS:
            raise ValueError(f"A workbook holds at most {limits.SHEET_ROWS:,} rows. Write CSV.")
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
