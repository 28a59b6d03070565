"""How `spacy_golf.GOLF.v1` finds, labels and learns: each pair is encoded on its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy
from spacy.tokens import Doc
from spacy.training import Example

from ..encoder.pairs import Pair
from ..encoder.precision import Precision
from ..encoder.torch_layer import Outputs
from ..finder.two_pass.reading import PassageReader
from ..finder.two_pass.suggesting import suggest
from ..hierarchy import Hierarchy, Label
from ..labeller.decoding import Decoder, Decoding
from ..labeller.initialize import initialize_from_encoder, initialize_from_model
from ..labeller.loss import GolfLoss
from ..labeller.model import Batch, encode_pairs
from ..labeller.targets import Targets, TrainingRow, pair_of, targets_of, training_rows
from ..relations import Record, Relation
from ..store.bundle import Bundle
from .arguments import suggested_records
from .suggesters import Suggestion, adjacent_sentences


@dataclass(frozen=True, kw_only=True)
class PairParser:
    """A bundle at a pipe's settings, for one call. Other architectures override its steps."""

    bundle: Bundle
    hierarchy: Hierarchy
    loss: GolfLoss
    relation_types: Sequence[str] | None
    decoding: Decoding
    precision: Precision
    max_batch_tokens: int | None

    def parse(
        self, docs: Sequence[Doc], given: Sequence[list[Record] | None]
    ) -> list[list[Record]]:
        """Each Doc's labelled relations: the given ones, or for None those that it finds."""
        found = suggested_records(docs, given, self.suggest)
        relations = [Relation(d, r) for d, each in zip(docs, found, strict=True) for r in each]
        labelled = iter(self.label(relations)[0])
        return [[next(labelled) for _ in each] for each in found]

    def suggest(self, docs: Sequence[Doc]) -> Iterable[Iterable[Suggestion]]:
        if self.bundle.finder is None:
            return adjacent_sentences(docs)
        reader = PassageReader(self.bundle.finder, self.bundle.finder_threshold, self.precision)
        return suggest(reader, docs)

    def label(self, relations: Sequence[Relation]) -> tuple[list[Record], numpy.ndarray]:
        fields, vectors = self.label_pairs([pair_of(relation) for relation in relations])
        return [{**old, **new} for old, new in zip(relations, fields, strict=True)], vectors

    def label_pairs(self, pairs: Sequence[Pair]) -> tuple[list[Record], numpy.ndarray]:
        if not pairs:
            return [], numpy.zeros((0, 0), dtype="float32")
        batch = self.batch(pairs)
        outputs = self.bundle.model.predict(batch)
        fields = self.decoder(outputs, [bool(pair.connective) for pair in pairs])
        records = [
            labels | {"truncated": pair.truncated}
            for labels, pair in zip(fields, batch.pairs, strict=True)
        ]
        return records, outputs["vectors"].cpu().numpy()

    def initialize(self, gold: Sequence[Label], source: "PairParser | None") -> None:
        """Give the model its first weights: those of `source`, or else of the hub's encoder."""
        new = self.bundle.model, self.hierarchy, self.bundle.types
        if source:
            initialize_from_model(*new, source.bundle.model, source.hierarchy, source.bundle.types)
        else:
            initialize_from_encoder(*new, gold)

    def backpropagate(self, examples: Sequence[Example]) -> float | None:
        """Add to the weights' gradients. Gives the loss, or None if there is nothing to learn."""
        pairs = [row.pair for row in self.training_rows(examples)]
        if not pairs:
            return None
        outputs, backprop = self.bundle.model.begin_update(self.batch(pairs, self.loss.views))
        loss, gradients = self.get_loss(examples, outputs)
        backprop(gradients)
        return loss

    def get_loss(self, examples: Iterable[Example], outputs: Outputs) -> tuple[float, Outputs]:
        targets = targets_of(self.training_rows(examples), self.hierarchy, self.bundle.types)
        return self.labelling_loss(targets, outputs)

    def labelling_loss(self, targets: Targets, outputs: Outputs) -> tuple[float, Outputs]:
        return self.loss(outputs, targets.ids, self.hierarchy.sizes, targets.types, targets.taught)

    @property
    def decoder(self) -> Decoder:
        bundle = self.bundle
        return Decoder(
            self.hierarchy, bundle.types, bundle.temperatures, self.decoding, bundle.offsets
        )

    def batch(self, pairs: Sequence[Pair], views: int = 1) -> Batch:
        encoded = encode_pairs(self.bundle.model, pairs)
        return Batch(encoded, self.precision, self.max_batch_tokens, views)

    def training_rows(self, examples: Iterable[Example]) -> list[TrainingRow]:
        return training_rows(examples, self.relation_types, senseless=bool(self.bundle.types))
