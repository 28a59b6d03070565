"""Dropout that is cheap on a CPU, where torch draws one random number for each element."""

import torch
from torch import Tensor, nn

_LEVELS = 2**16


def cheap_dropout(inputs: Tensor, rate: float) -> Tensor:
    """Cuts each 64-bit random number into four."""
    if inputs.device.type != "cpu" or not 0.01 <= rate <= 0.99:
        return nn.functional.dropout(inputs, rate)
    draws = torch.empty(inputs.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
    # Clamping gives 0 or 1 faster than a comparison and a cast from bool do.
    least = round(rate * _LEVELS) - _LEVELS // 2
    kept = draws.view(torch.int16)[: inputs.numel()].clamp_(least - 1, least).sub_(least - 1)
    return (inputs * kept.view(inputs.shape).to(inputs.dtype)).mul_(1 / (1 - rate))


class CheapDropout(nn.Dropout):
    def forward(self, input: Tensor) -> Tensor:
        return cheap_dropout(input, self.p) if self.training else input
