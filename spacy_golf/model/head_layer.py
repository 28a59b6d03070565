"""The torch head as a thinc layer."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import srsly
import torch
from safetensors.torch import load, save
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, get_torch_default_device

from ..nn.head import EncodedChunk, GolfHead, HeadShape

Outputs = dict[str, torch.Tensor]
HeadInput = tuple[list[EncodedChunk], torch.Tensor, bool]


def head_layer(dropout: float) -> Model[HeadInput, Outputs]:
    # The head's size depends on the labels, so a stand-in waits for initialising or loading.
    return PyTorchWrapper_v3(
        torch.nn.Identity(),
        convert_inputs=_convert_inputs,
        convert_outputs=_convert_outputs,
        serialize_model=_serialize,
        deserialize_model=partial(_deserialize, dropout=dropout),
    )


def get_head(layer: Model) -> GolfHead:
    return layer.shims[0]._model


def set_head(layer: Model, head: GolfHead) -> None:
    layer.shims[0]._model = head.to(get_torch_default_device())


def restore_head(shape: dict[str, Any], weights: Outputs, dropout: float) -> GolfHead:
    # Loading should not move the random state that training depends on.
    with torch.random.fork_rng(devices=[]):
        head = GolfHead(HeadShape(**shape), dropout)
    head.load_state_dict(weights)
    return head


def _convert_inputs(
    model: Model, inputs: HeadInput, is_train: bool
) -> tuple[ArgsKwargs, Callable[[Any], list[torch.Tensor | None]]]:
    chunks, rows, bf16 = inputs
    # Detached, so that the encoder's gradient goes back through its own thinc layer.
    states = [chunk.states.detach().requires_grad_(is_train) for chunk in chunks]
    detached = [(x, *chunk[1:]) for x, chunk in zip(states, chunks, strict=True)]
    return ArgsKwargs((detached, rows), {"bf16": bf16}), lambda _: [x.grad for x in states]


def _convert_outputs(
    model: Model, inputs_outputs: tuple[HeadInput, Outputs], is_train: bool
) -> tuple[Outputs, Callable[[Outputs], ArgsKwargs]]:
    outputs = inputs_outputs[1]

    def convert_gradients(gradients: Outputs) -> ArgsKwargs:
        used = [outputs[name] for name in gradients]
        return ArgsKwargs((used,), {"grad_tensors": list(gradients.values())})

    return {name: output.detach() for name, output in outputs.items()}, convert_gradients


def _serialize(head: torch.nn.Module) -> bytes:
    shape = asdict(head.shape) if isinstance(head, GolfHead) else None
    return srsly.msgpack_dumps({"shape": shape, "weights": save(head.state_dict())})


def _deserialize(
    _: torch.nn.Module, data: bytes, device: torch.device, *, dropout: float
) -> torch.nn.Module:
    stored: Any = srsly.msgpack_loads(data)
    if stored["shape"] is None:
        return torch.nn.Identity()
    return restore_head(stored["shape"], load(stored["weights"]), dropout).to(device)
