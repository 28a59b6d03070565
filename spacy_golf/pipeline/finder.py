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
from ..encoder.torch_layer import with_gradients
from ..finder.two_pass.model import FinderModel, initialize_finder, is_tuned
from ..finder.two_pass.network import finder_loss
from ..finder.two_pass.passages import find_passages
from ..finder.two_pass.reading import PassageReader, with_anchors
from ..finder.two_pass.suggesting import suggest
from ..finder.two_pass.targets import make_targets
from ..relations import Record, set_records
from ..relations.docbin import USER_DATA_HINT
from ..scoring.parsing import ParsingCounts, as_gold, as_predicted
from ..store.restoring import restore
from ..versions import FORMAT_VERSION
from .arguments import supplied_records, to_records
from .loading import FINDER_FACTORY
from .threads import keep_threads_usable

_DEFAULTS = """
[component]
threshold = 0.5
precision = "auto"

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
    ) -> None:
        if not 0 < threshold < 1:
            raise ValueError(f"`threshold` must lie between 0 and 1, not {threshold}.")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.reader = PassageReader(model, threshold, precision)
        self.cfg = {"format_version": FORMAT_VERSION, "trained": False}
        self._optimizer: FusedAdamW | None = None

    def predict(self, docs: Iterable[Doc]) -> list[list[Record]]:
        self.require_weights()
        docs = list(docs)
        found = suggest(self.reader, docs)
        return [to_records(doc, pairs, "suggester") for doc, pairs in zip(docs, found, strict=True)]

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Record]]) -> None:
        for doc, records in zip(docs, scores, strict=True):
            set_records(doc, supplied_records(doc) or records)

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
        passages = [p for each in examples for p in find_passages(each.reference) if p.tokens]
        if not passages:
            return losses
        anchors, targets = make_targets(passages)
        batch = with_anchors(self.reader.batch(passages, is_train=is_tuned(self.model)), anchors)
        targets = {name: target.to(batch.states.device) for name, target in targets.items()}
        outputs, backprop = self.model.begin_update(batch)
        loss, gradients = with_gradients(lambda leaves: finder_loss(leaves, targets), outputs)
        d_states = backprop(gradients)
        if is_tuned(self.model):
            batch.states.backward(d_states)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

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
        initialize_finder(self.model)
        self.reader.cache, self._optimizer = None if is_tuned(self.model) else {}, None
        self.cfg["trained"] = False

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        counts = ParsingCounts()
        for example in examples:
            found, text = example.predicted._.discourse_relations, example.text
            gold = as_gold(example.reference._.discourse_relations, text)
            counts.add(as_predicted(found, text), gold)
        return {
            f"golf_{name}_{key}": scores[key]
            for name, scores in counts.scores().items()
            if name in ("connectives", "arguments_exact", "arguments_overlap")
            for key in "prf"
        }

    def require_weights(self) -> None:
        keep_threads_usable()
        if not self.cfg["trained"]:
            raise ValueError(f"The component '{self.name}' is untrained. Train it first.")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        with replacing_files(Path(path)) as scratch:
            super().to_disk(scratch, exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "ArgumentFinder":
        self.reader.cache = self._optimizer = None
        restore(self, super().from_bytes, bytes_data, exclude)
        return self

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ArgumentFinder":
        self.reader.cache = self._optimizer = None
        restore(self, super().from_disk, path, exclude)
        return self


@Language.factory(
    FINDER_FACTORY,
    assigns=["doc._.discourse_relations"],
    default_config=Config().from_str(_DEFAULTS)["component"],
    default_score_weights={"golf_connectives_f": 0.5, "golf_arguments_overlap_f": 0.5},
)
def make_golf_finder(
    nlp: Language, name: str, model: Model, threshold: float, precision: Precision
) -> ArgumentFinder:
    return ArgumentFinder(nlp.vocab, model, name, threshold=threshold, precision=precision)
