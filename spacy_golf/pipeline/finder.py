"""The `golf_finder` component, which trains the finder that `golf_discourse` then carries."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Model, Optimizer

from ..atomic import replacing_files
from ..encoder.optimizer import FusedAdamW
from ..encoder.precision import Precision
from ..encoder.torch_layer import Outputs, with_gradients
from ..finder.two_pass.model import FinderModel, initialize_finder, is_tuned
from ..finder.two_pass.network import finder_loss
from ..finder.two_pass.passages import Passage, find_passages
from ..finder.two_pass.reading import PassageReader, with_anchors
from ..finder.two_pass.suggesting import suggest
from ..finder.two_pass.targets import make_targets
from ..relations import Record, set_records
from ..relations.docbin import USER_DATA_HINT
from ..store.damage import restore
from ..versions import FORMAT_VERSION
from .arguments import supplied_records, to_records
from .loading import FINDER_FACTORY
from .scorer import Scorer, as_span_scores, score_found
from .threads import Turns

_DEFAULTS = """
[component]
threshold = 0.5
precision = "auto"

[component.scorer]
@scorers = "spacy_golf.finder_scorer.v1"

[component.model]
@architectures = "spacy_golf.Finder.v1"

[component.model.transformer]
@architectures = "spacy-transformers.TransformerModel.v3"
name = "FacebookAI/roberta-base"

[component.model.transformer.get_spans]
@span_getters = "spacy-transformers.doc_spans.v1"
"""


class ArgumentFinder(TrainablePipe):
    """Finds connectives and pairs of arguments, and leaves them unlabelled."""

    cfg: dict[str, Any]

    def __init__(
        self,
        vocab: Vocab,
        model: FinderModel,
        name: str = FINDER_FACTORY,
        *,
        threshold: float,
        precision: Precision,
        scorer: Scorer | None = score_found,
    ) -> None:
        if not 0 < threshold < 1:
            raise ValueError(f"`threshold` must lie between 0 and 1, not {threshold}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self._turns = Turns()
        self.reader = PassageReader(model, threshold, precision)
        self.cfg = {"format_version": FORMAT_VERSION, "trained": False}
        self._optimizer: FusedAdamW | None = None

    def predict(self, docs: Iterable[Doc]) -> list[list[Record]]:
        self.require_weights()
        docs = list(docs)
        with self._turns.take():
            found = suggest(self.reader, docs)
        return [to_records(doc, pairs, "suggester") for doc, pairs in zip(docs, found, strict=True)]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Record]]) -> None:
        for doc, records in zip(docs, scores, strict=True):
            set_records(doc, supplied_records(doc) or records)
            doc._.golf_found = True

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from whole documents. `drop` is unused: dropout is a setting of the model."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "ArgumentFinder.update")
        passages = _passages(examples)
        if not passages:
            return losses
        with self._turns.take():
            batch = self.reader.batch(passages, is_train=is_tuned(self.model))
            batch = with_anchors(batch, make_targets(passages)[0])
            outputs, backprop = self.model.begin_update(batch)
            loss, gradients = self.get_loss(examples, outputs)
            d_states = backprop(gradients)
            if is_tuned(self.model):
                batch.states.backward(d_states)
            if sgd:
                self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Outputs) -> tuple[float, Outputs]:
        """`scores` are the model's outputs for the examples' passages and gold anchors."""
        device = scores["connective"].device
        targets = {name: x.to(device) for name, x in make_targets(_passages(examples))[1].items()}
        return with_gradients(lambda leaves: finder_loss(leaves, targets), scores)

    def finish_update(self, sgd: Optimizer) -> None:
        if is_tuned(self.model):
            rank, rate = self.model.attrs["lora_rank"], self.model.attrs["encoder_rate"]
            self._optimizer = self._optimizer or FusedAdamW(self.model, rank, rate)
            self._optimizer.step(sgd)
        else:
            self.model.get_ref("head").finish_update(sgd)
        self.cfg["trained"] = True

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, "ArgumentFinder.initialize")
        if not any(r.gold for eg in get_examples() for r in eg.reference._.discourse_relations):
            raise ValueError(f"'{self.name}' found no gold relations. {USER_DATA_HINT}")
        with self._turns.take():
            initialize_finder(self.model)
        self.reader.cache, self._optimizer = None if is_tuned(self.model) else {}, None
        self.cfg["trained"] = False

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        examples = list(examples)
        scores = self.scorer(examples, **kwargs)
        return as_span_scores(scores, examples) | scores

    def require_weights(self) -> None:
        if not self.cfg["trained"]:
            raise ValueError(f"The component '{self.name}' is untrained. Train it first.")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        with replacing_files(Path(path)) as scratch:
            super().to_disk(scratch, exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "ArgumentFinder":
        self.reader.cache = self._optimizer = None
        with self._turns.take():
            restore(self, super().from_bytes, bytes_data, exclude)
        return self

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ArgumentFinder":
        self.reader.cache = self._optimizer = None
        with self._turns.take():
            restore(self, super().from_disk, path, exclude)
        return self


def _passages(examples: Iterable[Example]) -> list[Passage]:
    return [p for example in examples for p in find_passages(example.reference) if p.tokens]


@Language.factory(
    FINDER_FACTORY,
    assigns=["doc._.discourse_relations"],
    default_config=Config().from_str(_DEFAULTS)["component"],
    default_score_weights={"golf_connectives_f": 0.5, "golf_arguments_overlap_f": 0.5},
)
def make_golf_finder(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    precision: Precision,
    scorer: Scorer | None = score_found,
) -> ArgumentFinder:
    return ArgumentFinder(
        nlp.vocab, model, name, threshold=threshold, precision=precision, scorer=scorer
    )
