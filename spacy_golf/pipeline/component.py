"""The `golf_discourse` component."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer

from ..hierarchy import Hierarchy, Label
from ..model.architecture import Batch, GolfModel, encode_pairs
from ..model.encoder import clear_encoder
from ..model.head_layer import Outputs
from ..model.initialize import initialize_from_encoder, initialize_from_model
from ..model.loss import GolfLoss
from ..model.optimizer import FusedAdamW
from ..model.pairs import Pair
from ..model.shipped import load_shipped, read_meta
from ..nn.precision import Precision
from ..relations import Record, Relation, set_records
from ..relations.docbin import USER_DATA_HINT, gold_relations
from ..relations.records import spell_type
from ..versions import FORMAT_VERSION, check_format_version
from .arguments import find_arguments
from .labelling import Decoding, label_fields
from .labels import choose_hierarchy, target_ids
from .loading import load_pipeline
from .scorer import Scorer, on_gold_arguments
from .suggesters import Suggester

_FIRST_PROCESS = os.getpid()


class DiscourseLabeller(TrainablePipe):
    """Labels pairs of arguments with senses. docs/api.md describes the settings."""

    cfg: dict[str, Any]
    _optimizer: FusedAdamW | None

    def __init__(
        self,
        vocab: Vocab,
        model: GolfModel,
        name: str = "golf_discourse",
        *,
        loss: GolfLoss,
        suggester: Suggester,
        scorer: Scorer | None,
        pretrained: str | None,
        encoder: str | None,
        arg1_key: str,
        arg2_key: str,
        relation_types: Sequence[str] | None,
        decoding: Decoding,
        precision: Precision,
        max_batch_tokens: int | None,
    ) -> None:
        if arg1_key == arg2_key:
            raise ValueError(f"`arg1_key` and `arg2_key` must differ; both are {arg1_key!r}.")
        if max_batch_tokens is not None and max_batch_tokens < 1:
            raise ValueError(f"`max_batch_tokens` must be above 0, not {max_batch_tokens}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.loss = loss
        self.suggester = suggester
        self.scorer = scorer
        self.encoder = encoder
        self.span_keys = (arg1_key, arg2_key)
        self.relation_types = (
            None if relation_types is None else [spell_type(each) for each in relation_types]
        )
        self.decoding = decoding
        self.precision = precision
        self.max_batch_tokens = max_batch_tokens
        # A schedule sets this before each update.
        self.rate_factor = 1.0
        self._start(read_meta(pretrained)["hierarchy"] if pretrained else None, trained=False)
        # Read at first use, since weights from disk or from training may take its place.
        self._waiting = pretrained

    @property
    def hierarchy(self) -> Hierarchy:
        if self._hierarchy is None:
            raise self._untrained()
        return self._hierarchy

    @property
    def labels(self) -> tuple[str, ...]:
        return self._hierarchy.senses if self._hierarchy else ()

    @property
    def label_data(self) -> dict[str, Any] | None:
        return self.cfg["hierarchy"]

    @property
    def optimizer(self) -> FusedAdamW:
        if self._optimizer is None:
            self._optimizer = FusedAdamW(self.model)
        return self._optimizer

    def predict(self, docs: Iterable[Doc]) -> list[list[Record]]:
        """Each Doc's relations with their labels. The Docs are not changed."""
        self.require_weights()
        docs = list(docs)
        found = find_arguments(docs, self.span_keys, self.suggester)
        relations = [
            Relation(doc, record)
            for doc, records in zip(docs, found, strict=True)
            for record in records
        ]
        labelled = iter(self.label(relations)[0])
        return [[next(labelled) for _ in records] for records in found]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Record]]) -> None:
        for doc, records in zip(docs, scores, strict=True):
            set_records(doc, records)

    def label(self, relations: Sequence[Relation]) -> tuple[list[Record], numpy.ndarray]:
        """Labelled copies of the relations, and their relation vectors."""
        self.require_weights()
        if not relations:
            return [], numpy.zeros((0, 0), dtype="float32")
        if os.getpid() != _FIRST_PROCESS:
            # OpenMP's threads don't survive a fork, and waiting for them would hang.
            torch.set_num_threads(1)
        batch = self._batch([(each.arg1_text, each.arg2_text) for each in relations])
        outputs = self.model.predict(batch)
        fields = label_fields(outputs["logits"], self.hierarchy, self.decoding)
        records = [
            {**relation, **labels, "truncated": pair.truncated}
            for relation, labels, pair in zip(relations, fields, batch.pairs, strict=True)
        ]
        return records, outputs["vectors"].cpu().numpy()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from every gold sense. `drop` is unused: dropout is a setting of the model."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "DiscourseLabeller.update")
        self._load_waiting()
        if self._hierarchy is None:
            raise self._untrained()
        pairs = [pair for pair, _ in self._training_rows(examples)]
        if not pairs:
            return losses
        outputs, backprop = self.model.begin_update(self._batch(pairs, self.loss.views))
        loss, gradients = self.get_loss(examples, outputs)
        backprop(gradients)
        self._has_gradients = True
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Outputs) -> tuple[float, Outputs]:
        labels = [label for _, label in self._training_rows(examples)]
        return self.loss(scores, target_ids(labels, self.hierarchy), self.hierarchy.sizes)

    def finish_update(self, sgd: Optimizer) -> None:
        if self._has_gradients:
            self.optimizer.step(sgd, self.rate_factor)
            self.rate_factor = 1.0
            self._has_gradients = False
            self.cfg["trained"] = True

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: dict[str, Any] | None = None,
        hierarchy: str | None = None,
        depth: int | None = None,
        connectives: bool = True,
        start_from: str | None = None,
    ) -> None:
        """Build a new model for the examples' senses. Without any, keep a trained model.

        labels: the output of `spacy init labels`, taken as it is.
        hierarchy: an inventory's name or a hierarchy file.
        depth: how many sense levels to keep.
        connectives: whether connectives form the last level.
        start_from: a shipped model, package or folder to fine-tune.
        """
        validate_get_examples(get_examples, "DiscourseLabeller.initialize")
        gold = [label for _, label in self._training_rows(get_examples())]
        if not (gold or labels or hierarchy):
            if self._waiting or self.cfg["trained"]:
                return
            raise ValueError(
                f"'{self.name}' found no gold senses of the types {self.relation_types} to learn "
                f"from. Add them with spacy_golf.add_relation. {USER_DATA_HINT}"
            )
        chosen = (
            Hierarchy(**labels) if labels else choose_hierarchy(gold, hierarchy, depth, connectives)
        )
        target_ids(gold, chosen)  # Unknown senses should stop the run now, not mid-way.
        if start_from:
            source = load_pipeline(start_from, encoder=self.encoder)[1]
            source.require_weights()
            initialize_from_model(self.model, chosen, source.model, source.hierarchy)
        else:
            initialize_from_encoder(self.model, chosen, gold)
        self._start(chosen.to_dict(), trained=False)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score on the gold arguments, whatever the pipeline found in the text."""
        if self.scorer is None:
            return {}
        scored = on_gold_arguments(list(examples), self.relation_types, self.label)
        settings = {"hierarchy": self.hierarchy, "relation_types": self.relation_types}
        return self.scorer(scored, **settings | kwargs)

    def require_weights(self) -> None:
        """Load a shipped model if one is waiting, and refuse to go on with random weights."""
        self._load_waiting()
        if not self.cfg["trained"]:
            raise self._untrained()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._load_waiting()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._load_waiting()
        super().to_disk(path, exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "DiscourseLabeller":
        return self._restore(super().from_bytes, bytes_data, exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "DiscourseLabeller":
        return self._restore(super().from_disk, path, exclude)

    def _restore(
        self, read: Callable[..., Any], source: Any, exclude: Iterable[str]
    ) -> "DiscourseLabeller":
        # The settings come first, since weights of a newer format may not be readable at all.
        read(source, exclude=["vocab", "model"])
        check_format_version(self.cfg["format_version"], f"The saved component '{self.name}'")
        clear_encoder(self.model.get_ref("transformer"))
        read(source, exclude=exclude)
        self._start(self.cfg["hierarchy"], trained=self.cfg["trained"])
        return self

    def _start(self, hierarchy: dict[str, Any] | None, *, trained: bool) -> None:
        self.cfg = {"format_version": FORMAT_VERSION, "hierarchy": hierarchy, "trained": trained}
        self._hierarchy = Hierarchy(**hierarchy) if hierarchy else None
        self._waiting = None
        self._optimizer = None
        self._has_gradients = False

    def _load_waiting(self) -> None:
        if self._waiting:
            load_shipped(self.model, self._waiting, self.encoder)
            self._start(self.cfg["hierarchy"], trained=True)

    def _batch(self, pairs: Sequence[Pair], views: int = 1) -> Batch:
        return Batch(encode_pairs(self.model, pairs), self.precision, self.max_batch_tokens, views)

    def _training_rows(self, examples: Iterable[Example]) -> list[tuple[Pair, Label]]:
        references = (example.reference for example in examples)
        return [
            ((relation.arg1_text, relation.arg2_text), label)
            for relation, gold in gold_relations(references, self.relation_types)
            for label in gold.labels
        ]

    def _untrained(self) -> ValueError:
        return ValueError(
            f"The component '{self.name}' is untrained. Train it, load a trained pipeline, or "
            f'set `pretrained` to a shipped model such as "en_base".'
        )
