"""The sources of arguments."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from ..limits import check_pairs
from ..relations import Record, get_records, make_record, to_ranges
from ..relations.records import Source
from .suggesters import Suggester, Suggestion

# From when `golf_finder` has run until its relations are labelled. It may have found none.
Doc.set_extension("golf_found", default=False, force=True)


def find_arguments(
    docs: Sequence[Doc], keys: tuple[str, str], suggester: Suggester
) -> list[list[Record]]:
    """For each Doc: the relations that it comes with, or else the suggester's pairs."""
    return suggested_records(docs, [given_records(doc, keys) for doc in docs], suggester)


def given_records(doc: Doc, keys: tuple[str, str]) -> list[Record] | None:
    """Its added relations, else its span groups, else what `golf_finder` found, else None."""
    supplied = _supplied(doc, keys)
    if supplied is not None:
        return supplied
    found = [r for r in get_records(doc) if r["source"] == "suggester" and not r["scores"]]
    return found if found or doc._.golf_found else None


def is_supplied(doc: Doc, given: Sequence[Record] | None) -> bool:
    """Whether `given_records` gave the user's own pairs. Their span groups may be empty."""
    return given[0]["source"] != "suggester" if given else not (given is None or doc._.golf_found)


def suggested_records(
    docs: Sequence[Doc], given: Sequence[list[Record] | None], suggester: Suggester
) -> list[list[Record]]:
    """`given`, with the suggester's pairs in place of each None."""
    open_docs = [doc for doc, records in zip(docs, given, strict=True) if records is None]
    suggested = list(suggester(open_docs)) if open_docs else []
    if len(suggested) != len(open_docs):
        raise ValueError(f"The suggester gave {len(suggested)} lists for {len(open_docs)} Docs.")
    remaining = iter(suggested)
    return [
        to_records(doc, next(remaining), "suggester") if records is None else records
        for doc, records in zip(docs, given, strict=True)
    ]


def supplied_records(doc: Doc) -> list[Record]:
    # Relations from other sources are an earlier run's.
    return [record for record in get_records(doc) if record["source"] == "supplied"]


def _supplied(doc: Doc, keys: tuple[str, str]) -> list[Record] | None:
    added = supplied_records(doc)
    if added:
        pieces = (piece for record in added for piece in (*record["arg1"], *record["arg2"]))
        check_pairs(len(added), (end - start for start, end in pieces))
        return added
    if not any(key in doc.spans for key in keys):
        return None
    firsts, seconds = (doc.spans.get(key, []) for key in keys)
    if len(firsts) != len(seconds):
        raise ValueError(
            f"doc.spans[{keys[0]!r}] has {len(firsts)} spans and doc.spans[{keys[1]!r}] has "
            f"{len(seconds)}. They must be parallel: one span in each for every relation."
        )
    check_pairs(len(firsts), (span.end_char - span.start_char for span in (*firsts, *seconds)))
    return to_records(doc, zip(firsts, seconds, strict=True), "spans")


def to_records(doc: Doc, pairs: Iterable[Suggestion], source: Source) -> list[Record]:
    return [
        make_record(
            to_ranges(doc, arg1, f"arg1 of pair {n}"),
            to_ranges(doc, arg2, f"arg2 of pair {n}"),
            source=source,
            connective_parts=(
                to_ranges(doc, rest[0], f"the connective of pair {n}") if rest and rest[0] else []
            ),
        )
        for n, (arg1, arg2, *rest) in enumerate(pairs)
    ]
