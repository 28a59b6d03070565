"""Tables on standard output."""

import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_UNWRAPPED = 10_000


def printable(value: object) -> str:
    """Users' text must not reach the terminal as control codes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for n, name in enumerate(header):
        numeric = all(re.fullmatch(r"[-+\d.,%()± ]*", str(row[n])) for row in rows)
        table.add_column(
            Text(printable(name)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    if title:
        print(printable(title))
    Console(width=None if sys.stdout.isatty() else _UNWRAPPED).print(table)
    print()


def percent(value: float | None) -> str:
    return "" if value is None else f"{100 * value:.1f}"
