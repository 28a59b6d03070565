"""GOLF's head as a thinc layer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from thinc.api import ArgsKwargs, Model

from ..encoder.torch_layer import Outputs, torch_layer
from ..nn.head import EncodedChunk, GolfHead, HeadShape

HeadInput = tuple[list[EncodedChunk], torch.Tensor, bool]


def head_layer(dropout: float) -> Model[HeadInput, Outputs]:
    return torch_layer(partial(_build, dropout=dropout), _convert_inputs)


def _build(shape: dict[str, Any], *, dropout: float) -> GolfHead:
    return GolfHead(HeadShape(**shape), dropout)


def _convert_inputs(
    model: Model, inputs: HeadInput, is_train: bool
) -> tuple[ArgsKwargs, Callable[[Any], list[torch.Tensor | None]]]:
    chunks, rows, bf16 = inputs
    # Detached, so that the encoder's gradient goes back through its own thinc layer.
    states = [chunk.states.detach().requires_grad_(is_train) for chunk in chunks]
    detached = [(x, *chunk[1:]) for x, chunk in zip(states, chunks, strict=True)]
    return ArgsKwargs((detached, rows), {"bf16": bf16}), lambda _: [x.grad for x in states]
