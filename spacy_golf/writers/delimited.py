"""CSV and TSV files that a spreadsheet opens as text."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from ..atomic import replacing
from ..corpora.delimited import FORMULA, Cells

_NUMBER = r"[+-]?\d+([.,]\d+)?"


def write_delimited(path: Path, rows: Iterable[Cells], separator: str) -> None:
    # Without the BOM, Excel takes the file for its local encoding.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(map(_escape, cells) for cells in rows)


def _escape(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    risky = isinstance(cell, str) and re.match(FORMULA, cell) and not re.fullmatch(_NUMBER, cell)
    return f"'{cell}" if risky else cell
