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


class PackedLinear(nn.Module):
    """A bf16 layer for prediction on a CPU, with its weight already in oneDNN's layout.

    `nn.Linear` repacks its weight at every call. These are the operators by which
    `torch.compile` avoids that; calling them ourselves needs no C++ compiler.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach().bfloat16())
        self.bias = None if layer.bias is None else layer.bias.detach().bfloat16()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        linear = torch.ops.mkldnn._linear_pointwise
        return linear(inputs.bfloat16(), self.weight, self.bias, "none", [], "")


def with_bf16_linears(module: nn.Module) -> nn.Module:
    """A copy for prediction, so that autocast need not cast the weights at every call.

    All other parameters are shared with the original.
    """
    memo: dict[int, Any] = {id(parameter): parameter for parameter in module.parameters()}
    for layer in module.modules():
        if isinstance(layer, nn.Linear):
            device = layer.weight.device
            can_pack = device.type == "cpu" and use_bf16("auto", device)
            memo[id(layer)] = PackedLinear(layer) if can_pack else copy.deepcopy(layer).bfloat16()
    return copy.deepcopy(module, memo).eval()
