"""PDTB 2.0, as `.pipe` files or as `pdtb2.csv`. Both hold the arguments but not the articles."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .delimited import NoHeaderError, read_delimited
from .documents import Document, Dropped, Items, ReadOptions, cut_pieces, excerpt, make_labels
from .files import find_files, read_lines
from .span_lists import parse_span_list


class _Columns(NamedTuple):
    total: int
    connective: tuple[int, int]
    """Spans and text, as for the arguments."""
    head: int
    arg1: tuple[int, int]
    arg2: tuple[int, int]


_PIPE = _Columns(48, (3, 5), 8, (22, 24), (32, 34))
_CSV = _Columns(57, (3, 6), 9, (24, 27), (36, 39))
_CSV_NAMES = {
    **dict(enumerate(("relation", "section", "filenumber", "connectivespanlist"))),
    6: "connectiverawtext",
    **dict(enumerate(("connhead", "conn1", "conn2"), start=9)),
    **dict(enumerate(("connheadsemclass1", "connheadsemclass2"), start=12)),
    **dict(enumerate(("conn2semclass1", "conn2semclass2"), start=14)),
    **{24: "arg1spanlist", 27: "arg1rawtext", 36: "arg2spanlist", 39: "arg2rawtext"},
}
_UTF8_AS_LATIN1 = re.compile("[\xc2-\xf4][\x80-\xbf]")


def pdtb2_files(path: Path) -> list[Path]:
    """The `.pipe` files if there are any: a folder with the CSV too holds the corpus twice."""
    files = list(find_files(path, (".pipe", ".csv")))
    pipes = [file for file in files if file.suffix.lower() == ".pipe"]
    return pipes or [file for file in files if _is_pdtb2_csv(file)]


def read_pdtb2(path: Path, options: ReadOptions) -> Items:
    encoding = options.encoding or "latin-1"
    files = pdtb2_files(path) if path.is_dir() else [path]
    if not files:
        raise ValueError(f"{path} holds neither .pipe files nor pdtb2.csv.")
    for file in files:
        columns = _PIPE if file.suffix.lower() == ".pipe" else _CSV
        name = (file.relative_to(path) if path.is_dir() else Path(file.name)).with_suffix("")
        for place, fields in _records(file, columns, encoding):
            if len(fields) < columns.total or any(fields[columns.total :]):
                detail = f"{len(fields)}, not {columns.total}" if fields else "not the header's"
                yield Dropped(place, "wrong number of fields", detail)
                continue
            if not options.encoding and _UTF8_AS_LATIN1.search("|".join(fields)):
                yield Dropped(place, "UTF-8, not LDC's Latin-1", "give --encoding utf-8")
                continue
            try:
                yield _parse(name, place, fields, columns, options)
            except ValueError as error:
                yield Dropped(place, "bad span list", str(error))


def _is_pdtb2_csv(file: Path) -> bool:
    with file.open("rb") as opened:
        has_header = b"connheadsemclass1" in opened.read(8192).lower()
    return file.name.lower() == "pdtb2.csv" or (file.suffix.lower() == ".csv" and has_header)


def _records(file: Path, columns: _Columns, encoding: str) -> Iterator[tuple[str, list[str]]]:
    if columns is _PIPE:
        return ((place, line.split("|")) for place, line in read_lines(file, encoding))
    try:
        sheet = read_delimited(file, encoding, [{"relation", "section"}])
    except NoHeaderError:
        sheet = read_delimited(file, encoding, [set()])
    keys = sheet.keys
    # Columns go by position, unless the header has all their usual names.
    if not set(_CSV_NAMES.values()) <= set(keys):
        return iter(sheet.rows)
    sources = {n: keys.index(name) for n, name in _CSV_NAMES.items()}

    def in_usual_order(cells: list[str]) -> list[str]:
        if len(cells) < len(keys) or any(cells[len(keys) :]):
            return []
        return [cells[sources[n]] if n in sources else "" for n in range(columns.total)]

    return ((place, in_usual_order(cells)) for place, cells in sheet.rows)


def _parse(
    name: Path, place: str, fields: list[str], columns: _Columns, options: ReadOptions
) -> Document:
    kind = fields[0].strip()
    arg1, arg2, connective = (
        cut_pieces(fields[text], parse_span_list(fields[spans]))
        for spans, text in (columns.arg1, columns.arg2, columns.connective)
    )
    # An AltLex phrase is a part of Arg2 already.
    text, row = excerpt(place, arg1, arg2, connective if kind.lower() == "explicit" else ())
    head, first, second, *senses = fields[columns.head : columns.head + 7]
    first = first.strip() or head.strip() or fields[columns.connective[1]]
    pairs = list(zip(senses, (first, first, second, second), strict=True))
    row.type = kind
    row.labels = make_labels(pairs[::2] if options.one_sense_per_connective else pairs)
    document_id, section = _identify(name, fields[1].strip(), fields[2].strip())
    return Document(document_id, text, [row], place, section=section)


def _identify(name: Path, section: str, number: str) -> tuple[str, str | None]:
    """The document's id and section. Parsers leave both fields empty."""
    if section and number:
        return f"wsj_{section.zfill(2)}{number.zfill(2)}", section.zfill(2)
    if wsj := re.fullmatch(r"(wsj_(\d\d)\d\d)(\.\w+)?", name.name.lower()):
        return wsj[1], wsj[2]
    return name.as_posix(), section.zfill(2) if section else None
