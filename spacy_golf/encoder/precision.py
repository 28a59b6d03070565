"""Choosing and applying bfloat16."""

import copy
from collections.abc import Mapping
from typing import Any, Literal

import torch
from torch import nn

from .fast.packed import PackedGeluLinear, PackedLinear

Precision = Literal["auto", "bf16", "fp32", "int8"]


def use_bf16(precision: Precision, device: torch.device) -> bool:
    """`auto` takes bf16 only where it is native: emulated, it is far slower than fp32.

    With `int8`, the same goes for whatever does not run in int8.
    """
    if precision in ("bf16", "fp32"):
        return precision == "bf16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(
        capabilities.get(name) for name in ("avx512_bf16", "amx_bf16")
    )


def can_pack(device: torch.device) -> bool:
    return device.type == "cpu" and use_bf16("auto", device)


def with_bf16_linears(module: nn.Module, before_gelu: Mapping[Any, Any] | None = None) -> nn.Module:
    """A twin for prediction, so that autocast need not cast the weights at every call.

    `before_gelu` has the parts that are one linear layer and GELU, each with that layer.
    """
    fused = {part: x for part, x in (before_gelu or {}).items() if can_pack(x.weight.device)}
    linears = [x for x in module.modules() if isinstance(x, nn.Linear) and x not in fused.values()]
    stand_ins: dict[Any, nn.Module] = {part: PackedGeluLinear(x) for part, x in fused.items()}
    return twin(module, stand_ins | {layer: _in_bf16(layer) for layer in linears}).eval()


def twin(module: nn.Module, stand_ins: Mapping[Any, nn.Module]) -> nn.Module:
    """A copy with some layers replaced. All other parameters are shared with the original."""
    memo: dict[int, Any] = {id(parameter): parameter for parameter in module.parameters()}
    return copy.deepcopy(module, memo | {id(old): new for old, new in stand_ins.items()})


def _in_bf16(layer: nn.Linear) -> nn.Module:
    return PackedLinear(layer) if can_pack(layer.weight.device) else copy.deepcopy(layer).bfloat16()
