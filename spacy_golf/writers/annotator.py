"""A folder for the PDTB Annotator."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from ..atomic import write_text
from ..corpora.annotator import (
    ARG1,
    ARG2,
    CONNECTIVE,
    CONNECTIVE_SPANS,
    N_FIELDS,
    OFFSET,
    PROVENANCE,
    SENSE,
    TYPE,
)
from ..corpora.span_lists import format_span_list
from ..relations import Ranges, Relation
from ..relations.records import SENSELESS_TYPES
from .labelled import type_to_write


def write_annotator(folder: Path, documents: Iterable[tuple[str, Doc]]) -> None:
    """Write each text to `raw/` and its predictions to `ann/`, under its id."""
    if (folder / "raw").exists() or (folder / "ann").exists():
        raise ValueError(f"{folder} holds annotations already, maybe corrected. Choose another.")
    taken: set[str] = set()
    for n, (document_id, doc) in enumerate(documents, start=1):
        name = re.sub(r"[^\w-]", "_", document_id)[:100]
        while not name or name.casefold() in taken:
            name = f"{name}_{n}"
        taken.add(name.casefold())
        line_feeds = [match.start() + 1 for match in re.finditer("\r\n", doc.text)]
        lines = [_format_row(relation, line_feeds) for relation in doc._.discourse_relations]
        write_text(folder / "raw" / "01" / f"{name}.txt", doc.text.replace("\r\n", "\n"))
        write_text(folder / "ann" / "01" / f"{name}.txt", "".join(lines))


def _format_row(relation: Relation, line_feeds: list[int]) -> str:
    def shifted(key: str) -> Ranges:
        return [[x - bisect_left(line_feeds, x) for x in piece] for piece in relation[key]]

    fields = [""] * N_FIELDS
    fields[TYPE] = type_to_write(relation)
    fields[CONNECTIVE_SPANS] = format_span_list(shifted("connective_parts"))
    if fields[TYPE] not in SENSELESS_TYPES:
        fields[CONNECTIVE], fields[SENSE] = relation.connective or "", relation.sense or ""
    fields[ARG1], fields[ARG2] = (format_span_list(shifted(key)) for key in ("arg1", "arg2"))
    fields[OFFSET] = fields[CONNECTIVE_SPANS] or str(shifted("arg2")[0][0])
    fields[PROVENANCE] = "model-labelled"
    return "|".join(" ".join(field.replace("|", " ").split()) for field in fields) + "\n"
