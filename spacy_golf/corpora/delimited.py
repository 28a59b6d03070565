"""Rows under a header, from CSV and TSV files as people save them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from .._moved import moved_names
from .files import bounded_lines, open_text

HEADER_WITHIN_ROWS = 50
_LONGEST_HEADER = 100_000
_SEPARATORS = ",\t;|"
FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
Cells = list[Any]


class Sheet(NamedTuple):
    header: list[str]
    rows: Iterable[tuple[str, Cells]]
    """Each row that is not empty, after its place. From a file, they can be read only once."""
    separator: str = ","

    @property
    def keys(self) -> list[str]:
        return [column_key(name) for name in self.header]


class NoHeaderError(ValueError):
    """A table has none of the columns that are looked for."""


def held(sheet: Sheet) -> Sheet:
    """With its rows in memory, so that they can be read again."""
    rows, characters = [], 0
    for place, cells in sheet.rows:
        rows.append((place, cells))
        characters += sum(len(cell_text(cell)) for cell in cells)
        for things, count, limit in (
            ("rows", len(rows), limits.SHEET_ROWS),
            ("characters", characters, limits.SHEET_CHARACTERS),
        ):
            if count > limit:
                excess = limits.too_many(things, limit)
                raise ValueError(f"{place}: the table has {excess} JSONL output has no limit.")
    return sheet._replace(rows=rows)


def column_key(name: object) -> str:
    return re.sub(r"[\W_]", "", cell_text(name).removeprefix("ï»¿").casefold())


def cell_text(cell: object) -> str:
    return "" if cell is None else str(cell).strip()


def find_header(rows: Iterable[Cells], wanted: Sequence[Set[str]]) -> int | None:
    """The first row that has all columns of one of the `wanted` sets."""
    for index, cells in enumerate(islice(rows, HEADER_WITHIN_ROWS)):
        keys = {column_key(cell) for cell in cells}
        if any(columns <= keys for columns in wanted):
            return index
    return None


def no_header(path: Path, wanted: Sequence[Set[str]]) -> ValueError:
    choices = ", or ".join(" and ".join(sorted(columns)) for columns in wanted)
    if not choices:  # Any row would have done.
        return NoHeaderError(f"{path} is empty.")
    return NoHeaderError(
        f"{path}: none of the first {HEADER_WITHIN_ROWS} rows is a header with the columns "
        f"{choices}."
    )


def make_sheet(rows: Iterable[tuple[str, Cells]], separator: str = ",") -> Sheet:
    """From the header and the rows below it."""
    below = iter(rows)
    _, header = next(below)
    filled = ((place, cells) for place, cells in below if any(map(cell_text, cells)))
    return Sheet([cell_text(name) for name in header], filled, separator)


def read_delimited(path: Path, encoding: str | None, wanted: Sequence[Set[str]]) -> Sheet:
    csv.field_size_limit(limits.CELL_CHARACTERS)
    rest = _lines(path, encoding)
    lines = list(islice(rest, HEADER_WITHIN_ROWS))
    # Each line is tried alone, so that a quote in a title can't swallow the header.
    tried = [[line[:_LONGEST_HEADER]] for line in lines]
    found = [
        (index, -lines[index].count(mark), mark)
        for mark in _SEPARATORS
        for index in [find_header((next(csv.reader(x, delimiter=mark)) for x in tried), wanted)]
        if index is not None
    ]
    if not found:
        raise no_header(path, wanted)
    start, _, separator = min(found, key=lambda choice: choice[:2])
    return make_sheet(_rows(path, chain(lines[start:], rest), start, separator), separator)


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    with open_text(path, encoding, newline="") as file:
        lines = (line for _, line in bounded_lines(path, file))
        yield from (first.removeprefix("\ufeff") for first in islice(lines, 1))
        yield from lines


def _rows(
    path: Path, lines: Iterable[str], start: int, separator: str
) -> Iterator[tuple[str, Cells]]:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=separator != "\t")
    line = start + 1
    try:
        for cells in reader:
            yield f"{path}:{line}", [_unescape(cell) for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            excess = limits.too_many("characters", limits.CELL_CHARACTERS)
            raise ValueError(f"{path}:{line}: a quote is open, or a cell has {excess}") from None
        raise ValueError(
            f"{path}:{line}: bad quoting ({error}). A cell that starts with a quotation mark "
            f"must be quoted as a whole, with its own marks doubled."
        ) from None


def _unescape(cell: str) -> str:
    return cell[1:] if re.match(f"'{FORMULA}", cell) else cell


__getattr__ = moved_names(__name__)
