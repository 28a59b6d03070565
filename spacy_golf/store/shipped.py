"""Shipped models: the heads, with a LoRA adapter for an encoder on the hub or a whole encoder."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import srsly
import torch
from safetensors.torch import load_file, save_file
from thinc.api import Model

from ..atomic import replacing
from ..encoder.hub import load_encoder
from ..encoder.lora import with_blank_idle_factors
from ..encoder.origin import Origin, confirmed_origin, origin_of, restore_encoder, set_origin
from ..encoder.shim import get_shim, set_encoder
from ..encoder.torch_layer import get_head, head_layers, restore_head
from ..versions import BUNDLE_VERSION, check_format_version, write_json
from .compact import compact, expand

SHIPPED = Path(__file__).parent.parent / "pretrained"
_ORIGIN_KEYS = ("encoder", "encoder_revision", "encoder_fingerprint")


def shipped_names() -> list[str]:
    return sorted(meta.parent.name for meta in SHIPPED.glob("*/meta.json"))


def read_meta(name: str) -> dict[str, Any]:
    if name not in shipped_names():
        raise ValueError(
            f"No shipped model is called {name!r}. Set `pretrained` to one of "
            f"{shipped_names()}, or to null to train your own."
        )
    meta: Any = srsly.read_json(SHIPPED / name / "meta.json")
    check_format_version(meta.get("format_version"), f"The shipped model {name!r}", BUNDLE_VERSION)
    return meta


def weights_file(name: str, part: str) -> Path:
    return SHIPPED / name / f"{part}.safetensors"


def load_weights(name: str, part: str) -> dict[str, torch.Tensor]:
    return expand(load_file(weights_file(name, part)))


def save_weights(name: str, part: str, weights: dict[str, torch.Tensor]) -> None:
    with replacing(weights_file(name, part)) as scratch:
        save_file(compact(weights), scratch)


def load_shipped(model: Model, name: str, encoder: str | None) -> None:
    """Fill `model`, reading a hub encoder from the folder `encoder` if there is one."""
    meta = read_meta(name)
    if meta["format_version"] == 1:
        meta |= {"heads": {"head": meta["head"]}, "attrs": {"input": meta["input"]}}
    transformer, origin = model.get_ref("transformer"), read_origin(meta)
    if meta.get("whole"):
        folder, weights = str(SHIPPED / name / "encoder"), load_weights(name, "encoder")
        set_encoder(transformer, origin.name, load_encoder(folder, {}, {}, weights=weights))
        set_origin(transformer, origin)
    else:
        restore_encoder(transformer, origin, load_weights(name, "adapter"), folder=encoder)
    for ref, shape in meta["heads"].items():
        restore_head(model.get_ref(ref), shape, load_weights(name, _part_of(ref)))
    model.attrs.update(meta["attrs"])


def save_shipped(model: Model, name: str, about: dict[str, Any]) -> None:
    """Write a model that was loaded from disk. One that was trained without LoRA ships whole."""
    transformer = model.get_ref("transformer")
    is_whole = not get_shim(transformer).stored_adapter
    origin = (_save_encoder if is_whole else _save_adapter)(transformer, name)
    heads = {ref: get_head(layer) for ref, layer in head_layers(model).items()}
    for ref, head in heads.items():
        save_weights(name, _part_of(ref), head.state_dict())
    plain = dict | list | str | int | float
    meta = {
        **about,
        **describe_origin(origin),
        "whole": is_whole,
        "format_version": BUNDLE_VERSION,
        "architecture": model.attrs["architecture"],
        "attrs": {key: value for key, value in model.attrs.items() if isinstance(value, plain)},
        "heads": {ref: asdict(head.shape) for ref, head in heads.items()},
    }
    write_json(SHIPPED / name / "meta.json", meta)


def describe_origin(origin: Origin) -> dict[str, Any]:
    return dict(zip(_ORIGIN_KEYS, origin, strict=True))


def read_origin(described: dict[str, Any]) -> Origin:
    return Origin._make(map(described.get, _ORIGIN_KEYS))


def _save_adapter(transformer: Model, name: str) -> Origin:
    origin = confirmed_origin(transformer)
    save_weights(name, "adapter", with_blank_idle_factors(get_shim(transformer).stored_adapter))
    weights_file(name, "encoder").unlink(missing_ok=True)
    shutil.rmtree(SHIPPED / name / "encoder", ignore_errors=True)
    return origin


def _save_encoder(transformer: Model, name: str) -> Origin:
    objects, folder = get_shim(transformer).objects, SHIPPED / name / "encoder"
    save_weights(name, "encoder", objects.transformer.state_dict())
    objects.transformer.config.save_pretrained(folder)
    objects.tokenizer.save_pretrained(folder)
    weights_file(name, "adapter").unlink(missing_ok=True)
    return origin_of(transformer)


def _part_of(ref: str) -> str:
    return ref if ref == "head" else f"{ref}-head"
