"""Training data for a student: pairs that a corpus leaves unlabelled, with a teacher's labels."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..encoder.pairs import Pair
from ..labeller.lessons import as_lesson
from ..labeller.targets import pair_of
from ..pipeline.arguments import to_records
from ..pipeline.component import DiscourseLabeller
from ..pipeline.suggesters import adjacent_sentences
from ..relations import Record, Relation, make_record
from ..relations.docbin import gold_relations
from ..relations.records import TYPE
from ..scoring.parsing import as_gold, as_predicted, overlapping
from .reader import pair_doc
from .rewording import Reworder

# With a parser among the teachers, this share of the variants keeps its connective.
_SIGNALLED = 0.2
# This share of the others takes Arg2 from another pair, up to so many pairs away.
_RECOMBINED = 0.4
_REACH = 3
# This share takes it from anywhere, for the student to see what unrelated text is like.
_UNRELATED = 0.03
_PAIRS_AT_ONCE = 4096


@dataclass(frozen=True)
class Teachers:
    """One model, or several whose probabilities are averaged."""

    members: Sequence[DiscourseLabeller]

    def __post_init__(self) -> None:
        for member in self.members:
            member.require_weights()
        hierarchies = [member.hierarchy for member in self.members]
        if len({(frozenset(each.levels["top"]), each.depth) for each in hierarchies}) > 1:
            raise ValueError("The teachers must have the same top-level senses and sense levels.")

    @property
    def parsers(self) -> list[DiscourseLabeller]:
        """The members that have learnt what a connective in the text means."""
        return [member for member in self.members if "Explicit" in member.types]

    def __call__(self, pairs: Sequence[Pair]) -> list[Record]:
        """The labels stand as the gold ones, and the probabilities stay beside them."""
        answers: list[list[Record]] = [[] for _ in pairs]
        for member in self.members:
            is_parser = member in self.parsers
            asked = [n for n, pair in enumerate(pairs) if is_parser or not pair.connective]
            for n, answer in zip(
                asked, member.label_pairs([pairs[n] for n in asked])[0], strict=True
            ):
                answers[n].append(answer)
        return [as_lesson(_agreed(each)) for each in answers]


def teach(teacher: DiscourseLabeller | Teachers, doc: Doc) -> list[Record]:
    """Records for the pairs that the Doc leaves unlabelled."""
    teachers = teacher if isinstance(teacher, Teachers) else Teachers([teacher])
    records = _unlabelled_pairs(doc)
    lessons = teachers([pair_of(Relation(doc, record)) for record in records])
    return [record | lesson for record, lesson in zip(records, lessons, strict=True)]


def teach_variants(
    nlp: Language, teachers: Teachers, docs: Sequence[Doc], count: int
) -> Iterator[Doc]:
    """A small Doc for each of `count` new pairs, reworded by the first teacher's masked LM."""
    first = teachers.members[0]
    reword = Reworder(first.encoder or first.model.get_ref("transformer").attrs["name"])
    signalled = _SIGNALLED if teachers.parsers else 0
    for drawn in minibatch(_draw_pairs(docs, count, signalled), _PAIRS_AT_ONCE):
        texts = reword([(pair.arg1, pair.arg2) for pair in drawn])
        pairs = [Pair(*new, old.connective) for new, old in zip(texts, drawn, strict=True)]
        for pair, lesson in zip(pairs, teachers(pairs), strict=True):
            yield pair_doc(nlp, pair, lesson)


def _draw_pairs(docs: Sequence[Doc], count: int, signalled: float) -> Iterator[Pair]:
    """The documents' pairs, labelled or not, at random. Some get an Arg2 from nearby."""
    places = [(pairs, n) for pairs in map(_bare_pairs, docs) for n in range(len(pairs))]
    if not places:
        raise ValueError("The documents have no pairs to make variants of.")
    explicit = [pair_of(relation) for relation, _ in gold_relations(docs, ["Explicit"])]
    chance = random.Random(0)
    for _ in range(count):
        if explicit and chance.random() < signalled:
            yield chance.choice(explicit)
            continue
        pairs, n = chance.choice(places)
        first = pairs[n].arg1
        if chance.random() < _UNRELATED:
            pairs, n = chance.choice(places)
        nearby = [text for pair in pairs[max(0, n - _REACH) : n + _REACH + 1] for text in pair[:2]]
        others = [text for text in nearby if text not in first and first not in text]
        is_recombined = others and chance.random() < _RECOMBINED
        yield Pair(first, chance.choice(others) if is_recombined else pairs[n].arg2)


def _bare_pairs(doc: Doc) -> list[Pair]:
    """Without connectives, in the text's order."""
    implicit = [relation for relation, _ in gold_relations([doc], ["Implicit"])]
    relations = implicit + [Relation(doc, record) for record in _unlabelled_pairs(doc)]
    return [Pair(r.arg1_text, r.arg2_text) for r in sorted(relations, key=lambda r: r["arg2"])]


def _agreed(answers: Sequence[Record]) -> Record:
    """Each level's mean over the answers that have it, with the answer that the means favour."""
    if len(answers) == 1:
        return answers[0]
    levels: dict[str, list[dict[str, float]]] = defaultdict(list)
    for answer in answers:
        for level, scores in answer["scores"].items():
            levels[level].append(scores)
    means = {
        level: {
            name: sum(scores.get(name, 0) for scores in given) / len(given)
            for name in dict.fromkeys(chain(*given))
        }
        for level, given in levels.items()
    }
    judged = "second" if "second" in means else "top"
    best = max(answers, key=lambda answer: means[judged][answer[judged]])
    kind = max(means[TYPE], key=means[TYPE].__getitem__) if TYPE in means else None
    return best | {"type": kind, "scores": means, "confidence": means[judged][best[judged]]}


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
