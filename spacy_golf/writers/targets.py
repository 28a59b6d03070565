"""Which writer makes which kind of file."""

from pathlib import Path

from ..corpora.delimited import Sheet
from ..relations.docbin import write_docs
from .annotator import write_annotator
from .disrpt import fill_rels, write_rels
from .flat import flat_rows
from .labelled import Labelled, by_row, with_ids
from .review_sheet import sheet_of, with_suggestions
from .table import write_table


def write(
    output: Path, target: str, labelled: Labelled, sheet: Sheet | None, top_k: int | None
) -> None:
    """`sheet` is the input, if its rows are to be written back with their labels."""
    if target == "table" and not (sheet or top_k):
        write_table(output, flat_rows(with_ids(labelled)))
    elif target == "table" and sheet:
        rows = with_suggestions(sheet, by_row(sheet, labelled), top_k)
        write_table(output, rows, sheet.separator)
    elif target == "table":
        write_table(output, with_suggestions(*sheet_of(with_ids(labelled)), top_k))
    elif target == "disrpt" and sheet:
        fill_rels(output, sheet, by_row(sheet, labelled))
    elif target == "disrpt":
        write_rels(output, with_ids(labelled))
    elif target == "annotator":
        write_annotator(output, with_ids(labelled))
    elif target == "spacy":
        write_docs(output, (doc for _, doc in labelled))
    else:
        raise ValueError(f"No writer is called '{target}'.")
