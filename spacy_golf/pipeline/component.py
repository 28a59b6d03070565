"""The `golf_discourse` component."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy
import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer

from ..atomic import replacing_files
from ..encoder.optimizer import FusedAdamW
from ..encoder.pairs import Pair
from ..encoder.precision import Precision
from ..encoder.torch_layer import Outputs
from ..finder.two_pass.model import FinderModel
from ..finder.two_pass.reading import PassageReader
from ..finder.two_pass.suggesting import suggest
from ..hierarchy import Hierarchy
from ..labeller.decoding import Decoder, Decoding, settle
from ..labeller.initialize import initialize_from_encoder, initialize_from_model
from ..labeller.loss import GolfLoss
from ..labeller.model import Batch, GolfModel, encode_pairs
from ..labeller.targets import (
    TrainingRow,
    choose_hierarchy,
    choose_types,
    labels_to_choose_by,
    pair_of,
    target_ids,
    taught_targets,
    training_rows,
    type_ids,
)
from ..relations import Record, Relation, set_records
from ..relations.docbin import USER_DATA_HINT
from ..relations.records import spell_type
from ..store.finder import finder_from_bytes, load_shipped_finder
from ..store.restoring import explaining_damage, restore
from ..store.shipped import load_shipped, read_meta
from ..versions import FORMAT_VERSION
from .arguments import find_arguments
from .loading import load_finder, load_pipeline
from .scorer import Scorer, on_gold_arguments
from .suggesters import Suggester, Suggestion, adjacent_sentences
from .threads import keep_threads_usable

# What a trained model knows beside its weights, with the values of one that knows nothing.
_LEARNT: dict[str, Any] = {
    "hierarchy": None,
    "types": [],
    "temperatures": [{}, {}],
    "offsets": {},
    "finder_threshold": None,
}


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
        suggester: Suggester | None,
        threshold: float,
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
        if not 0 <= threshold <= 1:
            raise ValueError(f"`threshold` must be from 0 to 1, not {threshold}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.loss = loss
        self.suggester = suggester
        self.threshold = threshold
        self.finder: FinderModel | None = None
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
        self._start(read_meta(pretrained) if pretrained else {}, trained=False)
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
    def types(self) -> list[str]:
        """Empty if the model predicts none."""
        return self.cfg["types"]

    @property
    def label_data(self) -> dict[str, Any] | None:
        return self.cfg["hierarchy"]

    @property
    def optimizer(self) -> FusedAdamW:
        if self._optimizer is None:
            self._optimizer = FusedAdamW(self.model, self.model.attrs["settings"].lora_rank)
        return self._optimizer

    def predict(self, docs: Iterable[Doc]) -> list[list[Record]]:
        """Each Doc's relations with their labels. The Docs are not changed."""
        self.require_weights()
        docs = list(docs)
        found = find_arguments(docs, self.span_keys, self.suggest)
        relations = [
            Relation(doc, record)
            for doc, records in zip(docs, found, strict=True)
            for record in records
        ]
        labelled = iter(self.label(relations)[0])
        return [self._settle(islice(labelled, len(records))) for records in found]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Record]]) -> None:
        for doc, records in zip(docs, scores, strict=True):
            set_records(doc, records)

    def suggest(self, docs: Sequence[Doc]) -> Iterable[Iterable[Suggestion]]:
        """From the `suggester` setting, else the model's finder, else adjacent sentences."""
        self.require_weights()
        if self.suggester or self.finder is None:
            return (self.suggester or adjacent_sentences)(docs)
        reader = PassageReader(self.finder, self.cfg["finder_threshold"], self.precision)
        return suggest(reader, docs)

    def label(self, relations: Sequence[Relation]) -> tuple[list[Record], numpy.ndarray]:
        """Labelled copies of the relations, and their relation vectors."""
        fields, vectors = self.label_pairs([pair_of(relation) for relation in relations])
        return [{**old, **new} for old, new in zip(relations, fields, strict=True)], vectors

    def label_pairs(self, pairs: Sequence[Pair]) -> tuple[list[Record], numpy.ndarray]:
        self.require_weights()
        if not pairs:
            return [], numpy.zeros((0, 0), dtype="float32")
        batch = self._batch(pairs)
        outputs = self.model.predict(batch)
        decode = Decoder(
            self.hierarchy, self.types, self.cfg["temperatures"], self.decoding, self.cfg["offsets"]
        )
        fields = decode(outputs, [bool(pair.connective) for pair in pairs])
        records = [
            labels | {"truncated": pair.truncated}
            for labels, pair in zip(fields, batch.pairs, strict=True)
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
        pairs = [row.pair for row in self._training_rows(examples)]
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
        rows = self._training_rows(examples)
        ids = target_ids([row.label for row in rows], self.hierarchy)
        taught = taught_targets(rows, self.hierarchy, self.types)
        return self.loss(scores, ids, self.hierarchy.sizes, type_ids(rows, self.types), taught)

    def finish_update(self, sgd: Optimizer) -> None:
        if self._has_gradients:
            self.optimizer.step(sgd, self.rate_factor)
            self.rate_factor = 1.0
            self._has_gradients = False
            self.cfg.update(trained=True, temperatures=_LEARNT["temperatures"], offsets={})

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
        types: bool = False,
        finder: str | None = None,
    ) -> None:
        """Build a new model for the examples' senses. Without any, keep a trained model.

        labels: the output of `spacy init labels`, taken as it is.
        hierarchy: an inventory's name or a hierarchy file.
        depth: how many sense levels to keep.
        connectives: whether connectives form the last level.
        start_from: a shipped model, package or folder to fine-tune.
        types: whether to learn relation types.
        finder: a trained pipeline whose finder becomes the default suggester.
        """
        validate_get_examples(get_examples, "DiscourseLabeller.initialize")
        rows = training_rows(get_examples(), self.relation_types, senseless=types)
        gold = labels_to_choose_by(rows)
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
        learnt: dict[str, Any] = {"hierarchy": chosen.to_dict()}
        learnt["types"] = kinds = choose_types(rows) if types else []
        self.finder = None
        if finder:
            reader = load_finder(finder, self.encoder)[1]
            self.finder, learnt["finder_threshold"] = reader.model, reader.threshold
        if start_from:
            old = load_pipeline(start_from, encoder=self.encoder)[1]
            old.require_weights()
            initialize_from_model(self.model, chosen, kinds, old.model, old.hierarchy, old.types)
        else:
            initialize_from_encoder(self.model, chosen, kinds, gold)
        self._start(learnt, trained=False)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score on the gold arguments, whatever the pipeline found in the text."""
        if self.scorer is None:
            return {}
        scored = on_gold_arguments(list(examples), self.relation_types, self.label)
        settings = {"hierarchy": self.hierarchy, "relation_types": self.relation_types}
        return self.scorer(scored, **settings | kwargs)

    def require_weights(self) -> None:
        """Load a shipped model if one is waiting, and refuse to go on with random weights."""
        keep_threads_usable()
        self._load_waiting()
        if not self.cfg["trained"]:
            raise self._untrained()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._load_waiting()
        finder = self.finder.to_bytes() if self.finder and "model" not in exclude else None
        return srsly.msgpack_dumps({"pipe": super().to_bytes(exclude=exclude), "finder": finder})

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._load_waiting()
        with replacing_files(Path(path)) as scratch:
            super().to_disk(scratch, exclude=exclude)
            if self.finder and "model" not in exclude:
                self.finder.to_disk(scratch / "finder")

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "DiscourseLabeller":
        with explaining_damage(self.name):
            stored: Any = srsly.msgpack_loads(bytes_data)
            pipe = stored["pipe"]
        restore(self, super().from_bytes, pipe, exclude)
        return self._restored(lambda: stored["finder"], exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "DiscourseLabeller":
        restore(self, super().from_disk, path, exclude)
        return self._restored((Path(path) / "finder").read_bytes, exclude)

    def _restored(self, read: Callable[[], bytes], exclude: Iterable[str]) -> "DiscourseLabeller":
        with explaining_damage(self.name):
            self._start(self.cfg, trained=self.cfg["trained"])
            has_finder = self.cfg["finder_threshold"] and "model" not in exclude
            self.finder = finder_from_bytes(read()) if has_finder else None
        return self

    def _start(self, learnt: dict[str, Any], *, trained: bool) -> None:
        self.cfg = {key: learnt.get(key, blank) for key, blank in _LEARNT.items()}
        self.cfg.update(format_version=FORMAT_VERSION, trained=trained)
        self._hierarchy = Hierarchy(**self.cfg["hierarchy"]) if self.cfg["hierarchy"] else None
        self._waiting = None
        self._optimizer = None
        self._has_gradients = False

    def _load_waiting(self) -> None:
        if self._waiting:
            load_shipped(self.model, self._waiting, self.encoder)
            if self.cfg["finder_threshold"]:
                self.finder = load_shipped_finder(self._waiting, self.encoder)
            self._start(self.cfg, trained=True)

    def _settle(self, records: Iterable[Record]) -> list[Record]:
        settled = (settle(r, self.threshold) if r["source"] == "suggester" else r for r in records)
        return [record for record in settled if record]

    def _batch(self, pairs: Sequence[Pair], views: int = 1) -> Batch:
        return Batch(encode_pairs(self.model, pairs), self.precision, self.max_batch_tokens, views)

    def _training_rows(self, examples: Iterable[Example]) -> list[TrainingRow]:
        return training_rows(examples, self.relation_types, senseless=bool(self.types))

    def _untrained(self) -> ValueError:
        return ValueError(
            f"The component '{self.name}' is untrained. Train it, load a trained pipeline, or "
            f'set `pretrained` to a shipped model such as "en_base".'
        )
