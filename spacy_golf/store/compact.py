"""Weights in few bytes, so that every shipped model fits into one wheel."""

from collections.abc import Mapping

import torch
from torch import Tensor

_SCALES = ":scales"
# Smaller tensors take little room, and include the norms, which bear rounding worst.
_LEAST_ROUNDED = 2**14


def compact(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Large matrices in 8 bits with a scale for each row, and the rest in half precision."""
    stored = {}
    for name, tensor in weights.items():
        if tensor.ndim < 2 or tensor.numel() < _LEAST_ROUNDED:
            stored[name] = tensor.half().contiguous()
            continue
        scales = tensor.float().abs().amax(-1, keepdim=True).clamp(min=1e-12) / 127
        stored[name] = (tensor / scales).round().to(torch.int8).contiguous()
        stored[name + _SCALES] = scales
    return stored


def expand(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """In half precision."""
    return {
        name: (tensor * stored[name + _SCALES]).half() if name + _SCALES in stored else tensor
        for name, tensor in stored.items()
        if not name.endswith(_SCALES)
    }
