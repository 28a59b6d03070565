"""Finding a model by name, package or folder."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import spacy
from spacy.language import Language

from ..model.finder import FinderModel
from ..model.shipped import read_meta, shipped_names

if TYPE_CHECKING:
    from .component import DiscourseLabeller
    from .finder import ArgumentFinder

FACTORY = "golf_discourse"
FINDER_FACTORY = "golf_finder"


def load_pipeline(model: str, **settings: Any) -> tuple[Language, "DiscourseLabeller"]:
    """A shipped model in a blank pipeline, or an installed or saved pipeline, and its component."""
    nlp = _load(model, settings)
    return nlp, find_component(nlp)


def load_finder(model: str) -> tuple[Language, "ArgumentFinder"]:
    nlp = _load(model, {})
    return nlp, _find(nlp, FINDER_FACTORY)


def load_finder_model(model: str, encoder: str | None) -> tuple[FinderModel, float]:
    """The model and threshold of a `golf_finder`, or of the one that a `golf_discourse` carries."""
    nlp = _load(model, {"encoder": encoder})
    if any(nlp.get_pipe_meta(name).factory == FINDER_FACTORY for name in nlp.pipe_names):
        finder = _find(nlp, FINDER_FACTORY)
        finder.require_weights()
        return finder.model, finder.reader.threshold
    component = find_component(nlp)
    component.require_weights()
    if component.finder is None:
        raise ValueError(f"'{model}' has no finder.")
    return component.finder, component.cfg["finder_threshold"]


def find_component(nlp: Language) -> "DiscourseLabeller":
    return _find(nlp, FACTORY)


def _load(model: str, settings: dict[str, Any]) -> Language:
    if model in shipped_names():
        nlp = spacy.blank(read_meta(model)["lang"])
        nlp.add_pipe(FACTORY, config={"pretrained": model, **settings})
        return nlp
    if spacy.util.is_package(model) or (Path(model) / "config.cfg").is_file():
        return spacy.load(model)
    raise ValueError(
        f"'{model}' is no shipped model ({', '.join(shipped_names())}), installed pipeline "
        f"or pipeline folder."
    )


def _find(nlp: Language, factory: str) -> Any:
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == factory:
            return nlp.get_pipe(name)
    raise ValueError(f"The pipeline {nlp.pipe_names} has no {factory} component.")
