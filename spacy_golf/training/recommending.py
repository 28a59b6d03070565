"""A training config that suits a corpus and the hardware."""

from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from spacy.util import dot_to_dict, load_config, load_model_from_config
from spacy.vocab import Vocab
from thinc.api import Config

from ..relations.docbin import read_gold
from ..relations.records import main_type

_TEMPLATE = Path(__file__).with_name("template.cfg")
_COMPONENT = "components.golf_discourse"
_LEAST_STEPS = 400
_EPOCHS = range(3, 21)


class Recipe(NamedTuple):
    encoder: str
    input_form: str
    learn_rate: float


_RECIPES = {
    "en": {
        "fast": Recipe("sentence-transformers/all-MiniLM-L6-v2", "slot", 1e-3),
        "base": Recipe("FacebookAI/roberta-base", "slot", 4e-4),
        "large": Recipe("FacebookAI/roberta-large", "slot", 3e-4),
    },
    "xx": {
        "fast": Recipe("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "pair", 1e-3),
        "base": Recipe("FacebookAI/xlm-roberta-base", "slot", 4e-4),
        "large": Recipe("FacebookAI/xlm-roberta-large", "slot", 3e-4),
    },
}


def recommend(
    corpus: Path,
    lang: str,
    size: str,
    encoder: str | None,
    hierarchy: str | None,
    start_from: str | None = None,
) -> Config:
    files = {split: corpus.resolve() / f"{split}.spacy" for split in ("train", "dev")}
    for file in files.values():
        if not file.is_file():
            raise ValueError(
                f"{file} is missing. Make it with `spacy-golf convert`; for data without splits, "
                f"add --splits documents."
            )
    golds = [gold for _, gold in read_gold(files["train"], Vocab(), None, senseless=True)]
    labels = [label for gold in golds for label in gold.labels]
    if not labels:
        raise ValueError(f"{files['train']} holds no relation with a gold sense.")
    has_types = len({main_type(gold.type) for gold in golds} - {None}) > 1
    recipe = _RECIPES.get(lang, _RECIPES["xx"])[size]
    config = load_config(_TEMPLATE)
    steps = ceil(len(golds if has_types else labels) / config["vars"]["batch_size"])
    settings: dict[str, Any] = {
        **{f"paths.{split}": str(file) for split, file in files.items()},
        "nlp.lang": lang,
        "vars.encoder": encoder or recipe.encoder,
        "vars.epochs": min(max(ceil(_LEAST_STEPS / steps), _EPOCHS[0]), _EPOCHS[-1]),
        "corpora.train.senseless": has_types,
        "corpora.dev.senseless": has_types,
        "training.eval_frequency": steps,
        "training.optimizer.learn_rate": recipe.learn_rate,
    }
    if not any("." in label.sense for label in labels):
        settings |= {f"training.score_weights.golf_second_{key}": None for key in ("acc", "f")}
    if start_from:
        start_from = str(Path(start_from).resolve()) if Path(start_from).exists() else start_from
        settings |= _going_on_from(start_from)
    else:
        settings[f"{_COMPONENT}.model.input_form"] = recipe.input_form
    filled = fill_template(settings)
    filled["initialize"]["components"]["golf_discourse"] = {
        "hierarchy": hierarchy,
        "types": has_types,
        "start_from": start_from,
        "finder": None,
    }
    return filled


def _going_on_from(start: str) -> dict[str, Any]:
    from ..encoder.origin import origin_of
    from ..pipeline.loading import load_pipeline

    source = load_pipeline(start)[1]
    source.require_weights()
    name = origin_of(source.model.get_ref("transformer")).name
    # A config that names an architecture gets none of the factory's defaults below it.
    transformer = {
        "@architectures": "spacy-transformers.TransformerModel.v3",
        "name": "${vars.encoder}",
        "get_spans": {"@span_getters": "spacy-transformers.doc_spans.v1"},
    }
    model = {"@architectures": source.bundle.architecture, "transformer": transformer}
    return {"vars.encoder": name, f"{_COMPONENT}.model": model}


def fill_template(settings: dict[str, Any], *sections: dict[str, Any]) -> Config:
    """A whole config: the template, then any nested `sections`, then the dotted `settings`."""
    config = load_config(_TEMPLATE)
    for changes in (*sections, dot_to_dict(settings)):
        config = config.merge(changes)
    return load_model_from_config(config, auto_fill=True).config
