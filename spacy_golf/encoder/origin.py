"""Which weights an encoder started from. An adapter on others gives wrong labels without a sign."""

from typing import NamedTuple

import torch
from thinc.api import Model

from .hub import cached_revision, downloaded, load_encoder
from .lora import linear_layers
from .shim import blank_transformer, get_shim, set_encoder


class Origin(NamedTuple):
    name: str
    revision: str | None = None
    """A commit on the hub. A folder has none."""
    fingerprint: list[float] | None = None


def origin_of(transformer: Model) -> Origin:
    """A model of format version 1 knows only the name."""
    return Origin(transformer.attrs["name"], *transformer.attrs.get("origin") or ())


def set_origin(transformer: Model, origin: Origin) -> None:
    transformer.attrs.update(name=origin.name, origin=list(origin[1:]))


def start_encoder(transformer: Model, name: str, max_layers: int | None = None) -> None:
    """For training: at the `revision` in the transformer's config, or else the hub's newest."""
    shim = get_shim(transformer)
    objects = load_encoder(name, shim.tokenizer_config, shim.transformer_config, max_layers)
    revision = cached_revision(name, shim.transformer_config.get("revision"))
    set_encoder(transformer, name, objects)
    set_origin(transformer, Origin(name, revision, fingerprint(objects.transformer)))


def restore_encoder(
    transformer: Model,
    origin: Origin,
    adapter: dict[str, torch.Tensor] | None,
    *,
    folder: str | None = None,
    max_layers: int | None = None,
) -> None:
    """The encoder that `adapter` was trained on, from `folder` or else from the hub."""
    source = folder or downloaded(origin.name, origin.revision)
    objects = load_encoder(source, {}, {"revision": origin.revision}, max_layers)
    found = fingerprint(objects.transformer)
    if origin.fingerprint and not _match(found, origin.fingerprint, 1e-3):
        raise ValueError(
            f"'{folder or origin.name}' does not hold the weights of {origin.name} that this "
            f"model was trained on" + (f", at {origin.revision}." if origin.revision else ".")
        )
    set_encoder(transformer, origin.name, objects, adapter)
    set_origin(transformer, origin._replace(fingerprint=found))


def confirmed_origin(transformer: Model, max_layers: int | None = None) -> Origin:
    """The whole origin, after rebuilding the encoder from it and the adapter alone."""
    origin, shim, blank = origin_of(transformer), get_shim(transformer), blank_transformer()
    origin = origin._replace(revision=origin.revision or cached_revision(origin.name))
    restore_encoder(blank, origin, shim.stored_adapter, max_layers=max_layers)
    if not _match(fingerprint(get_shim(blank).encoder), fingerprint(shim.encoder), 1e-6):
        raise ValueError("This model was not trained straight from its hub encoder.")
    return origin_of(blank)


def fingerprint(encoder: torch.nn.Module) -> list[float]:
    """A few weights of the last layer."""
    return list(linear_layers(encoder).values())[-1].weight.detach().flatten()[:16].tolist()


def _match(first: list[float], second: list[float], tolerance: float) -> bool:
    return torch.allclose(torch.tensor(first), torch.tensor(second), atol=tolerance)
