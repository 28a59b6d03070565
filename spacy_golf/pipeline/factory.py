"""The factory that spaCy finds by entry point."""

from spacy.language import Language
from thinc.api import Config, Model

from ..encoder.precision import Precision
from ..labeller.decoding import Decoding
from ..labeller.loss import GolfLoss
from ..store.names import default_model
from .component import DiscourseLabeller
from .loading import FACTORY
from .scorer import Scorer
from .suggesters import Suggester

_DEFAULTS = """
[component]
pretrained = "auto"
encoder = null
arg1_key = "arg1"
arg2_key = "arg2"
relation_types = ["Implicit"]
decoding = "path"
precision = "auto"
max_batch_tokens = null
suggester = null
threshold = 0.0
min_probability = null
phrasal = false

[component.scorer]
@scorers = "spacy_golf.scorer.v1"

[component.loss]
@losses = "spacy_golf.GOLFLoss.v1"
local_views = 1
local_normalize = true

[component.model]
@architectures = "spacy_golf.GOLF.v1"
input_form = "slot"
normalize = true
lora_rank = 16

[component.model.transformer]
@architectures = "spacy-transformers.TransformerModel.v3"
name = "FacebookAI/roberta-base"

[component.model.transformer.get_spans]
@span_getters = "spacy-transformers.doc_spans.v1"
"""


@Language.factory(
    FACTORY,
    assigns=["doc._.discourse_relations"],
    default_config=Config().from_str(_DEFAULTS)["component"],
    default_score_weights={
        f"golf_{level}_{metric}": 1.0
        for level in ("top", "second", "connective")
        for metric in ("acc", "f")
    },
)
def make_golf_discourse(
    nlp: Language,
    name: str,
    model: Model,
    loss: GolfLoss,
    suggester: Suggester | None,
    threshold: float,
    scorer: Scorer | None,
    pretrained: str | None,
    encoder: str | None,
    arg1_key: str,
    arg2_key: str,
    relation_types: list[str] | None,
    decoding: Decoding,
    precision: Precision,
    max_batch_tokens: int | None,
    min_probability: float | None = None,
    phrasal: bool = False,
) -> DiscourseLabeller:
    return DiscourseLabeller(
        nlp.vocab,
        model,
        name,
        loss=loss,
        suggester=suggester,
        threshold=threshold,
        scorer=scorer,
        pretrained=default_model(nlp.lang) if pretrained == "auto" else pretrained,
        encoder=encoder,
        arg1_key=arg1_key,
        arg2_key=arg2_key,
        relation_types=relation_types,
        decoding=decoding,
        precision=precision,
        max_batch_tokens=max_batch_tokens,
        min_probability=min_probability,
        phrasal=phrasal,
    )
