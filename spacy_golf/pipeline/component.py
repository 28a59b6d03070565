"""The `golf_discourse` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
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
from ..hierarchy import Hierarchy
from ..labeller.decoding import Decoding
from ..labeller.lessons import as_prediction
from ..labeller.loss import GolfLoss
from ..labeller.model import ARCHITECTURE, GolfModel
from ..labeller.targets import (
    choose_hierarchy,
    choose_types,
    labels_to_choose_by,
    target_ids,
    training_rows,
)
from ..parser import model as one_pass
from ..relations import Record, Relation, set_records
from ..relations.docbin import USER_DATA_HINT
from ..relations.records import spell_type
from ..store.bundle import Bundle
from ..store.damage import explaining_damage
from .arguments import given_records, is_supplied, suggested_records
from .loading import check_language, load_finder, load_pipeline
from .pair_parser import PairParser
from .passage_parser import PassageParser
from .scorer import Scorer, as_textcat_scores, on_gold_arguments, score_found
from .settling import settle_found
from .suggesters import Suggester, Suggestion
from .threads import Turns

# What finds, labels and learns, by the bundle's architecture.
PARSERS: dict[str, type[PairParser]] = {
    ARCHITECTURE: PairParser,
    one_pass.ARCHITECTURE: PassageParser,
}
_DEFAULT_TYPES = ["Implicit"]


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
        min_probability: float | None = None,
        phrasal: bool = False,
    ) -> None:
        if arg1_key == arg2_key:
            raise ValueError(f"`arg1_key` and `arg2_key` must differ; both are {arg1_key!r}.")
        if max_batch_tokens is not None and max_batch_tokens < 1:
            raise ValueError(f"`max_batch_tokens` must be above 0, not {max_batch_tokens}.")
        for setting, value in (("threshold", threshold), ("min_probability", min_probability)):
            if not 0 <= (value or 0) <= 1:
                raise ValueError(f"`{setting}` must be from 0 to 1, not {value}.")
        self.vocab = vocab
        self.name = name
        self.loss = loss
        self.suggester = suggester
        self.threshold = threshold
        self.min_probability = min_probability
        self.phrasal = phrasal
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
        self._turns = Turns()
        # Training starts from this, whatever model the pipe holds until then.
        self._configured = model
        self._hold(Bundle.from_shipped(pretrained, model) if pretrained else Bundle(model))
        self._inherits_types = self.relation_types == _DEFAULT_TYPES != self.bundle.relation_types
        if self._inherits_types:
            self.relation_types = self.bundle.relation_types

    @property
    def hierarchy(self) -> Hierarchy:
        if self.bundle.hierarchy is None:
            raise self._untrained()
        return self.bundle.hierarchy

    @property
    def labels(self) -> tuple[str, ...]:
        return self.bundle.hierarchy.senses if self.bundle.hierarchy else ()

    @property
    def types(self) -> list[str]:
        """Empty if the model predicts none."""
        return self.bundle.types

    @property
    def label_data(self) -> dict[str, Any] | None:
        return self.cfg["hierarchy"]

    @property
    def finder(self) -> FinderModel | None:
        return self.bundle.finder

    @finder.setter
    def finder(self, finder: FinderModel | None) -> None:
        self.bundle.finder = finder

    @property
    def optimizer(self) -> FusedAdamW:
        if self._optimizer is None:
            self._optimizer = FusedAdamW(self.model, self.model.attrs["settings"].lora_rank)
        return self._optimizer

    @property
    def learner(self) -> PairParser:
        """The model at this pipe's settings, trained or not."""
        return self._parser(self.bundle)

    def predict(self, docs: Iterable[Doc]) -> list[list[Record]]:
        """Each Doc's relations with their labels. The Docs are not changed."""
        docs = list(docs)
        with self.parsing() as parser:
            given: Sequence[Any] = [given_records(doc, self.span_keys) for doc in docs]
            are_supplied = list(map(is_supplied, docs, given))
            if self.suggester:
                given = suggested_records(docs, given, self.suggester)
            parsed = parser.parse(docs, given)
        return [
            list(map(as_prediction, records)) if supplied else self._settle(doc, records)
            for doc, records, supplied in zip(docs, parsed, are_supplied, strict=True)
        ]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Record]]) -> None:
        for doc, records in zip(docs, scores, strict=True):
            set_records(doc, records)
            if doc._.golf_found:
                doc._.golf_found = False

    def suggest(self, docs: Sequence[Doc]) -> Iterable[Iterable[Suggestion]]:
        """From the `suggester` setting, else the model's finder, else adjacent sentences."""
        with self.parsing() as parser:
            return (self.suggester or parser.suggest)(docs)

    def label(self, relations: Sequence[Relation]) -> tuple[list[Record], numpy.ndarray]:
        """Labelled copies of the relations, and their relation vectors."""
        with self.parsing() as parser:
            return parser.label(relations)

    def label_pairs(self, pairs: Sequence[Pair]) -> tuple[list[Record], numpy.ndarray]:
        with self.parsing() as parser:
            return parser.label_pairs(pairs)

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
        losses[self.name] += self.learn(lambda parser: parser.backpropagate(examples), sgd)
        return losses

    def learn(self, backpropagate: Callable[[Any], float | None], sgd: Optimizer | None) -> float:
        """A training step, whose gradients come from this function of the parser."""
        with self._loaded():
            loss = backpropagate(self.learner)
            if loss is not None:
                self._has_gradients = True
                if sgd:
                    self.finish_update(sgd)
        return loss or 0.0

    def get_loss(self, examples: Iterable[Example], scores: Outputs) -> tuple[float, Outputs]:
        return self.learner.get_loss(examples, scores)

    def finish_update(self, sgd: Optimizer) -> None:
        with self._turns.take():
            if self._has_gradients:
                self.optimizer.step(sgd, self.rate_factor)
                self.rate_factor = 1.0
                self._has_gradients = False
                self.bundle.weights_changed()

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
        types: bool | list[str] = False,
        finder: str | None = None,
    ) -> None:
        """Build a new model for the examples' senses. Without any, keep a trained model.

        labels: the output of `spacy init labels`, taken as it is.
        hierarchy: an inventory's name or a hierarchy file.
        depth: how many sense levels to keep.
        connectives: whether connectives form the last level.
        start_from: a shipped model, package or folder to fine-tune.
        types: whether to learn relation types, or which, if the examples may lack some.
        finder: a trained pipeline whose finder becomes the default suggester.
        """
        validate_get_examples(get_examples, "DiscourseLabeller.initialize")
        is_inherited = self._inherits_types and self.relation_types == self.bundle.relation_types
        relation_types = list(_DEFAULT_TYPES) if is_inherited else self.relation_types
        rows = training_rows(get_examples(), relation_types, senseless=bool(types))
        gold = labels_to_choose_by(rows)
        if not (gold or labels or hierarchy):
            if self.bundle.waiting or self.bundle.is_trained:
                return
            raise ValueError(
                f"'{self.name}' found no gold senses of the types {relation_types} to learn "
                f"from. Add them with spacy_golf.add_relation. {USER_DATA_HINT}"
            )
        chosen = (
            Hierarchy(**labels) if labels else choose_hierarchy(gold, hierarchy, depth, connectives)
        )
        target_ids(gold, chosen)  # Unknown senses should stop the run now, not mid-way.
        kinds = choose_types(rows) if types is True else list(map(spell_type, types or ()))
        config = nlp.config if nlp else None
        bundle = Bundle.for_training(self._configured, chosen, kinds, relation_types, config)
        self.relation_types, self._inherits_types = relation_types, False
        with self._turns.take():
            if finder:
                reader = load_finder(finder, self.encoder)[1]
                bundle.finder, bundle.finder_threshold = reader.model, reader.threshold
            source = None
            if start_from:
                old = load_pipeline(start_from, encoder=self.encoder)[1]
                old.require_weights()
                source = self._parser(old.bundle)
            self._parser(bundle).initialize(gold, source)
            self._hold(bundle)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score on the gold arguments, whatever the pipeline found in the text."""
        if self.scorer is None:
            return {}
        examples = list(examples)
        scored = on_gold_arguments(examples, self.relation_types, self.label)
        settings = {"hierarchy": self.hierarchy, "relation_types": self.relation_types}
        scores = self.scorer(scored, **settings | kwargs)
        if one_pass.reads_once(self.model):
            scores |= score_found(examples, with_senses=True)
        return as_textcat_scores(scores, examples) | scores

    def require_weights(self) -> None:
        """Load a shipped model if one is waiting, and refuse to go on with random weights."""
        with self._loaded():
            if not self.bundle.is_trained:
                raise self._untrained()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        exclude = list(exclude)
        with self._loaded():
            parts = self.bundle.to_parts(exclude)
        if "vocab" not in exclude:
            parts["vocab"] = self.vocab.to_bytes(exclude=exclude)
        finder = parts.pop("finder", None)
        return srsly.msgpack_dumps({"pipe": srsly.msgpack_dumps(parts), "finder": finder})

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        exclude = list(exclude)
        with self._loaded(), replacing_files(Path(path)) as scratch:
            self.bundle.to_disk(scratch, exclude)
            if "vocab" not in exclude:
                self.vocab.to_disk(scratch / "vocab", exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "DiscourseLabeller":
        exclude = list(exclude)
        with explaining_damage(self.name):
            stored: Any = srsly.msgpack_loads(bytes_data)
            parts: Any = srsly.msgpack_loads(stored.pop("pipe")) | stored
        self._read(parts.__getitem__, exclude)
        if "vocab" in parts and "vocab" not in exclude:
            self.vocab.from_bytes(parts["vocab"], exclude=exclude)
        return self

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "DiscourseLabeller":
        exclude, folder = list(exclude), Path(path)
        self._read(lambda part: (folder / part).read_bytes(), exclude)
        if (folder / "vocab").exists() and "vocab" not in exclude:
            self.vocab.from_disk(folder / "vocab", exclude=exclude)
        return self

    def _read(self, read: Callable[[str], bytes], exclude: list[str]) -> None:
        with self._turns.take():
            self._hold(Bundle.from_parts(read, self._configured, self.name, exclude))

    def _hold(self, bundle: Bundle) -> None:
        # spaCy's own code looks for `model` and `cfg` on the pipe.
        self.bundle, self.model, self.cfg = bundle, bundle.model, bundle.cfg
        self._optimizer = None
        self._has_gradients = False

    @contextmanager
    def _loaded(self) -> Iterator[None]:
        with self._turns.take():
            if self.bundle.waiting:
                check_language(self.bundle.waiting, self.vocab.lang)
            self.bundle.load_waiting(self.encoder)
            yield

    @contextmanager
    def parsing(self) -> Iterator[PairParser]:
        """The trained model at this pipe's settings, for this thread alone."""
        with self._turns.take():
            self.require_weights()
            yield self._parser(self.bundle)

    def _parser(self, bundle: Bundle) -> PairParser:
        if bundle.hierarchy is None:
            raise self._untrained()
        return PARSERS[bundle.architecture](
            bundle=bundle,
            hierarchy=bundle.hierarchy,
            loss=self.loss,
            relation_types=self.relation_types,
            decoding=self.decoding,
            precision=self.precision,
            max_batch_tokens=self.max_batch_tokens,
        )

    def _settle(self, doc: Doc, found: Iterable[Record]) -> list[Record]:
        least = self.min_probability
        least = self.bundle.min_probability if least is None else least
        return settle_found(doc, found, least, self.threshold, phrasal=self.phrasal)

    def _untrained(self) -> ValueError:
        return ValueError(
            f"The component '{self.name}' is untrained. Train it, load a trained pipeline, or "
            f'set `pretrained` to a shipped model such as "en_base".'
        )
