"""The one object that is saved, shipped and loaded: a model, and all that goes with its weights."""

import copy
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
from spacy.util import registry
from thinc.api import Config, Model

from ..encoder.origin import origin_of
from ..encoder.shim import blank_transformer, clear_encoder
from ..finder.two_pass.model import FinderModel
from ..hierarchy import Hierarchy
from ..labeller.decoding import Offsets, Temperatures
from ..labeller.model import ARCHITECTURE
from ..versions import BUNDLE_VERSION, check_format_version, write_json
from . import shipped, two_pass
from .damage import explaining_damage

# What a trained model knows beside its weights, with the values of one that knows nothing.
_BLANK: dict[str, Any] = {
    "hierarchy": None,
    "types": [],
    "temperatures": [{}, {}],
    "offsets": {},
    "finder_threshold": None,
    "probability_weights": None,
    "min_probability": 0.0,
    "relation_types": ["Implicit"],
    "config": None,
    "seed": None,
    "version": None,
}


class Bundle:
    """`cfg` holds the plain values, and is what the pipe shows as its own `cfg`.

    `finder` is one with an encoder of its own. A finder over the model's encoder is one of the
    model's heads.
    """

    def __init__(
        self,
        model: Model,
        known: Mapping[str, Any] | None = None,
        *,
        finder: FinderModel | None = None,
        trained: bool = False,
    ) -> None:
        self.model = model
        self.finder = finder
        self.cfg = copy.deepcopy({key: (known or {}).get(key, x) for key, x in _BLANK.items()})
        self.cfg.update(format_version=BUNDLE_VERSION, trained=trained)
        self.hierarchy = Hierarchy(**self.cfg["hierarchy"]) if self.cfg["hierarchy"] else None
        # The name of a shipped model whose weights are still to be read.
        self.waiting: str | None = None

    @classmethod
    def for_training(
        cls,
        model: Model,
        hierarchy: Hierarchy,
        types: Sequence[str],
        relation_types: Sequence[str] | None,
        config: Config | None,
    ) -> "Bundle":
        known = {
            "hierarchy": hierarchy.to_dict(),
            "types": types,
            "relation_types": relation_types,
            # Where the data lay is no fact about the model.
            "config": config and {**config, "paths": dict.fromkeys(config.get("paths", ()))},
            "seed": torch.initial_seed(),
            "version": version("spacy-golf"),
        }
        return cls(model, json.loads(json.dumps(known, default=str)))

    @classmethod
    def from_shipped(cls, name: str, configured: Model) -> "Bundle":
        """Without its weights, since others from disk or from training may take their place."""
        meta = shipped.read_meta(name)
        bundle = cls(_model_for(meta, configured), meta)
        bundle.waiting = name
        return bundle

    @classmethod
    def from_parts(
        cls, read: Callable[[str], bytes], configured: Model, name: str, exclude: Collection[str]
    ) -> "Bundle":
        """`read` gives a part of the saved component `name`, as `to_parts` named them."""
        with explaining_damage(name):
            cfg = json.loads(read("cfg"))
            found = dict(cfg).get("format_version")
        check_format_version(found, f"The saved component '{name}'", BUNDLE_VERSION)
        with explaining_damage(name):
            bundle = cls(_model_for(cfg, configured), cfg, trained=cfg["trained"])
            if "model" not in exclude:
                clear_encoder(bundle.model.get_ref("transformer"))
                bundle.model.from_bytes(read("model"))
                # Version 1 has a threshold just where it has a finder.
                if cfg["finder_threshold" if found == 1 else "two_pass_finder"]:
                    bundle.finder = two_pass.finder_from_bytes(read("finder"))
        return bundle

    @property
    def architecture(self) -> str:
        """The registered name of the function that builds the model."""
        return self.model.attrs["architecture"]

    @property
    def types(self) -> list[str]:
        """Empty if the model predicts none."""
        return self.cfg["types"]

    @property
    def relation_types(self) -> list[str] | None:
        """The gold types that it learnt from."""
        return self.cfg["relation_types"]

    @property
    def temperatures(self) -> Temperatures:
        return self.cfg["temperatures"]

    @property
    def offsets(self) -> Offsets:
        return self.cfg["offsets"]

    @property
    def finder_threshold(self) -> float:
        return self.cfg["finder_threshold"]

    @finder_threshold.setter
    def finder_threshold(self, threshold: float) -> None:
        if not 0 < threshold < 1:
            raise ValueError(f"A finder's threshold must lie between 0 and 1, not {threshold}.")
        self.cfg["finder_threshold"] = threshold

    @property
    def probability_weights(self) -> Mapping[str, float] | None:
        return self.cfg["probability_weights"]

    @property
    def min_probability(self) -> float:
        """What a found relation needs, unless the pipe's setting says otherwise."""
        return self.cfg["min_probability"]

    @property
    def is_trained(self) -> bool:
        return self.cfg["trained"]

    def calibrate(self, temperatures: Temperatures, offsets: Offsets) -> None:
        self.cfg.update(temperatures=temperatures, offsets=offsets, probability_weights=None)

    def calibrate_relations(self, weights: Mapping[str, float] | None, least: float | None) -> None:
        """After `calibrate`, whose probabilities these weights build on."""
        least = self.min_probability if least is None else least
        self.cfg.update(probability_weights=weights, min_probability=least)

    def weights_changed(self) -> None:
        """Any calibration was for the earlier ones."""
        self.cfg["trained"] = True
        self.calibrate([{}, {}], {})

    def load_waiting(self, encoder: str | None) -> None:
        """`encoder` is a folder to read the encoder from, in place of the hub."""
        if self.waiting:
            shipped.load_shipped(self.model, self.waiting, encoder)
            if shipped.read_meta(self.waiting).get("finder"):
                self.finder = two_pass.load_shipped_finder(self.waiting, encoder)
            self.waiting, self.cfg["trained"] = None, True

    def ship(self, name: str, about: Mapping[str, Any]) -> None:
        """Store it inside the package. `about` goes into its meta.json, and has the last word."""
        known = {key: self.cfg[key] for key in _BLANK}
        finder = two_pass.ship_finder(self.finder, name) if self.finder else None
        shipped.save_shipped(self.model, name, {**known, "finder": finder, **about})
        if not finder:
            two_pass.remove_shipped_finder(name)

    def to_parts(self, exclude: Collection[str]) -> dict[str, bytes]:
        parts = {} if "cfg" in exclude else {"cfg": json.dumps(self._described()).encode()}
        return parts | {part: model.to_bytes() for part, model in self._models(exclude).items()}

    def to_disk(self, folder: Path, exclude: Collection[str] = ()) -> None:
        """A file for each part. Excluding "model" leaves the weights in `folder` as they are."""
        if "cfg" not in exclude:
            write_json(folder / "cfg", self._described())
        for part, model in self._models(exclude).items():
            model.to_disk(folder / part)

    def _models(self, exclude: Collection[str]) -> dict[str, Model]:
        models = {"model": self.model, "finder": self.finder}
        return {part: model for part, model in models.items() if model and "model" not in exclude}

    def _described(self) -> dict[str, Any]:
        return {
            **self.cfg,
            **shipped.describe_origin(origin_of(self.model.get_ref("transformer"))),
            "architecture": self.architecture,
            "two_pass_finder": self.finder is not None,
        }


def _model_for(described: Mapping[str, Any], configured: Model) -> Model:
    """A model that can take the stored weights: the config's own, unless it is another kind.

    The stored attrs and shapes replace a model's settings, except those for further training.
    """
    architecture = described.get("architecture", ARCHITECTURE)
    if architecture == configured.attrs["architecture"]:
        return configured
    settings = configured.attrs["settings"]
    build = registry.get("architectures", architecture)
    return build(blank_transformer(), dropout=settings.dropout, lora_rank=settings.lora_rank)
