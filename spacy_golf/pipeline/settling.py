"""Which of the relations found in a text reach its Doc."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..finder.phrasal import with_phrasal
from ..labeller.decoding import settle, with_probability
from ..relations import Record


def settle_found(
    doc: Doc, found: Iterable[Record], min_probability: float, threshold: float, *, phrasal: bool
) -> list[Record]:
    def likely(records: Iterable[Record | None]) -> list[Record]:
        return [
            record
            for record in filter(None, records)
            if record["probability"] >= min_probability and record["confidence"] >= threshold
        ]

    kept = likely(settle(with_probability(record), threshold) for record in found)
    # After the filter, since a Phrasal relation gives way only to one that stays.
    return likely(with_phrasal(doc, kept)) if phrasal else kept
