"""A frozen linear layer with a low-rank update, in fewer passes over its output than peft's."""

from typing import Any

import torch
from torch import Tensor, nn

from .packed import multiply, pack


class AdaptedLinear(nn.Module):
    """For training the update `scale * up @ down`, in bf16 if `packed` and otherwise in fp32."""

    def __init__(
        self, layer: nn.Linear, down: Tensor, up: Tensor, scale: float, *, packed: bool
    ) -> None:
        super().__init__()
        prepare = pack if packed else Tensor.detach
        self.weight, self.transposed = prepare(layer.weight), prepare(layer.weight.T)
        self.bias = None if layer.bias is None else layer.bias.detach().to(self.weight.dtype)
        self.down, self.up, self.scale = down, up, scale

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.to(self.weight.dtype).flatten(0, -2)
        outputs = _AdaptedProduct.apply(rows, self.down, self.up, self)
        return outputs.unflatten(0, inputs.shape[:-1])


class _AdaptedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, down: Tensor, up: Tensor, layer: AdaptedLinear) -> Tensor:
        down, up = down.to(rows.dtype), (layer.scale * up).to(rows.dtype)
        narrow = rows @ down.T
        ctx.save_for_backward(rows, narrow, down, up)
        ctx.layer = layer
        return multiply(rows, layer.weight, layer.bias).addmm_(narrow, up.T)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        rows, narrow, down, up = ctx.saved_tensors
        d_outputs = gradients[0].contiguous()
        d_narrow = d_outputs @ up
        d_rows = None
        if ctx.needs_input_grad[0]:
            d_rows = multiply(d_outputs, ctx.layer.transposed).addmm_(d_narrow, down)
        d_up = ctx.layer.scale * (narrow.T @ d_outputs).T.float()
        return d_rows, (d_narrow.T @ rows).float(), d_up, None
