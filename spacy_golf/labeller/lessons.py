"""A teacher's probabilities, which a record keeps under `taught`, apart from any prediction."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from spacy.tokens import Doc

from ..hierarchy import Label
from ..relations import Gold, Record, Relation, get_records
from ..relations.docbin import gold_relations
from ..relations.records import TAUGHT

Scores = Mapping[str, Mapping[str, float]]


def as_lesson(answer: Record) -> Record:
    """A teacher's labels stand as the gold ones, and its probabilities stay beside them."""
    return answer | {"gold": _own_gold(answer).to_dict(), TAUGHT: answer["scores"]}


def as_prediction(record: Record) -> Record:
    """A prediction that equals its gold labels must not pass for an unmarked lesson."""
    return {**record, TAUGHT: {}} if _is_unmarked(record) and _fits_lesson(record) else record


def with_taught_scores(
    docs: Sequence[Doc], types: Collection[str] | None, *, senseless: bool
) -> Iterator[tuple[Relation, Gold, Scores]]:
    """`gold_relations` of one file's Docs, each with a teacher's probabilities or with none.

    Lessons without `taught` have them in `scores`. They differ from predictions on gold data in
    that every one's gold labels are its own answer.
    """
    records = (record for doc in docs for record in get_records(doc))
    are_lessons = all(map(_fits_lesson, filter(_is_unmarked, records)))
    for relation, gold in gold_relations(docs, types, senseless=senseless):
        unmarked = relation.scores if are_lessons else {}
        yield relation, gold, relation.get(TAUGHT, unmarked)


def _is_unmarked(record: Record) -> bool:
    return TAUGHT not in record and bool(record["gold"] and record["scores"])


def _fits_lesson(record: Record) -> bool:
    # Scores without a sense were set by hand.
    return record["sense"] is None or Gold.from_dict(record["gold"]) == _own_gold(record)


def _own_gold(answer: Record) -> Gold:
    return Gold((Label(answer["sense"]),), answer["type"])
