"""Rows under a header, from Excel workbooks."""

from collections.abc import Iterator, Sequence, Set
from itertools import islice
from pathlib import Path

from .. import limits
from .._moved import moved_names
from ..extras import require
from .delimited import Cells, Sheet, find_header, make_sheet, no_header
from .office import check_package, reading_package

_KIND = "xlsx workbook"


def read_xlsx(path: Path, wanted: Sequence[Set[str]]) -> Sheet:
    return make_sheet(_rows(path, wanted))


def _rows(path: Path, wanted: Sequence[Set[str]]) -> Iterator[tuple[str, Cells]]:
    """From the header on."""
    load = require("openpyxl", "xlsx").load_workbook
    with path.open("rb") as file:
        check_package(path, file, _KIND, limits.WORKBOOK_BYTES)
        with reading_package(path, _KIND):
            values, formulas = (load(file, read_only=True, data_only=x) for x in (True, False))
            for sheet in (*values, *formulas):
                sheet.reset_dimensions()  # Some programs state a wrong size.
            starts = {sheet.title: find_header(sheet.values, wanted) for sheet in values}
        name, start = _the_table(path, starts, wanted)
        with reading_package(path, _KIND):
            rows = zip(values[name].values, formulas[name].values, strict=True)
            for number, both in islice(enumerate(rows, start=1), start, None):
                # Text that starts with "=" is stored as a formula, with no value or an error.
                pairs = zip(*both, strict=True)
                cells = [typed if value in (None, "#NAME?") else value for value, typed in pairs]
                yield f"{path}:{number}", cells


def _the_table(
    path: Path, starts: dict[str, int | None], wanted: Sequence[Set[str]]
) -> tuple[str, int]:
    found = [(name, start) for name, start in starts.items() if start is not None]
    if not found:
        raise no_header(path, wanted)
    if len(found) > 1:
        names = " and ".join(repr(name) for name, _ in found)
        raise ValueError(f"{path}: the sheets {names} each hold a table. Keep one per file.")
    return found[0]


__getattr__ = moved_names(__name__)
