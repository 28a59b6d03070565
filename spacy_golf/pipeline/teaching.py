"""Training data for a student: pairs that a corpus leaves unlabelled, with a teacher's labels."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..hierarchy import Label
from ..model.pairs import Pair
from ..model.rewording import Reworder, Texts
from ..relations import Gold, Record, Relation, make_record, set_records
from ..relations.docbin import gold_relations
from ..scoring.parsing import as_gold, as_predicted, overlapping
from .arguments import to_records
from .component import DiscourseLabeller
from .suggesters import adjacent_sentences

# This share of the variants takes Arg2 from another pair, up to so many pairs away.
_RECOMBINED = 0.4
_REACH = 3
_PAIRS_AT_ONCE = 4096


@dataclass(frozen=True)
class Teachers:
    """One model, or several whose probabilities are averaged."""

    members: Sequence[DiscourseLabeller]

    def __post_init__(self) -> None:
        for member in self.members:
            member.require_weights()
        if len({(each.labels, tuple(each.types)) for each in self.members}) > 1:
            raise ValueError("The teachers must have the same senses and types.")

    def __call__(self, pairs: Sequence[Texts]) -> list[Record]:
        """The labels stand as the gold ones, and the probabilities stay beside them."""
        asked = [Pair(*pair) for pair in pairs]
        answers = (member.label_pairs(asked)[0] for member in self.members)
        return [
            agreed | {"gold": Gold((Label(agreed["sense"]),), agreed["type"]).to_dict()}
            for agreed in map(_agreed, zip(*answers, strict=True))
        ]


def teach(teacher: DiscourseLabeller | Teachers, doc: Doc) -> list[Record]:
    """Records for the pairs that the Doc leaves unlabelled."""
    teachers = teacher if isinstance(teacher, Teachers) else Teachers([teacher])
    records = _unlabelled_pairs(doc)
    lessons = teachers([_texts(Relation(doc, record)) for record in records])
    return [record | lesson for record, lesson in zip(records, lessons, strict=True)]


def teach_variants(
    nlp: Language, teachers: Teachers, docs: Sequence[Doc], count: int
) -> Iterator[Doc]:
    """A small Doc for each of `count` new pairs, reworded by the first teacher's masked LM."""
    first = teachers.members[0]
    reword = Reworder(first.encoder or first.model.get_ref("transformer").attrs["name"])
    for drawn in minibatch(_draw_pairs(docs, count), _PAIRS_AT_ONCE):
        pairs = reword(drawn)
        for pair, lesson in zip(pairs, teachers(pairs), strict=True):
            doc = nlp.make_doc(" ".join(pair))
            end = len(pair[0])
            record = make_record([[0, end]], [[end + 1, end + 1 + len(pair[1])]])
            set_records(doc, [record | lesson])
            yield doc


def _draw_pairs(docs: Sequence[Doc], count: int) -> Iterator[Texts]:
    """The documents' pairs, labelled or not, at random. Some get an Arg2 from nearby."""
    places = [(pairs, n) for pairs in map(_all_pairs, docs) for n in range(len(pairs))]
    if not places:
        raise ValueError("The documents have no pairs to make variants of.")
    chance = random.Random(0)
    for _ in range(count):
        pairs, n = chance.choice(places)
        first, second = pairs[n]
        nearby = [text for pair in pairs[max(0, n - _REACH) : n + _REACH + 1] for text in pair]
        others = [text for text in nearby if text not in first and first not in text]
        yield first, chance.choice(others) if others and chance.random() < _RECOMBINED else second


def _all_pairs(doc: Doc) -> list[Texts]:
    """In the text's order."""
    implicit = [relation for relation, _ in gold_relations([doc], ["Implicit"])]
    relations = implicit + [Relation(doc, record) for record in _unlabelled_pairs(doc)]
    return [_texts(each) for each in sorted(relations, key=lambda each: each["arg2"])]


def _agreed(answers: Sequence[Record]) -> Record:
    """The mean probabilities, with the answer that they favour."""
    if len(answers) == 1:
        return answers[0]
    sums: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for answer in answers:
        for level, scores in answer["scores"].items():
            for name, score in scores.items():
                sums[level][name] += score
    means = {
        level: {name: total / len(answers) for name, total in totals.items()}
        for level, totals in sums.items()
    }
    judged = "second" if "second" in means else "top"
    best = max(answers, key=lambda answer: means[judged][answer[judged]])
    return best | {"scores": means, "confidence": means[judged][best[judged]]}


def _texts(relation: Relation) -> Texts:
    return relation.arg1_text, relation.arg2_text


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
