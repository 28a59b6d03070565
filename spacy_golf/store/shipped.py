"""Shipped models: a LoRA adapter and a head, in half precision, over an encoder from the hub."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import srsly
import torch
from safetensors.torch import load_file, save_file

from ..atomic import replacing
from ..encoder.hub import downloaded, load_encoder
from ..encoder.lora import linear_layers, merge_adapter
from ..encoder.shim import get_shim, set_encoder
from ..encoder.torch_layer import get_head, restore_head
from ..labeller.model import GolfModel
from ..versions import check_format_version, write_json

SHIPPED = Path(__file__).parent.parent / "pretrained"


def shipped_names() -> list[str]:
    return sorted(meta.parent.name for meta in SHIPPED.glob("*/meta.json"))


def read_meta(name: str) -> dict[str, Any]:
    if name not in shipped_names():
        raise ValueError(
            f"No shipped model is called {name!r}. Set `pretrained` to one of "
            f"{shipped_names()}, or to null to train your own."
        )
    meta: Any = srsly.read_json(SHIPPED / name / "meta.json")
    check_format_version(meta.get("format_version"), f"The shipped model {name!r}")
    return meta


def load_weights(name: str, part: str) -> dict[str, torch.Tensor]:
    return load_file(SHIPPED / name / f"{part}.safetensors")


def save_weights(name: str, part: str, weights: dict[str, torch.Tensor]) -> None:
    with replacing(SHIPPED / name / f"{part}.safetensors") as scratch:
        save_file({key: tensor.half() for key, tensor in weights.items()}, scratch)


def load_shipped(model: GolfModel, name: str, encoder: str | None) -> None:
    """Fill `model`, reading the encoder from the folder `encoder` if there is one."""
    meta = read_meta(name)
    objects = load_encoder(encoder or downloaded(meta["encoder"]), {}, {})
    if not torch.allclose(
        _fingerprint(objects.transformer), torch.tensor(meta["encoder_fingerprint"]), atol=1e-3
    ):
        raise ValueError(
            f"'{encoder or meta['encoder']}' does not hold the weights of {meta['encoder']} "
            f"that {name} was trained on."
        )
    adapter = load_weights(name, "adapter")
    set_encoder(model.get_ref("transformer"), meta["encoder"], objects, adapter)
    restore_head(model.get_ref("head"), meta["head"], load_weights(name, "head"))
    model.attrs["input"] = meta["input"]


def save_shipped(model: GolfModel, name: str, about: dict[str, Any]) -> None:
    """Write a model that was trained with LoRA and then loaded from disk."""
    transformer: Any = model.get_ref("transformer")
    adapter = get_shim(transformer).stored_adapter
    if not adapter:
        raise ValueError("Only a model that was trained with `lora_rank` above 0 can be shipped.")
    base = load_encoder(transformer.attrs["name"], {}, {}).transformer
    fingerprint = _fingerprint(base).tolist()
    merge_adapter(base, adapter)
    if not torch.allclose(_fingerprint(base), _fingerprint(transformer.transformer), atol=1e-6):
        raise ValueError("This model was not trained straight from its hub encoder.")
    head = get_head(model.get_ref("head"))
    save_weights(name, "adapter", adapter)
    save_weights(name, "head", head.state_dict())
    meta = {
        **about,
        "encoder": transformer.attrs["name"],
        "encoder_fingerprint": fingerprint,
        "input": model.attrs["input"],
        "head": asdict(head.shape),
    }
    write_json(SHIPPED / name / "meta.json", meta)


def _fingerprint(encoder: torch.nn.Module) -> torch.Tensor:
    """A few weights: an adapter on the wrong encoder would give wrong labels without a sign."""
    return list(linear_layers(encoder).values())[-1].weight.detach().flatten()[:16].cpu().clone()
