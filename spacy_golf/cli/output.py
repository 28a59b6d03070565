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


def print_table(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    title: str = "",
    *,
    width: int = _UNWRAPPED,
) -> None:
    """`width` holds where there is no terminal to give one."""
    cells = [[printable(cell) for cell in row] for row in rows]
    columns = [[row[n] for row in cells] for n in range(len(header))]
    console = Console(width=None if sys.stdout.isatty() else width)
    # Sentences wrap before a label is broken, if that leaves them half the width.
    labels = {n for n, column in enumerate(columns) if not any(" " in cell for cell in column)}
    has_room = sum(max(map(len, [header[n], *columns[n]])) for n in labels) <= console.width / 2
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for n, name in enumerate(header):
        numeric = all(re.fullmatch(r"[-+\d.,%()± ]*", cell) for cell in columns[n])
        table.add_column(
            Text(printable(name)),
            justify="right" if numeric else "left",
            overflow="fold",
            no_wrap=has_room and n in labels,
        )
    for row in cells:
        table.add_row(*map(Text, row))
    if title:
        print(printable(title))
    console.print(table)
    print()


def percent(value: float | None) -> str:
    return "" if value is None else f"{100 * value:.1f}"
