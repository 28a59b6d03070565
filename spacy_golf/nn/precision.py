"""Choosing and applying bfloat16."""

import copy
from typing import Any, Literal

import torch
from torch import nn

Precision = Literal["auto", "bf16", "fp32"]


def use_bf16(precision: Precision, device: torch.device) -> bool:
    """`auto` takes bf16 only where it is native: emulated, it is far slower than fp32."""
    if precision != "auto":
        return precision == "bf16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(
        capabilities.get(name) for name in ("avx512_bf16", "amx_bf16")
    )


def with_bf16_linears(module: nn.Module) -> nn.Module:
    """A copy for prediction, so that autocast need not cast the weights at every call.

    All other parameters are shared with the original.
    """
    memo: dict[int, Any] = {id(parameter): parameter for parameter in module.parameters()}
    for layer in module.modules():
        if isinstance(layer, nn.Linear):
            for parameter in layer.parameters():
                memo[id(parameter)] = nn.Parameter(parameter.bfloat16(), requires_grad=False)
    return copy.deepcopy(module, memo).eval()
