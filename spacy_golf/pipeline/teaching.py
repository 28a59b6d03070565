"""Training data for a student: pairs that a corpus leaves unlabelled, with a teacher's labels."""

from spacy.tokens import Doc

from ..hierarchy import Label
from ..relations import Gold, Record, Relation, make_record
from ..scoring.parsing import as_gold, as_predicted, overlapping
from .arguments import to_records
from .component import DiscourseLabeller
from .suggesters import adjacent_sentences


def teach(teacher: DiscourseLabeller, doc: Doc) -> list[Record]:
    """The teacher's labels stand as the gold ones, and its probabilities stay beside them."""
    records = teacher.label([Relation(doc, record) for record in _unlabelled_pairs(doc)])[0]
    return [
        record | {"gold": Gold((Label(record["sense"]),), record["type"]).to_dict()}
        for record in records
    ]


def _unlabelled_pairs(doc: Doc) -> list[Record]:
    """Explicit relations without their connectives, and the other adjacent sentences."""
    relations, text = doc._.discourse_relations, doc.text
    bare = {
        repr((r["arg1"], r["arg2"])): make_record(r["arg1"], r["arg2"])
        for r in relations
        if r.gold and r.gold.type == "Explicit" and r.connective_parts
    }
    adjacent = to_records(doc, adjacent_sentences([doc])[0], "supplied")
    sensed = as_gold((r for r in relations if r.gold and r.gold.labels), text)
    known = {i for i, _ in overlapping(as_predicted(adjacent, text), sensed)}
    return [*bare.values(), *(record for i, record in enumerate(adjacent) if i not in known)]
