"""Relations for people to read: a table on the terminal, or a page."""

from pathlib import Path

from ..atomic import write_text
from ..corpora.delimited import Sheet
from ..relations import Relation
from ..report.picture import render
from ..writers import targets
from ..writers.labelled import Labelled
from .output import print_table

_WIDTH_IN_A_PIPE = 140


def write(
    output: Path, target: str, labelled: Labelled, sheet: Sheet | None, top_k: int | None
) -> None:
    if target == "html":
        write_text(output, page(labelled))
    else:
        targets.write(output, target, labelled, sheet, top_k)


def page(labelled: Labelled) -> str:
    return render((doc for _, doc in labelled), page=True)


def print_relations(labelled: Labelled) -> None:
    rows = [
        (document.id, *_cells(relation))
        for document, doc in labelled
        for relation in doc._.discourse_relations
    ]
    header = ("Id", "Arg1", "Connective", "Arg2", "Sense", "Type", "Roles", "Prob.")
    # One document's name would only take room from its arguments.
    start = int(len({row[0] for row in rows}) == 1)
    print_table(
        header[start:],
        [row[start:] for row in rows],
        rows[0][0] if start else "",
        width=_WIDTH_IN_A_PIPE,
    )


def _cells(relation: Relation) -> tuple[str, ...]:
    return (
        *(relation.arg1_text, relation.connective or "", relation.arg2_text),
        *(relation.sense or "", relation.type or "", ", ".join(relation.roles)),
        f"{relation.probability:.2f}",
    )
