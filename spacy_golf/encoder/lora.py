"""Low-rank adapters on the encoder's linear layers. peft is slow to import: only training does."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from .fast.adapted import AdaptedLinear

_NAME = "default"
_ALPHA_PER_RANK = 2


def linear_layers(encoder: nn.Module) -> dict[str, nn.Linear]:
    """The linear layers on the way to the hidden states."""
    return {
        name: layer
        for name, layer in encoder.named_modules()
        if isinstance(layer, nn.Linear) and not name.startswith("pooler")
    }


def add_adapter(encoder: nn.Module, rank: int) -> None:
    """Wrap the linear layers in place and freeze everything but the adapter."""
    from peft import LoraConfig, LoraModel

    config = LoraConfig(
        r=rank, lora_alpha=_ALPHA_PER_RANK * rank, target_modules=list(linear_layers(encoder))
    )
    LoraModel(encoder, config, _NAME)


def adapter_weights(encoder: nn.Module) -> dict[str, Tensor]:
    return {name: p.detach() for name, p in encoder.named_parameters() if ".lora_" in name}


def adapter_rank(weights: Mapping[str, Tensor]) -> int:
    return next((len(down) for name, down in weights.items() if ".lora_A." in name), 0)


def join_adapters(
    adapters: Sequence[Mapping[str, Tensor]], shares: Sequence[float]
) -> dict[str, Tensor]:
    """One whose update is the weighted sum of theirs, and whose rank is the sum of their ranks.

    Their factors are laid side by side, which is exact since the scale is the same at any rank.
    """
    joined = {}
    for down, up in _factor_names(adapters[0]):
        joined[down] = torch.cat([each[down].cpu().float() for each in adapters])
        ups = [x * each[up].cpu().float() for each, x in zip(adapters, shares, strict=True)]
        joined[up] = torch.cat(ups, dim=1)
    return joined


def shrink_adapter(weights: Mapping[str, Tensor], rank: int) -> dict[str, Tensor]:
    """The adapter of at most this rank whose update is nearest to that of `weights`."""
    if adapter_rank(weights) <= rank:
        return dict(weights)
    shrunk = {}
    for down, up in _factor_names(weights):
        outputs, left = torch.linalg.qr(weights[up].float())
        inputs, right = torch.linalg.qr(weights[down].float().T)
        u, sizes, v = torch.linalg.svd(left @ right.T, full_matrices=False)
        roots = sizes[:rank].sqrt()
        shrunk[up] = outputs @ u[:, :rank] * roots
        shrunk[down] = roots[:, None] * v[:rank] @ inputs.T
    return shrunk


def with_blank_idle_factors(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The same update in a file that compresses: a frozen layer's first factor is random."""
    idle = [down for down, up in _factor_names(weights) if not weights[up].any()]
    return {**weights, **{down: torch.eye(*weights[down].shape) for down in idle}}


def _factor_names(weights: Mapping[str, Tensor]) -> list[tuple[str, str]]:
    return [(name, name.replace(".lora_A.", ".lora_B.")) for name in weights if ".lora_A." in name]


def merge_adapter(encoder: nn.Module, weights: Mapping[str, Tensor], sign: int = 1) -> None:
    """Add a stored adapter to the encoder's own weights."""
    layers = linear_layers(encoder)
    if weights.keys() != {f"{name}.lora_{part}.{_NAME}.weight" for name in layers for part in "AB"}:
        raise ValueError("The adapter was trained for an encoder with other layers.")
    for name, layer in layers.items():
        down, up = (weights[f"{name}.lora_{part}.{_NAME}.weight"].to(layer.weight) for part in "AB")
        # In place: beside a copy, the weights that are mapped from the file would stay in memory.
        layer.weight.data.addmm_(up, down, alpha=sign * _ALPHA_PER_RANK)


def unmerge_adapter(encoder: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Take a merged adapter out of the encoder's weights again, to train it further."""
    merge_adapter(encoder, weights, sign=-1)
    add_adapter(encoder, adapter_rank(weights))
    encoder.load_state_dict(weights, strict=False)


def adapted_stand_ins(encoder: nn.Module, *, packed: bool) -> dict[nn.Module, nn.Module]:
    """For each layer with an adapter, one that trains the same weights faster."""
    layers: list[Any] = [layer for layer in encoder.modules() if hasattr(layer, "lora_A")]
    return {
        x: AdaptedLinear(
            x.base_layer,
            x.lora_A[_NAME].weight,
            x.lora_B[_NAME].weight,
            x.scaling[_NAME],
            packed=packed,
        )
        for x in layers
    }


def merge_into_state(encoder: nn.Module, state: dict[str, Tensor], *_: object) -> None:
    """A state-dict hook that gives the weights of a plain encoder, adapter included."""
    for name, layer in encoder.named_modules():
        if hasattr(layer, "lora_A"):
            lora: Any = layer
            for key in [key for key in state if key.startswith(f"{name}.")]:
                del state[key]
            state[f"{name}.weight"] = (lora.weight + lora.get_delta_weight(_NAME)).detach()
            if lora.bias is not None:
                state[f"{name}.bias"] = lora.bias.detach()
