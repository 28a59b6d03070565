"""`Span.as_doc` and `Doc.from_docs` for Docs with relations."""

import warnings
from collections.abc import Iterable
from copy import deepcopy
from itertools import accumulate

from spacy.tokens import Doc, Span

from ..relations import Record, get_records, set_records
from ..relations.records import RANGE_KEYS
from ..relations.spans import text_length


def cut(span: Span) -> Doc:
    """A new Doc of the span's tokens, with the relations that lie wholly inside it."""
    doc = span.as_doc()
    start = span[0].idx if len(span) else 0
    end = start + text_length(doc)
    inside = (
        record
        for record in get_records(span.doc)
        if all(start <= a and b <= end for key in RANGE_KEYS for a, b in record[key])
    )
    set_records(doc, (_shifted(record, -start) for record in inside))
    doc._.golf_meta = deepcopy(span.doc._.golf_meta)
    return doc


def join(docs: Iterable[Doc], *, ensure_whitespace: bool = True) -> Doc:
    """A new Doc of all the tokens and relations. It has no relation from one part to another.

    ensure_whitespace: put a space after a part that ends without one.
    """
    docs = list(docs)
    if not docs:
        raise ValueError("`join` needs at least one Doc.")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"\[W101\].*'golf_(records|meta)'")
        joined = Doc.from_docs(docs, ensure_whitespace=ensure_whitespace)
    firsts = accumulate(map(len, docs), initial=0)
    parts = [(doc, joined[first]) for doc, first in zip(docs, firsts, strict=False) if len(doc)]
    set_records(joined, (_shifted(r, first.idx) for doc, first in parts for r in get_records(doc)))
    # Any Doc's first token starts a sentence, so each part would pass for one whole sentence.
    if not any(len(doc) > 1 and doc.has_annotation("SENT_START") for doc in docs):
        for _, first in parts[1:]:
            first.is_sent_start = None
    if all(doc._.golf_meta == docs[0]._.golf_meta for doc in docs):
        joined._.golf_meta = deepcopy(docs[0]._.golf_meta)
    return joined


def _shifted(record: Record, by: int) -> Record:
    moved = {key: [[start + by, end + by] for start, end in record[key]] for key in RANGE_KEYS}
    return deepcopy(record) | moved
