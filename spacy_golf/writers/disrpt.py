"""DISRPT `.rels` files."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from spacy.tokens import Doc, Span

from ..atomic import replacing
from ..corpora.delimited import Sheet
from ..corpora.disrpt import GAP, HEADER_2025, row_keys
from ..relations import Relation
from .disrpt_labels import LabelVocabulary
from .labelled import type_to_write


def fill_rels(path: Path, sheet: Sheet, relations: Iterable[Relation | None]) -> None:
    """The input's rows, one for one, with predictions in place of the two label columns."""
    header = sheet.keys
    given = (dict(zip(row_keys(header, cells), cells, strict=False)) for _, cells in sheet.rows)
    pairs = ((values.get("origlabel", ""), values.get("label", "")) for values in given)
    vocabulary = LabelVocabulary(pairs, is_2025="u1raw" in header)

    def filled(cells: list[str], relation: Relation | None) -> list[str]:
        labels = dict(zip(("origlabel", "label"), _labels(relation, vocabulary), strict=True))
        keys = row_keys(header, cells)
        keys += [""] * (len(cells) - len(keys))
        return [labels.get(key, cell) for key, cell in zip(keys, cells, strict=False)]

    rows = (filled(cells, r) for (_, cells), r in zip(sheet.rows, relations, strict=True))
    _write(path, sheet.header, rows)


def write_rels(path: Path, documents: Iterable[tuple[str, Doc]]) -> None:
    """The 2025 columns and labels, with token numbers that count each Doc's words from 1."""
    vocabulary = LabelVocabulary((), is_2025=True)
    rows = (row for name, doc in documents for row in _rows(name, doc, vocabulary))
    _write(path, HEADER_2025, ([" ".join(cell.split()) for cell in cells] for cells in rows))


def _rows(name: str, doc: Doc, vocabulary: LabelVocabulary) -> Iterator[list[str]]:
    words = (token.i for token in doc if not token.is_space)
    numbers = {i: number for number, i in enumerate(words, start=1)}
    for relation in doc._.discourse_relations:
        units = sorted([relation.arg1_parts, relation.arg2_parts], key=lambda u: u[0].start)
        sentences = [[_sentences_of(unit)] for unit in units]
        yield [
            name,
            *(_token_ranges(unit, numbers) for unit in units),
            *map(_tokenised, units),
            *(f" {GAP} ".join(part.text for part in unit) for unit in units),
            *(_token_ranges(each, numbers) for each in sentences),
            *map(_tokenised, sentences),
            "1>2" if "arg1" in (relation.sense or "").lower() else "1<2",
            type_to_write(relation).lower(),
            *_labels(relation, vocabulary),
        ]


def _labels(relation: Relation | None, vocabulary: LabelVocabulary) -> tuple[str, str]:
    # The shared task has a question and its answer where the senses stand.
    sense = relation and ("Hypophora" if relation.type == "Hypophora" else relation.sense)
    return (sense, vocabulary.label_of(sense)) if sense else ("_", "_")


def _sentences_of(unit: list[Span]) -> Span:
    doc = unit[0].doc
    if not doc.has_annotation("SENT_START"):
        return doc[unit[0].start : unit[-1].end]
    return doc[unit[0][0].sent.start : unit[-1][-1].sent.end]


def _token_ranges(unit: list[Span], numbers: dict[int, int]) -> str:
    pieces = [[numbers[token.i] for token in part if token.i in numbers] for part in unit]
    return ",".join(f"{n[0]}-{n[-1]}" if len(n) > 1 else str(n[0]) for n in pieces if n)


def _tokenised(unit: list[Span]) -> str:
    return f" {GAP} ".join(" ".join(token.text for token in part) for part in unit)


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        file.writelines("\t".join(cells) + "\n" for cells in chain([header], rows))
