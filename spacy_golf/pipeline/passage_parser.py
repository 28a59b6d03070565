"""How `spacy_golf.GOLF.v2` finds, labels and learns: a text is encoded once, passage by passage."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy
from spacy.tokens import Doc
from spacy.training import Example

from ..encoder.torch_layer import Outputs, with_gradients
from ..finder.gold import FinderTargets, finder_loss
from ..hierarchy import Label
from ..labeller.decoding import chances
from ..labeller.targets import Targets, pair_of, targets_of
from ..parser.examples import make_exercise
from ..parser.model import TrainingBatch, initialize_finder
from ..parser.probability import features, probability
from ..parser.reading import Reader
from ..relations import Record, Relation
from .pair_parser import PairParser
from .suggesters import Suggestion

# Low, since the whole relation's probability has the last word.
_FINDER_THRESHOLD = 0.3


class Prepared(NamedTuple):
    batch: TrainingBatch
    labels: Targets | None
    finder: FinderTargets


class PassageParser(PairParser):
    """A pair without a passage is labelled as the pair model would."""

    def parse(
        self, docs: Sequence[Doc], given: Sequence[list[Record] | None]
    ) -> list[list[Record]]:
        parsed = super().parse(docs, [records or [] for records in given])
        unparsed = [n for n, records in enumerate(given) if records is None]
        for n, record, evidence in self.find([docs[n] for n in unparsed]):
            chance = probability(evidence, self.bundle.probability_weights)
            # The whole can be no likelier than its labels.
            parsed[unparsed[n]].append(record | {"probability": min(chance, *chances(record))})
        return parsed

    def find(
        self, docs: Iterable[Doc], threshold: float | None = None
    ) -> Iterator[tuple[int, Record, dict[str, float]]]:
        """Each labelled relation, with its Doc's number and the features of its probability."""
        for candidates, outputs in self._reader.find(
            docs, threshold or self.bundle.finder_threshold
        ):
            has_signal = [bool(each.record["connective_parts"]) for each in candidates]
            fields = self.decoder(outputs, has_signal, signals_are_marked=True)
            for (n, record, evidence), labels in zip(candidates, fields, strict=True):
                yield n, record | labels, features(labels, evidence)

    def suggest(self, docs: Sequence[Doc]) -> Iterable[Iterable[Suggestion]]:
        found = self.parse(docs, [None] * len(docs))
        return [[(r["arg1"], r["arg2"], r["connective_parts"]) for r in each] for each in found]

    def label(self, relations: Sequence[Relation]) -> tuple[list[Record], numpy.ndarray]:
        if not relations:
            return self.label_pairs([])
        done: dict[int, tuple[Record, numpy.ndarray]] = {}
        for numbers, outputs in self._reader.label(relations):
            fields = self.decoder(
                outputs, [bool(relations[n]["connective_parts"]) for n in numbers]
            )
            whole = (labels | {"truncated": False} for labels in fields)
            vectors = outputs["vectors"].cpu().numpy()
            done.update(zip(numbers, zip(whole, vectors, strict=True), strict=True))
        rest = [n for n in range(len(relations)) if n not in done]
        alone = self.label_pairs([pair_of(relations[n]) for n in rest])
        done.update(zip(rest, zip(*alone, strict=True), strict=True))
        records = [{**old, **done[n][0]} for n, old in enumerate(relations)]
        return records, numpy.stack([done[n][1] for n in range(len(relations))])

    def initialize(self, gold: Sequence[Label], source: PairParser | None) -> None:
        if self.bundle.finder is not None:
            raise ValueError("This architecture finds its own arguments. Set `finder` to null.")
        super().initialize(gold, source)
        initialize_finder(self.bundle.model, source.bundle.model if source else None)
        self.bundle.finder_threshold = _FINDER_THRESHOLD

    def backpropagate(self, examples: Sequence[Example]) -> float | None:
        return self.learn(self.prepare(examples))

    def prepare(self, examples: Iterable[Example]) -> Prepared:
        """The part of a training step that needs no weights, which another process can do."""
        model, types = self.bundle.model, self.bundle.types
        exercise = make_exercise(model, examples, self.relation_types, senseless=bool(types))
        bare = self.batch([row.pair for row in exercise.bare], self.loss.views)
        rows = exercise.linked + exercise.bare
        return Prepared(
            TrainingBatch(exercise.rows, exercise.anchors, exercise.links, bare),
            targets_of(rows, self.hierarchy, types) if rows else None,
            exercise.finder_targets,
        )

    def learn(self, prepared: Prepared) -> float | None:
        if not (prepared.labels or prepared.finder):
            return None
        outputs, backprop = self.bundle.model.begin_update(prepared.batch)
        loss, gradients = self._loss(prepared, outputs)
        backprop(gradients)
        return loss

    def get_loss(self, examples: Iterable[Example], outputs: Outputs) -> tuple[float, Outputs]:
        return self._loss(self.prepare(examples), outputs)

    def _loss(self, prepared: Prepared, outputs: Outputs) -> tuple[float, Outputs]:
        _, labels, finder = prepared
        loss, gradients = self.labelling_loss(labels, outputs) if labels else (0.0, {})
        if finder:
            weight = self.bundle.model.attrs["finder_weight"]
            more = with_gradients(lambda x: weight * finder_loss(x, finder), outputs)
            loss, gradients = loss + more[0], gradients | more[1]
        return loss, gradients

    @property
    def _reader(self) -> Reader:
        return Reader(self.bundle.model, self.precision, self.max_batch_tokens)
