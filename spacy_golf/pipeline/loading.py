"""Finding a model by name, package or folder."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import spacy
from spacy.language import Language

from ..model.shipped import read_meta, shipped_names

if TYPE_CHECKING:
    from .component import DiscourseLabeller

FACTORY = "golf_discourse"


def load_pipeline(model: str, **settings: Any) -> tuple[Language, "DiscourseLabeller"]:
    """A shipped model in a blank pipeline, or an installed or saved pipeline, and its component."""
    if model in shipped_names():
        nlp = spacy.blank(read_meta(model)["lang"])
        nlp.add_pipe(FACTORY, config={"pretrained": model, **settings})
    elif spacy.util.is_package(model) or (Path(model) / "config.cfg").is_file():
        nlp = spacy.load(model)
    else:
        raise ValueError(
            f"'{model}' is no shipped model ({', '.join(shipped_names())}), installed pipeline "
            f"or pipeline folder."
        )
    return nlp, find_component(nlp)


def find_component(nlp: Language) -> "DiscourseLabeller":
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == FACTORY:
            component: Any = nlp.get_pipe(name)
            return component
    raise ValueError(f"The pipeline {nlp.pipe_names} has no {FACTORY} component.")
