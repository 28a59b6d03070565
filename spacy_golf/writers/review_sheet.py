"""A spreadsheet with the model's suggestions beside the human labels."""

import re
from collections.abc import Iterable

from spacy.tokens import Doc

from ..corpora.delimited import Cells, Sheet, cell_text
from ..hierarchy import CONNECTIVE
from ..relations import Gold, Relation

_ADDED = re.compile(r"(suggestion|probability)\d+")
_ROW = "input_row"


def sheet_of(documents: Iterable[tuple[str, Doc]]) -> tuple[Sheet, list[Relation | None]]:
    """A row for each relation, in the columns that `convert` reads."""
    header = ["doc", "arg1", "arg2", "type", "sense", "connective"]
    rows: list[tuple[str, Cells]] = []
    relations: list[Relation | None] = []
    for name, doc in documents:
        for relation in doc._.discourse_relations:
            gold = relation.gold or Gold()
            labels = [gold.type, ";".join(gold.senses), gold.connective]
            rows.append((name, [name, relation.arg1_text, relation.arg2_text, *labels]))
            relations.append(relation)
    return Sheet(header, rows), relations


def with_suggestions(
    sheet: Sheet, relations: Iterable[Relation | None], top_k: int | None
) -> list[Cells]:
    """The header and rows. With `top_k` the least certain come first, and are numbered."""
    ranked = [_ranked(relation)[: top_k or 1] if relation else [] for relation in relations]
    width = max(map(len, ranked), default=1)
    # An earlier run's suggestions make way.
    kept = [n for n, key in enumerate(sheet.keys) if not _ADDED.fullmatch(key)]
    numbered = bool(top_k) and _ROW not in sheet.header
    header = [sheet.header[n] for n in kept] + [_ROW] * numbered
    header += [f"{name}_{n + 1}" for n in range(width) for name in ("suggestion", "probability")]
    rows = []
    for number, ((_, cells), best) in enumerate(zip(sheet.rows, ranked, strict=True), start=1):
        row = [cells[n] if n < len(cells) else None for n in kept] + [number] * numbered
        row += [cell for sense, probability in best for cell in (sense, round(probability, 3))]
        surplus = [cell for cell in cells[len(sheet.header) :] if cell_text(cell)]
        rows.append(
            (best[0][1] if best else 0.0, row + [None] * (len(header) - len(row)) + surplus)
        )
    if top_k:
        rows.sort(key=lambda row: row[0])
    return [header, *(cells for _, cells in rows)]


def _ranked(relation: Relation) -> list[tuple[str, float]]:
    *_, deepest = (scores for level, scores in relation.scores.items() if level != CONNECTIVE)
    return sorted(deepest.items(), key=lambda item: -item[1])
