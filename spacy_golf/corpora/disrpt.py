"""DISRPT `.rels` files of 2023 and 2025: tab-separated, with a header and no quoting."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy.tokens import Doc, Span

from ..atomic import write_text
from ..hierarchy import cut_sense
from ..relations import Relation
from .delimited import Sheet, column_key, find_header, make_sheet, no_header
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
    type_to_write,
)
from .files import find_files, read_lines, split_in_name, stem_of

_GAP = "<*>"
_WANTED = [{"doc", "unit1toks", "unit2toks", "unit1txt", "unit2txt", "origlabel", "label"}]
_HEADER_2025 = [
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
    rows = [(place, line.split("\t")) for place, line in read_lines(file, options.encoding)]
    start = find_header((cells for _, cells in rows), _WANTED)
    if start is None:
        raise no_header(file, _WANTED)
    return make_sheet(rows[start:], "\t")


def read_disrpt(path: Path, options: ReadOptions) -> Items:
    for file in find_files(path, (".rels",)):
        yield from rels_items(read_rels(file, options), file)


def rels_items(sheet: Sheet, file: Path) -> Items:
    """Exactly one item for each row. The earlier unit is Arg1: `dir` does not tell which is."""
    header = sheet.keys
    for place, cells in sheet.rows:
        keys = _row_keys(header, cells)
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


def fill_rels(path: Path, sheet: Sheet, relations: Sequence[Relation | None]) -> None:
    """The input's rows, one for one, with predictions in place of the two label columns."""
    rows = []
    for (_, cells), relation in zip(sheet.rows, relations, strict=True):
        labels = dict(zip(("origlabel", "label"), _labels(relation), strict=True))
        keys = _row_keys(sheet.keys, cells)
        keys += [""] * (len(cells) - len(keys))
        rows.append([labels.get(key, cell) for key, cell in zip(keys, cells, strict=False)])
    _write(path, [sheet.header, *rows])


def write_rels(path: Path, documents: Iterable[tuple[str, Doc]]) -> None:
    """The 2025 columns, with token numbers that count each Doc's words from 1."""
    rows = [_HEADER_2025]
    for document_id, doc in documents:
        words = (token.i for token in doc if not token.is_space)
        numbers = {i: number for number, i in enumerate(words, start=1)}
        for relation in doc._.discourse_relations:
            units = sorted([relation.arg1_parts, relation.arg2_parts], key=lambda u: u[0].start)
            sentences = [[_sentences_of(unit)] for unit in units]
            rows.append(
                [
                    document_id,
                    *(_token_ranges(unit, numbers) for unit in units),
                    *map(_tokenised, units),
                    *(f" {_GAP} ".join(part.text for part in unit) for unit in units),
                    *(_token_ranges(each, numbers) for each in sentences),
                    *map(_tokenised, sentences),
                    "1>2" if "arg1" in (relation.sense or "").lower() else "1<2",
                    type_to_write(relation).lower(),
                    *_labels(relation),
                ]
            )
    _write(path, [[" ".join(cell.split()) for cell in cells] for cells in rows])


def _row_keys(header: list[str], cells: list[str]) -> list[str]:
    # Some of GUM's files have 2025's rows under an older header.
    is_2025 = len(header) < len(cells) == len(_HEADER_2025)
    return [column_key(name) for name in _HEADER_2025] if is_2025 else list(header)


def _pieces(values: dict[str, str], unit: int) -> Pieces:
    texts = (values.get(f"u{unit}raw") or values[f"unit{unit}txt"]).split(_GAP)
    starts = [int(n) for n in re.findall(r"(?:^|,)\s*(\d+)", values[f"unit{unit}toks"])] or [unit]
    if len(starts) != len(texts):
        return [(starts[0], " ".join(" ".join(texts).split()))]
    return list(zip(starts, texts, strict=True))


def _labels(relation: Relation | None) -> tuple[str, str]:
    if relation is None or relation.sense is None:
        return "_", "_"
    return relation.sense, cut_sense(relation.sense, 2)


def _sentences_of(unit: list[Span]) -> Span:
    doc = unit[0].doc
    if not doc.has_annotation("SENT_START"):
        return doc[unit[0].start : unit[-1].end]
    return doc[unit[0][0].sent.start : unit[-1][-1].sent.end]


def _token_ranges(unit: list[Span], numbers: dict[int, int]) -> str:
    pieces = [[numbers[token.i] for token in part if token.i in numbers] for part in unit]
    return ",".join(f"{n[0]}-{n[-1]}" if len(n) > 1 else str(n[0]) for n in pieces if n)


def _tokenised(unit: list[Span]) -> str:
    return f" {_GAP} ".join(" ".join(token.text for token in part) for part in unit)


def _write(path: Path, rows: Iterable[Sequence[str]]) -> None:
    write_text(path, "".join("\t".join(cells) + "\n" for cells in rows))
