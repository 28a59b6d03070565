"""`predict`'s outputs other than JSONL."""

from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from ..atomic import write_text
from ..corpora import annotator, disrpt, table
from ..corpora.delimited import Sheet
from ..corpora.documents import Document
from ..relations import Relation
from ..relations.docbin import write_docs
from ..report.picture import render
from ..writers.flat import flat_rows
from ..writers.review_sheet import sheet_of, with_suggestions
from .output import print_table

Labelled = Iterable[tuple[Document, Doc]]


def write(
    output: Path, target: str, labelled: Labelled, sheet: Sheet | None, top_k: int | None
) -> None:
    named = ((document.id, doc) for document, doc in labelled)
    if target == "html":
        write_text(output, page(labelled))
    elif target == "table" and not (sheet or top_k):
        table.write_table(output, flat_rows(named))
    elif target == "table":
        sheet, relations = (sheet, _by_row(sheet, labelled)) if sheet else sheet_of(named)
        table.write_table(output, with_suggestions(sheet, relations, top_k), sheet.separator)
    elif target == "disrpt" and sheet:
        disrpt.fill_rels(output, sheet, _by_row(sheet, labelled))
    elif target == "disrpt":
        disrpt.write_rels(output, named)
    elif target == "annotator":
        annotator.write_annotator(output, named)
    else:
        write_docs(output, (doc for _, doc in labelled))


def page(labelled: Labelled) -> str:
    return render((doc for _, doc in labelled), page=True)


def _by_row(sheet: Sheet, labelled: Labelled) -> list[Relation | None]:
    by_place = {document.place: doc._.discourse_relations[0] for document, doc in labelled}
    return [by_place.get(place) for place, _ in sheet.rows]


def print_relations(labelled: Labelled) -> None:
    rows = [
        (
            *(document.id, r.arg1_text, r.arg2_text),
            *(r.type or "", r.sense or "", r.connective or "", f"{r.confidence:.2f}"),
        )
        for document, doc in labelled
        for r in doc._.discourse_relations
    ]
    print_table(("Id", "Arg1", "Arg2", "Type", "Sense", "Connective", "Conf."), rows)
