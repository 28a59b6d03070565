"""Examples as one training batch, with the targets of both heads."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from spacy.training import Example
from thinc.api import Model

from ..finder.gold import Annotation, FinderTargets, annotate, make_targets
from ..finder.links import Link, Placed, Rows, fits, has_context, link_of, owner_of
from ..finder.windows import Passage
from ..finder.words import Kind, Words, read_words
from ..labeller.lessons import with_taught_scores
from ..labeller.targets import TrainingRow, rows_of
from .model import passages_of

# In `golf_meta`: the Doc is one pair out of its text, whose other relations are unknown.
LONE_PAIR = "is_lone_pair"
# In a record: it is learnt both in its passage and without it.
ALSO_ALONE = "also_alone"
# One in so many signals that open a sentence is also learnt unmarked, as a user might supply it.
_UNMARKED_EVERY = 3


class Exercise(NamedTuple):
    rows: Rows
    anchors: list[Placed]
    finder_targets: FinderTargets
    links: list[Placed]
    linked: list[TrainingRow]
    """The labels of `links`."""
    bare: list[TrainingRow]


def make_exercise(
    model: Model, examples: Iterable[Example], types: Collection[str] | None, *, senseless: bool
) -> Exercise:
    """The finder learns only where all types are learnt: other data leaves relations unmarked."""
    passages: list[Passage] = []
    annotations: list[Annotation] = []
    linked: list[tuple[Placed, TrainingRow]] = []
    bare: list[TrainingRow] = []
    for example in examples:
        gold = example.reference
        found = with_taught_scores([gold], types, senseless=senseless)
        labelled = [(each[0], rows_of(*each)) for each in found]
        if (gold._.golf_meta or {}).get(LONE_PAIR):
            bare += [row for _, rows in labelled for row in rows]
            continue
        # The slots stand where they would in prediction, which has no gold sentences.
        words = read_words(example.predicted if example.predicted.text == gold.text else gold)
        own, annotation = passages_of(model, words), annotate(words, gold)
        for relation, rows in labelled:
            link = link_of(words, relation)
            if link is None or not fits(link, own[n := owner_of(link, own)]):
                bare += rows
                continue
            if relation.get(ALSO_ALONE) or not has_context(link, words):
                bare += rows
            forms = [link, *(x for x in _unmarked(link, words, annotation) if fits(x, own[n]))]
            linked += [((len(passages) + n, form), row) for form in forms for row in rows]
        passages += own
        annotations += [annotation] * len(own)
    batch = Rows(passages)
    anchors, targets = make_targets(batch, annotations) if passages and not types else ([], {})
    links, labels = [placed for placed, _ in linked], [row for _, row in linked]
    return Exercise(batch, anchors, targets, links, labels, bare)


def _unmarked(link: Link, words: Words, annotation: Annotation) -> Iterator[Link]:
    slot = link.anchor - 1
    opens_sentence = link.signal and words.kinds[slot] >= Kind.SENTENCE and link.arg1[-1] < slot
    if opens_sentence and annotation.opens[slot] <= 0 and slot % _UNMARKED_EVERY == 0:
        yield Link(slot, (), link.arg1, sorted([*link.signal, *link.arg2]))
