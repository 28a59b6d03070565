"""The finder with an encoder of its own, which a bundle may carry beside its model."""

from dataclasses import asdict
from typing import Any

from ..encoder.origin import confirmed_origin, restore_encoder
from ..encoder.shim import blank_transformer, get_shim
from ..encoder.torch_layer import get_head, restore_head
from ..finder.two_pass.model import FinderModel, build_finder
from .shipped import (
    describe_origin,
    load_weights,
    read_meta,
    read_origin,
    save_weights,
    weights_file,
)

# In the meta of a model that no longer has such a finder: the model that still ships it.
STAND_IN = "two_pass_finder_in"


def finder_from_bytes(data: bytes) -> FinderModel:
    return build_finder(blank_transformer()).from_bytes(data)


def ship_finder(model: FinderModel, name: str) -> dict[str, Any]:
    """Write the head and any adapter, and describe the rest: the encoder is the hub's own."""
    transformer, head = model.get_ref("transformer"), get_head(model.get_ref("head"))
    origin = confirmed_origin(transformer, model.attrs["layers"])
    adapter = get_shim(transformer).stored_adapter
    if adapter:
        save_weights(name, "finder-adapter", adapter)
    save_weights(name, "finder", head.state_dict())
    return describe_origin(origin) | {
        "adapter": bool(adapter),
        "layers": model.attrs["layers"],
        "head": asdict(head.shape),
    }


def remove_shipped_finder(name: str) -> None:
    """That of an earlier model of this name."""
    for part in ("finder", "finder-adapter"):
        weights_file(name, part).unlink(missing_ok=True)


def load_shipped_finder(name: str, folder: str | None) -> FinderModel:
    """`folder` holds the labeller's encoder, which the finder's may be."""
    meta = read_meta(name)
    name = meta.get(STAND_IN) or name
    described = read_meta(name)["finder"]
    model = build_finder(blank_transformer(), described["layers"])
    restore_encoder(
        model.get_ref("transformer"),
        read_origin(described),
        load_weights(name, "finder-adapter") if described.get("adapter") else None,
        folder=folder if described["encoder"] == meta["encoder"] else None,
        max_layers=described["layers"],
    )
    restore_head(model.get_ref("head"), described["head"], load_weights(name, "finder"))
    return model
