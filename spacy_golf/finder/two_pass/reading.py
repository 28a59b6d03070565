"""Running the finder's model over passages: their sentences, and the relations inside them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy
import torch
from spacy.tokens import Token
from spacy.training.batchers import minibatch_by_words
from spacy.util import minibatch

from ...encoder.precision import Precision
from ..layout import Block
from .model import FinderBatch, FinderModel, encode_words
from .network import INSIDE, OUTSIDE, RESUME, WORD_BUCKETS, edge_scores
from .passages import Passage
from .targets import Anchor

Cache = dict[tuple[str, ...], torch.Tensor]
_WORDS_PER_STEP = 4096
_ANCHORS_PER_STEP = 256


@dataclass
class Link:
    arg1: list[Token] | None
    """None if it lies before the sentence."""
    arg2: list[Token]
    connective: list[Token]


@dataclass
class Sentence:
    block: Block
    tokens: list[Token]
    links: list[Link] = field(default_factory=list)


@dataclass
class PassageReader:
    model: FinderModel
    threshold: float
    precision: Precision = "auto"
    cache: Cache | None = None
    """Where the encoder is frozen, training needs to encode each passage only once."""

    def batch(self, passages: Sequence[Passage], *, is_train: bool = False) -> FinderBatch:
        """A batch that has no anchors yet. With `is_train`, its states lead back to the encoder."""
        texts = [passage.words for passage in passages]
        known = {} if self.cache is None else self.cache
        new = [words for words in dict.fromkeys(texts) if words not in known]
        if new:
            encoded = encode_words(self.model, new, self.precision, is_train=is_train)
            known.update(zip(new, encoded, strict=True))
        states = torch.cat([known[words] for words in texts]).float()
        words = [token.lower % WORD_BUCKETS for passage in passages for token in passage.tokens]
        lengths = [len(words) for words in texts]
        return FinderBatch(
            states, torch.tensor(words, device=states.device), lengths, torch.zeros(0, 5)
        )

    def read(self, passages: Sequence[Passage]) -> Iterator[list[Sentence]]:
        """The sentences of each passage, none of which may be empty."""
        for some in minibatch_by_words(
            passages, _WORDS_PER_STEP, get_length=lambda p: len(p.tokens)
        ):
            yield from self._read(some)

    def _read(self, passages: Sequence[Passage]) -> list[list[Sentence]]:
        batch = self.batch(passages)
        outputs = self.model.predict(batch)
        tags = outputs["connective"].softmax(dim=1).cpu().numpy()
        is_sentence, is_clause = outputs["starts"].sigmoid().cpu().numpy().T
        chosen = numpy.where(1 - tags[:, OUTSIDE] > self.threshold, tags[:, 1:].argmax(1) + 1, 0)
        tokens = [token for passage in passages for token in passage.tokens]
        read: list[list[Sentence]] = []
        found: list[tuple[Sentence, Anchor, list[int]]] = []
        end = 0
        for passage in passages:
            offset, end = end, end + len(passage.tokens)
            if passage.starts_are_given:
                starts = [offset + start for start in passage.sentence_starts]
            else:
                starts = [i for i in range(offset, end) if i == offset or is_sentence[i] > 0.5]
            read.append([])
            for first, last in pairwise([*starts, end]):
                sentence = Sentence(passage.block, tokens[first:last])
                read[-1].append(sentence)
                for words in _connectives(chosen, first, last):
                    stop = next(i + 1 for i in words if i + 1 not in words)
                    found.append((sentence, Anchor(first, last, words[0], stop, True), words))
                found += [
                    (sentence, Anchor(first, last, i, i + 1, False), [])
                    for i in range(first, last)
                    if is_clause[i] > self.threshold
                ]
        for some in minibatch(found, _ANCHORS_PER_STEP):
            pointed = self.model.predict(with_anchors(batch, [anchor for _, anchor, _ in some]))
            edges = edge_scores(pointed).cpu().numpy()
            for (sentence, anchor, words), scores in zip(some, edges, strict=True):
                sentence.links.append(_link(tokens, anchor, words, scores))
        return read


def with_anchors(batch: FinderBatch, anchors: Sequence[Anchor]) -> FinderBatch:
    return batch._replace(anchors=torch.tensor(anchors, device=batch.states.device))


def _connectives(tags: numpy.ndarray, start: int, end: int) -> list[list[int]]:
    connectives: list[list[int]] = []
    for i in range(start, end):
        goes_on = tags[i] == INSIDE and i > start and tags[i - 1] != OUTSIDE
        if connectives and (goes_on or tags[i] == RESUME):
            connectives[-1].append(i)
        elif tags[i] != OUTSIDE:
            connectives.append([i])
    return connectives


def _link(tokens: list[Token], anchor: Anchor, connective: list[int], edges: numpy.ndarray) -> Link:
    inside = edges[1 : 1 + anchor.sentence_end - anchor.sentence_start]
    arg1, arg2 = (
        {anchor.sentence_start + i for i in _best_span(*inside.T[columns])} - set(connective)
        for columns in ([0, 1], [2, 3])
    )
    is_before = anchor.is_connective and edges[0, 0] > numpy.log(0.5)
    # One argument may stand in the middle of the other.
    if not is_before and arg1 < arg2:
        arg2 -= arg1
    first, second, own = ([tokens[i] for i in sorted(x)] for x in (arg1 - arg2, arg2, connective))
    return Link(None if is_before else first, second, own)


def _best_span(starts: numpy.ndarray, ends: numpy.ndarray) -> range:
    last = int((numpy.maximum.accumulate(starts) + ends).argmax())
    return range(int(starts[: last + 1].argmax()), last + 1)
