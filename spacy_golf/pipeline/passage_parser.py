"""How `spacy_golf.GOLF.v2` finds, labels and learns: a text is encoded once, passage by passage."""

from collections.abc import Iterable, Iterator, Sequence

import numpy
from spacy.tokens import Doc
from spacy.training import Example

from ..encoder.torch_layer import Outputs, with_gradients
from ..finder.gold import finder_loss
from ..hierarchy import Label
from ..labeller.decoding import chances
from ..labeller.targets import pair_of
from ..parser.examples import Exercise, make_exercise
from ..parser.model import TrainingBatch, initialize_finder
from ..parser.probability import features, probability
from ..parser.reading import Reader
from ..relations import Record, Relation
from .pair_parser import PairParser
from .suggesters import Suggestion

# Low, since the whole relation's probability has the last word.
_FINDER_THRESHOLD = 0.3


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

    def find(self, docs: Iterable[Doc]) -> Iterator[tuple[int, Record, dict[str, float]]]:
        """Each labelled relation, with its Doc's number and the features of its probability."""
        for candidates, outputs in self._reader.find(docs, self.bundle.finder_threshold):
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
        exercise = self._exercise(examples)
        if not (exercise.finder_targets or exercise.linked or exercise.bare):
            return None
        bare = self.batch([row.pair for row in exercise.bare], self.loss.views)
        batch = TrainingBatch(exercise.rows, exercise.anchors, exercise.links, bare)
        outputs, backprop = self.bundle.model.begin_update(batch)
        loss, gradients = self._loss(exercise, outputs)
        backprop(gradients)
        return loss

    def get_loss(self, examples: Iterable[Example], outputs: Outputs) -> tuple[float, Outputs]:
        return self._loss(self._exercise(examples), outputs)

    def _loss(self, exercise: Exercise, outputs: Outputs) -> tuple[float, Outputs]:
        rows = exercise.linked + exercise.bare
        loss, gradients = self.labelling_loss(rows, outputs) if rows else (0.0, {})
        if exercise.finder_targets:
            weight, targets = self.bundle.model.attrs["finder_weight"], exercise.finder_targets
            more = with_gradients(lambda x: weight * finder_loss(x, targets), outputs)
            loss, gradients = loss + more[0], gradients | more[1]
        return loss, gradients

    def _exercise(self, examples: Iterable[Example]) -> Exercise:
        model, senseless = self.bundle.model, bool(self.bundle.types)
        return make_exercise(model, examples, self.relation_types, senseless=senseless)

    @property
    def _reader(self) -> Reader:
        return Reader(self.bundle.model, self.precision, self.max_batch_tokens)
