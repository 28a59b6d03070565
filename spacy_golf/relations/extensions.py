"""The Doc and Span extensions, and the function that adds a relation."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span

from ..versions import check_format_version
from .records import Gold, Record, make_record
from .relation import Relation
from .spans import Argument, to_ranges

_KEYS = set(make_record([], []))


def add_relation(
    doc: Doc,
    arg1: Argument,
    arg2: Argument,
    *,
    sense: str | Sequence[str] | None = None,
    top: str | None = None,
    second: str | None = None,
    connective: str | Sequence[str | None] | None = None,
    connective_parts: Argument | None = None,
    type: str | None = None,
) -> Relation:
    """Add a pair of arguments for the component to label, with any gold labels.

    arg1, arg2: a Span, or a list of Spans or of (start, end) character offsets.
    sense: the gold sense as deep as it is known, or a list of them.
    top, second: another way to give a sense of one or two levels.
    connective: the gold connective, or one for each sense.
    connective_parts: where an explicit connective stands in the text.
    type: the gold relation type, such as "Implicit".
    """
    record = make_record(
        to_ranges(doc, arg1, "arg1"),
        to_ranges(doc, arg2, "arg2"),
        connective_parts=(
            to_ranges(doc, connective_parts, "connective_parts") if connective_parts else []
        ),
        gold=Gold.from_keywords(
            sense=sense, top=top, second=second, connective=connective, type=type
        ),
    )
    if not isinstance(doc._.golf_records, list):
        set_records(doc, get_records(doc))
    doc._.golf_records.append(record)
    return Relation(doc, record)


def get_records(doc: Doc) -> Sequence[Record]:
    records = doc._.golf_records or ()
    for record in records:
        check_format_version(record.get("format_version"), "A relation of this Doc")
        if not record.keys() >= _KEYS:
            raise ValueError(
                f"A relation of this Doc is damaged: it lacks {_KEYS - record.keys()}."
            )
    return records


def set_records(doc: Doc, records: Iterable[Record]) -> None:
    doc._.golf_records = list(records)


def _get_doc_relations(doc: Doc) -> list[Relation]:
    return [Relation(doc, record) for record in get_records(doc)]


def _set_doc_relations(doc: Doc, relations: Iterable[Record]) -> None:
    relations = list(relations)
    sources = {id(each.doc): each.doc for each in relations if isinstance(each, Relation)}
    if any(source is not doc and source.text != doc.text for source in sources.values()):
        raise ValueError("These relations belong to a Doc with another text.")
    for relation in relations:
        check_format_version(relation.get("format_version"), "This relation")
        for name in ("arg1", "arg2"):
            to_ranges(doc, relation[name], name)
    set_records(doc, map(dict, relations))


def _get_span_relations(span: Span) -> list[Relation]:
    return [
        Relation(span.doc, record)
        for record in get_records(span.doc)
        if any(
            start < span.end_char and span.start_char < end
            for start, end in (*record["arg1"], *record["arg2"], *record["connective_parts"])
        )
    ]


Doc.set_extension("golf_records", default=None, force=True)
# A converted document's id, genre and section.
Doc.set_extension("golf_meta", default=None, force=True)
Doc.set_extension(
    "discourse_relations", getter=_get_doc_relations, setter=_set_doc_relations, force=True
)
Span.set_extension("discourse_relations", getter=_get_span_relations, force=True)
