"""Rows as CSV, TSV or xlsx, by the file's extension."""

from collections.abc import Iterable
from pathlib import Path

from ..corpora.delimited import Cells
from .delimited import write_delimited
from .xlsx import write_xlsx


def write_table(path: Path, rows: Iterable[Cells], separator: str = ",") -> None:
    if path.suffix.lower() == ".xlsx":
        write_xlsx(path, rows)
    elif path.suffix.lower() == ".tsv":
        write_delimited(path, rows, "\t")
    else:
        write_delimited(path, rows, ";" if separator == ";" else ",")
