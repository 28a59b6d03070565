"""DISRPT `.rels` files of 2023 and 2025: tab-separated, with a header and no quoting."""

import re
from itertools import chain, islice
from pathlib import Path

from .._moved import moved_names
from .delimited import HEADER_WITHIN_ROWS, Sheet, column_key, find_header, make_sheet, no_header
from .documents import (
    MASKED,
    Document,
    Dropped,
    Items,
    Pieces,
    ReadOptions,
    excerpt,
    is_masked,
    make_labels,
)
from .files import find_files, read_lines, split_in_name, stem_of

GAP = "<*>"
_WANTED = [{"doc", "unit1toks", "unit2toks", "unit1txt", "unit2txt", "origlabel", "label"}]
HEADER_2025 = [
    "doc",
    "unit1_toks",
    "unit2_toks",
    "unit1_txt",
    "unit2_txt",
    "u1_raw",
    "u2_raw",
    "s1_toks",
    "s2_toks",
    "unit1_sent",
    "unit2_sent",
    "dir",
    "rel_type",
    "orig_label",
    "label",
]


def read_rels(file: Path, options: ReadOptions) -> Sheet:
    rows = ((place, line.split("\t")) for place, line in read_lines(file, options.encoding))
    first = list(islice(rows, HEADER_WITHIN_ROWS))
    start = find_header((cells for _, cells in first), _WANTED)
    if start is None:
        raise no_header(file, _WANTED)
    return make_sheet(chain(first[start:], rows), "\t")


def read_disrpt(path: Path, options: ReadOptions) -> Items:
    for file in find_files(path, (".rels",)):
        yield from rels_items(read_rels(file, options), file)


def rels_items(sheet: Sheet, file: Path) -> Items:
    """Exactly one item for each row. The earlier unit is Arg1: `dir` does not tell which is."""
    header = sheet.keys
    for place, cells in sheet.rows:
        keys = row_keys(header, cells)
        if len(cells) != len(keys):
            yield Dropped(place, "wrong number of fields", f"{len(cells)}, not {len(header)}")
            continue
        values = dict(zip(keys, (cell.strip() for cell in cells), strict=True))
        text, row = excerpt(place, _pieces(values, 1), _pieces(values, 2))
        if is_masked(text):
            yield Dropped(place, MASKED)
            continue
        row.type = values.get("reltype") or None
        senses = values["origlabel"].split(";")
        row.labels = make_labels((sense, None) for sense in senses if sense != "_")
        genre = re.match(r"(?:GUM|GENTLE)_([a-z]+)_", values["doc"])
        yield Document(
            values["doc"],
            text,
            [row],
            place,
            split=split_in_name(stem_of(file)),
            genre=genre[1] if genre else None,
        )


def row_keys(header: list[str], cells: list[str]) -> list[str]:
    # Some of GUM's files have 2025's rows under an older header.
    is_2025 = len(header) < len(cells) == len(HEADER_2025)
    return [column_key(name) for name in HEADER_2025] if is_2025 else list(header)


def _pieces(values: dict[str, str], unit: int) -> Pieces:
    texts = (values.get(f"u{unit}raw") or values[f"unit{unit}txt"]).split(GAP)
    starts = [int(n) for n in re.findall(r"(?:^|,)\s*(\d+)", values[f"unit{unit}toks"])] or [unit]
    if len(starts) != len(texts):
        return [(starts[0], " ".join(" ".join(texts).split()))]
    return list(zip(starts, texts, strict=True))


__getattr__ = moved_names(__name__)
