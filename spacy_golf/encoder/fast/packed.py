"""Linear layers whose weights are already in bf16, and on a CPU in oneDNN's layout.

`nn.Linear` casts and repacks its weight at every call. The operators here are those by which
`torch.compile` avoids that; calling them ourselves needs no C++ compiler.
"""

import torch
from torch import Tensor, nn


def pack(weight: Tensor) -> Tensor:
    cast = weight.detach().bfloat16()
    return cast if cast.is_cuda else torch.ops.mkldnn._reorder_linear_weight(cast.contiguous())


def multiply(inputs: Tensor, packed: Tensor, bias: Tensor | None = None) -> Tensor:
    if not packed.is_mkldnn:
        return nn.functional.linear(inputs, packed, bias)
    return torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "none")


class PackedLinear(nn.Module):
    """For prediction."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight = pack(layer.weight)
        self.bias = None if layer.bias is None else layer.bias.detach().bfloat16()

    def forward(self, inputs: Tensor) -> Tensor:
        return multiply(inputs.bfloat16(), self.weight, self.bias)


class PackedGeluLinear(PackedLinear):
    """With GELU in the same pass, on a CPU."""

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.bfloat16()
        return torch.ops.mkldnn._linear_pointwise(rows, self.weight, self.bias, "gelu", [], "none")
