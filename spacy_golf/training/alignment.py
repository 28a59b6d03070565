"""Training data for the labeller, from the pairs that the finder really produces."""

import random
from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..relations import Gold, Ranges, Record, Relation, make_record, set_records
from ..scoring.parsing import as_gold, as_predicted, one_to_one, overlapping

_NO_RELATION = Gold(type="NoRel")
# One in so many relations that a connective ties to an earlier sentence is shown again without
# the mark, as a user would supply it.
_UNMARKED_EVERY = 3


def align(doc: Doc, found: Sequence[Record]) -> list[Record]:
    """The gold relations, with the finder's spans where it found them, and its false connectives.

    Any other pair that the corpus lacks is left out: corpora mark every connective, but pass
    over many pairs that are related.
    """
    text = doc.text
    gold, predicted = as_gold(doc._.discourse_relations, text), as_predicted(found, text)
    agreeing = (
        (i, j)
        for i, j in overlapping(predicted, gold)
        if predicted[i].connective == gold[j].connective
    )
    spans = {j: found[i] for i, j in one_to_one(agreeing)}
    records = [
        _relabel(spans.get(j, each.record), Gold.from_dict(each.record["gold"]))
        for j, each in enumerate(gold)
    ]
    signals = {i for each in gold for start, end in each.connective for i in range(start, end)}
    records += [
        _relabel(each.record, _NO_RELATION)
        for each in predicted
        if each.connective and not any(signals.intersection(range(*x)) for x in each.connective)
    ]
    tied = [r for r in doc._.discourse_relations if r.gold and opens_a_later_sentence(r)]
    return records + [
        _relabel(record, Gold.from_dict(record["gold"]))
        | {"arg2": [_extent(record["arg2"], record["connective_parts"])], "connective_parts": []}
        for record in tied[::_UNMARKED_EVERY]
    ]


def unrelated_pairs(nlp: Language, docs: Sequence[Doc], count: int) -> Iterator[Doc]:
    """Arguments from different documents. A corpus's own NoRel pairs still share their topic."""
    sentences = [
        [r.arg2_text for r in doc._.discourse_relations if r.arg2_text[0].isupper()] for doc in docs
    ]
    sentences = [each for each in sentences if each]
    chance = random.Random(0)
    for _ in range(count if len(sentences) > 1 else 0):
        first, second = map(chance.choice, chance.sample(sentences, 2))
        doc = nlp.make_doc(f"{first} {second}")
        ranges = [[0, len(first)]], [[len(first) + 1, len(doc.text)]]
        set_records(doc, [make_record(*ranges, gold=_NO_RELATION)])
        yield doc


def opens_a_later_sentence(relation: Relation) -> bool:
    """Whether the relation's connective does, as "However" would."""
    if not (parts := relation.connective_parts):
        return False
    is_between = relation.arg1.end_char <= parts[0].start_char < relation.arg2.start_char
    return is_between and parts[0].text[0].isupper()


def _extent(*ranges: Ranges) -> list[int]:
    edges = [edge for each in ranges for piece in each for edge in piece]
    return [min(edges), max(edges)]


def _relabel(record: Record, gold: Gold) -> Record:
    parts = record["connective_parts"]
    return make_record(record["arg1"], record["arg2"], connective_parts=parts, gold=gold)
