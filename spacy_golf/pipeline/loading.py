"""Models by name, package or folder."""

import hashlib
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import spacy
from spacy.language import Language

from ..corpora.conversion import blank_pipeline
from ..corpora.files import file_digest, find_files
from ..devices import use_gpu
from ..finder.two_pass.reading import PassageReader
from ..store import shipped
from ..store.names import default_model
from ..store.shipped import read_meta, shipped_names
from ..store.two_pass import STAND_IN, load_shipped_finder

if TYPE_CHECKING:
    from .component import DiscourseLabeller

FACTORY = "golf_discourse"
FINDER_FACTORY = "golf_finder"


def load_pipeline(
    model: str, lang: str | None = None, **settings: Any
) -> tuple[Language, "DiscourseLabeller"]:
    """A shipped model in a blank pipeline, or an installed or saved pipeline, and its component."""
    nlp = _load(model, settings, lang)
    if lang and lang != nlp.lang and model not in shipped_names():
        raise ValueError(
            f"--lang is for shipped models. '{model}' has its own tokenizer, for '{nlp.lang}'."
        )
    return nlp, find_component(nlp)


def load_for_prediction(
    model: str, encoder: str | None, gpu_id: int, precision: Any = None, lang: str | None = None
) -> tuple[Language, "DiscourseLabeller"]:
    """At the model's own precision if none is given."""
    use_gpu(gpu_id)
    nlp, component = load_pipeline(model, lang, encoder=encoder)
    component.precision = precision or component.precision
    return nlp, component


def model_digest(model: str) -> str:
    """Of the files of a shipped model, package or folder."""
    digests = [file_digest(file) for file in find_files(_folder(model)) if file.suffix != ".pyc"]
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def load_finder(model: str, encoder: str | None = None) -> tuple[Language, PassageReader]:
    """A pipeline's `golf_finder`, or the finder that its `golf_discourse` carries."""
    nlp = _load(model, {"encoder": encoder})
    if model in shipped_names() and (keeper := read_meta(model).get(STAND_IN)):
        threshold = read_meta(keeper)["finder_threshold"]
        return nlp, PassageReader(load_shipped_finder(model, encoder), threshold, "auto")
    if any(nlp.get_pipe_meta(name).factory == FINDER_FACTORY for name in nlp.pipe_names):
        finder = _find(nlp, FINDER_FACTORY)
        finder.require_weights()
        return nlp, finder.reader
    component = find_component(nlp)
    component.require_weights()
    if component.finder is None:
        raise ValueError(f"'{model}' has no finder that another model can use.")
    return nlp, PassageReader(component.finder, component.bundle.finder_threshold, "auto")


def ship(component: "DiscourseLabeller", name: str, about: dict[str, Any]) -> None:
    """Store a trained component inside the package, where `name` finds it."""
    component.require_weights()
    component.bundle.ship(name, {"relation_types": component.relation_types} | about)


def check_language(name: str, lang: str | None) -> None:
    """Of a shipped model in a pipeline. "xx" is spaCy's code for any language."""
    known = read_meta(name)["lang"]
    if lang and lang != known and "xx" not in (lang, known):
        warnings.warn(
            f"'{name}' has learnt only the language '{known}', and this pipeline's is '{lang}'. "
            f"Its relations will be guesses. '{default_model(lang)}' reads many languages.",
            stacklevel=1,
        )


def find_component(nlp: Language) -> "DiscourseLabeller":
    return _find(nlp, FACTORY)


def _load(model: str, settings: dict[str, Any], lang: str | None = None) -> Language:
    if model in shipped_names():
        nlp = blank_pipeline(lang or read_meta(model)["lang"])
        nlp.add_pipe(FACTORY, config={"pretrained": model, **settings})
        return nlp
    folder = _folder(model)
    try:
        return spacy.load(folder if folder == Path(model) else model)
    except ValueError as error:
        raise ValueError(f"Can't load the pipeline '{model}'. {error}") from error


def _folder(model: str) -> Path:
    if model in shipped_names():
        return shipped.SHIPPED / model
    if model in spacy.util.get_installed_models():
        return spacy.util.get_package_path(model)
    if (Path(model) / "config.cfg").is_file():
        return Path(model)
    raise ValueError(
        f"'{model}' is no shipped model ({', '.join(shipped_names())}), installed pipeline "
        f"or pipeline folder."
    )


def _find(nlp: Language, factory: str) -> Any:
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == factory:
            return nlp.get_pipe(name)
    raise ValueError(f"The pipeline {nlp.pipe_names} has no {factory} component.")
