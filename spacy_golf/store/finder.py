"""A trained finder inside a saved or shipped `golf_discourse`."""

from dataclasses import asdict
from typing import Any

from spacy_transformers.layers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans

from ..encoder.hub import downloaded
from ..encoder.shim import get_shim
from ..encoder.torch_layer import get_head, restore_head
from ..finder.two_pass.model import FinderModel, build_finder, load_lower_layers
from .shipped import load_weights, read_meta, save_weights


def finder_from_bytes(data: bytes) -> FinderModel:
    return _blank().from_bytes(data)


def ship_finder(model: FinderModel, name: str) -> dict[str, Any]:
    """Write the head and any adapter, and describe the rest: the encoder is the hub's own."""
    adapter = get_shim(model.get_ref("transformer")).stored_adapter
    if adapter:
        save_weights(name, "finder-adapter", adapter)
    save_weights(name, "finder", get_head(model.get_ref("head")).state_dict())
    return {
        "encoder": model.get_ref("transformer").attrs["name"],
        "adapter": bool(adapter),
        "layers": model.attrs["layers"],
        "head": asdict(get_head(model.get_ref("head")).shape),
    }


def load_shipped_finder(name: str, folder: str | None) -> FinderModel:
    """`folder` holds the labeller's encoder, which the finder's may be."""
    meta = read_meta(name)
    described = meta["finder"]
    model = _blank(described["layers"])
    encoder = described["encoder"]
    source = folder if folder and encoder == meta["encoder"] else downloaded(encoder)
    adapter = load_weights(name, "finder-adapter") if described.get("adapter") else None
    load_lower_layers(model, encoder, source, adapter)
    restore_head(model.get_ref("head"), described["head"], load_weights(name, "finder"))
    return model


def _blank(layers: int = 1) -> FinderModel:
    return build_finder(TransformerModel("", get_doc_spans), layers)
