"""Training data for a student: pairs that a corpus leaves unlabelled, with a teacher's labels."""

from collections.abc import Callable, Sequence

from spacy.tokens import Doc

from ..encoder.pairs import Pair
from ..labeller.lessons import as_lesson
from ..labeller.targets import pair_of
from ..pipeline.arguments import to_records
from ..pipeline.component import DiscourseLabeller
from ..pipeline.suggesters import adjacent_sentences
from ..relations import Record, Relation, make_record
from ..scoring.parsing import as_gold, as_predicted, overlapping


def teach(
    teacher: DiscourseLabeller | Callable[[Sequence[Pair]], list[Record]], doc: Doc
) -> list[Record]:
    """Records for the pairs that the Doc leaves unlabelled, from a pipe or a maker of lessons."""
    records = unlabelled_pairs(doc)
    pairs = [pair_of(Relation(doc, record)) for record in records]
    if isinstance(teacher, DiscourseLabeller):
        lessons = [as_lesson(answer) for answer in teacher.label_pairs(pairs)[0]]
    else:
        lessons = teacher(pairs)
    return [record | lesson for record, lesson in zip(records, lessons, strict=True)]


def unlabelled_pairs(doc: Doc) -> list[Record]:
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
