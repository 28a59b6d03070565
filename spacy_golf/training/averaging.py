"""The average of models that were fine-tuned from one model."""

from collections.abc import Sequence

from ..encoder.lora import join_adapters, merge_adapter, shrink_adapter
from ..encoder.origin import origin_of
from ..encoder.shim import get_shim
from ..encoder.torch_layer import Outputs, get_head, head_layers
from ..store.bundle import Bundle


def average(
    bundles: Sequence[Bundle], last_share: float | None = None, rank: int | None = None
) -> None:
    """Give the first of these loaded bundles the mean of their weights, and no calibration.

    last_share: that of the last bundle, in place of an equal one.
    rank: the highest that the adapter may have. The exact mean has the sum of all their ranks.
    """
    first, *others = bundles
    origins = [origin_of(bundle.model.get_ref("transformer")) for bundle in bundles]
    starts = {tuple(origin.fingerprint) for origin in origins if origin.fingerprint}
    if len(starts) > 1 or any(_kind(bundle) != _kind(first) for bundle in others):
        raise ValueError("The models must have the same labels, architecture and encoder.")
    last = 1 / len(bundles) if last_share is None or not others else last_share
    shares = [(1 - last) / len(others) for _ in others] + [last]
    shims = [get_shim(bundle.model.get_ref("transformer")) for bundle in bundles]
    target = shims[0]
    if all(shim.stored_adapter for shim in shims):
        adapters = [x.stored_adapter for x, share in zip(shims, shares, strict=True) if share]
        adapter = join_adapters(adapters, list(filter(None, shares)))
        adapter = shrink_adapter(adapter, rank) if rank else adapter
        merge_adapter(target.encoder, target.stored_adapter, sign=-1)
        merge_adapter(target.encoder, adapter)
    else:
        adapter = {}
        target.encoder.load_state_dict(_mean([x.encoder.state_dict() for x in shims], shares))
    target.forget_encoder()
    target.stored_adapter = adapter
    for ref in head_layers(first.model):
        heads = [get_head(bundle.model.get_ref(ref)) for bundle in bundles]
        heads[0].load_state_dict(_mean([head.state_dict() for head in heads], shares))
    first.weights_changed()


def _kind(bundle: Bundle) -> tuple:
    width = bundle.model.get_ref("transformer").get_dim("nO")
    return bundle.cfg["hierarchy"], bundle.types, bundle.architecture, width


def _mean(weights: Sequence[Outputs], shares: Sequence[float]) -> Outputs:
    return {
        name: sum((x * each[name] for each, x in zip(weights, shares, strict=True)), 0 * first)
        if first.is_floating_point()
        else first
        for name, first in weights[0].items()
    }
