"""The architectures and losses of configs/paper-base.cfg and configs/one-pass.cfg."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Config

from ..recommending import fill_template
from .toys import gold_docs, gold_pairs

_PAIR_SCORES = {
    f"golf_{level}_{kind}": None
    for level in ("top", "second", "connective")
    for kind in ("acc", "f")
}


class Recipe(NamedTuple):
    name: str
    sections: dict[str, Any]
    """How it differs from the template."""
    corpus: Callable[[Language], list[Doc]]
    score: str
    """What chooses its best model."""
    toy_steps: int
    toy_settings: dict[str, Any]
    """What suits it to a tiny encoder."""

    def config(self, encoder: str, corpus: Path, settings: dict[str, Any]) -> Config:
        """The corpus is also the dev set. `settings` have dotted names."""
        weights = {"training": {"score_weights": _PAIR_SCORES | {self.score: 1.0}}}
        paths = {"paths.train": str(corpus), "paths.dev": str(corpus), "vars.encoder": encoder}
        return fill_template(paths | {"nlp.lang": "en"} | settings, self.sections, weights)


PAPER = Recipe(
    "paper's recipe",
    {
        "vars": {"batch_size": 32},
        "components": {
            "golf_discourse": {
                "decoding": "independent",
                "model": {"input_form": "pair", "normalize": False, "lora_rank": 0},
                "loss": {"local_views": 2, "local_normalize": False},
            }
        },
        "training": {"optimizer": {"learn_rate": 1e-5, "grad_clip": 0.0}},
        "initialize": {"components": {"golf_discourse": {"depth": 2}}},
    },
    gold_pairs,
    "golf_second_acc",
    60,
    {},
)
PARSER = Recipe(
    "one-pass parser",
    {
        "components": {
            "golf_discourse": {
                "model": {
                    "@architectures": "spacy_golf.GOLF.v2",
                    "frozen_layers": 4,
                    "transformer": {
                        "@architectures": "spacy-transformers.TransformerModel.v3",
                        "name": "${vars.encoder}",
                        "get_spans": {"@span_getters": "spacy-transformers.doc_spans.v1"},
                    },
                }
            }
        },
        "corpora": {
            "train": {"@readers": "spacy_golf.Documents.v1", "path": "${paths.train}"},
            "dev": {"@readers": "spacy.Corpus.v1", "path": "${paths.dev}"},
        },
        "training": {
            "batcher": {"@batchers": "spacy.batch_by_words.v1", "size": 400, "tolerance": 0.2},
            "optimizer": {"learn_rate": 4e-4},
        },
        "initialize": {"components": {"golf_discourse": {"types": True}}},
    },
    gold_docs,
    "golf_relation_f",
    80,
    {
        "components.golf_discourse.model.frozen_layers": 1,
        "components.golf_discourse.model.finder_width": 32,
        "components.golf_discourse.model.finder_rate": 2.0,
    },
)
RECIPES = (PAPER, PARSER)
