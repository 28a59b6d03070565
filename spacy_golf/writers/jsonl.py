"""The JSON line of a labelled document."""

from typing import Any

from spacy.tokens import Doc

from ..corpora.documents import Document
from ..versions import FORMAT_VERSION


def to_line(document: Document, doc: Doc, *, scores: bool = True) -> dict[str, Any]:
    left_out = ("format_version", "source", "taught", *(() if scores else ("scores",)))
    relations = [
        {key: value for key, value in relation.items() if key not in left_out}
        | {"connective": relation.connective}
        for relation in doc._.discourse_relations
    ]
    return {
        "id": document.id,
        **document.extra,
        "format_version": FORMAT_VERSION,
        "text": doc.text,
        "relations": relations,
    }
