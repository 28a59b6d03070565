"""Linear layers whose weights are already in bf16, and on a CPU in oneDNN's layout.

`nn.Linear` casts and repacks its weight at every call. The operators here are those by which
`torch.compile` avoids that; calling them ourselves needs no C++ compiler.
"""

from typing import Any

import torch
from torch import Tensor, nn


def _pack(weight: Tensor) -> Tensor:
    cast = weight.detach().bfloat16()
    return cast if cast.is_cuda else torch.ops.mkldnn._reorder_linear_weight(cast.contiguous())


def _multiply(inputs: Tensor, packed: Tensor, bias: Tensor | None = None) -> Tensor:
    if inputs.is_cuda:
        return nn.functional.linear(inputs, packed, bias)
    return torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "none")


class PackedLinear(nn.Module):
    """For prediction."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight = _pack(layer.weight)
        self.bias = None if layer.bias is None else layer.bias.detach().bfloat16()

    def forward(self, inputs: Tensor) -> Tensor:
        return _multiply(inputs.bfloat16(), self.weight, self.bias)


class PackedGeluLinear(PackedLinear):
    """With GELU in the same pass, on a CPU."""

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.bfloat16()
        return torch.ops.mkldnn._linear_pointwise(rows, self.weight, self.bias, "gelu", [], "none")


class AdaptedLinear(PackedLinear):
    """For training the low-rank update `scale * up @ down` of a frozen layer."""

    def __init__(self, layer: nn.Linear, down: Tensor, up: Tensor, scale: float) -> None:
        super().__init__(layer)
        self.transposed = _pack(layer.weight.T)
        self.down, self.up, self.scale = down, up, scale

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.bfloat16().flatten(0, -2)
        outputs = _AdaptedProduct.apply(rows, self.down, self.up, self)
        return outputs.unflatten(0, inputs.shape[:-1])


class _AdaptedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, down: Tensor, up: Tensor, layer: AdaptedLinear) -> Tensor:
        down, up = down.bfloat16(), (layer.scale * up).bfloat16()
        narrow = rows @ down.T
        ctx.save_for_backward(rows, narrow, down, up)
        ctx.layer = layer
        return _multiply(rows, layer.weight, layer.bias).addmm_(narrow, up.T)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        rows, narrow, down, up = ctx.saved_tensors
        d_outputs = gradients[0].contiguous()
        d_narrow = d_outputs @ up
        d_rows = None
        if ctx.needs_input_grad[0]:
            d_rows = _multiply(d_outputs, ctx.layer.transposed).addmm_(d_narrow, down)
        d_up = ctx.layer.scale * (narrow.T @ d_outputs).T.float()
        return d_rows, (d_narrow.T @ rows).float(), d_up, None
