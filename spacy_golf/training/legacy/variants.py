"""More pairs for a teacher to label: a corpus's own, recombined and reworded."""

import random
from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ...encoder.hub import downloaded
from ...encoder.origin import origin_of
from ...encoder.pairs import Pair
from ...labeller.targets import pair_of
from ...relations import Relation
from ...relations.docbin import gold_relations
from ..reader import pair_doc
from ..teaching import unlabelled_pairs
from .rewording import Reworder
from .teachers import Teachers

# With a parser among the teachers, this share of the variants keeps its connective.
_SIGNALLED = 0.2
# This share of the others takes Arg2 from another pair, up to so many pairs away.
_RECOMBINED = 0.4
_REACH = 3
# This share takes it from anywhere, for the student to see what unrelated text is like.
_UNRELATED = 0.03
_PAIRS_AT_ONCE = 4096


def teach_variants(
    nlp: Language, teachers: Teachers, docs: Sequence[Doc], count: int
) -> Iterator[Doc]:
    """A small Doc for each of `count` new pairs, reworded by the first teacher's masked LM."""
    first = teachers.members[0]
    origin = origin_of(first.model.get_ref("transformer"))
    reword = Reworder(first.encoder or downloaded(origin.name, origin.revision))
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
    relations = implicit + [Relation(doc, record) for record in unlabelled_pairs(doc)]
    return [Pair(r.arg1_text, r.arg2_text) for r in sorted(relations, key=lambda r: r["arg2"])]
