"""Predictions as one flat table, a row per relation."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..corpora.delimited import Cells
from ..relations import Gold

_LABELS = ("type", "top", "second", "sense", "connective")
_OFFSETS = ("arg1_start", "arg1_end", "arg2_start", "arg2_end")


def flat_rows(documents: Iterable[tuple[str, Doc]]) -> Iterator[Cells]:
    yield ["doc", "arg1", "arg2", *_LABELS, "confidence", *_OFFSETS, "gold_type", "gold_sense"]
    for name, doc in documents:
        for relation in doc._.discourse_relations:
            gold, arg1, arg2 = relation.gold or Gold(), relation.arg1, relation.arg2
            yield [
                *(name, relation.arg1_text, relation.arg2_text),
                *(getattr(relation, label) for label in _LABELS),
                round(relation.confidence, 4),
                *(arg1.start_char, arg1.end_char, arg2.start_char, arg2.end_char),
                *(gold.type, ";".join(gold.senses)),
            ]
