"""Torch heads as thinc layers: they give named tensors, and are stored with their shape."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import srsly
import torch
from safetensors.torch import load, save
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, get_torch_default_device

Outputs = dict[str, torch.Tensor]
Builder = Callable[[dict[str, Any]], torch.nn.Module]


def torch_layer(build: Builder, convert_inputs: Callable | None = None) -> Model:
    # A head's size depends on the labels or the encoder, so a stand-in waits for them.
    layer = PyTorchWrapper_v3(
        torch.nn.Identity(),
        convert_inputs=convert_inputs,
        convert_outputs=_convert_outputs,
        serialize_model=_serialize,
        deserialize_model=partial(_deserialize, build=build),
    )
    layer.attrs["build"] = build
    return layer


def head_layers(model: Model) -> dict[str, Model]:
    """The model's heads that have weights, by the names of their refs."""
    layers = {name: model.get_ref(name) for name in model.ref_names}
    return {
        name: layer
        for name, layer in layers.items()
        if "build" in layer.attrs and not isinstance(get_head(layer), torch.nn.Identity)
    }


def get_head(layer: Model) -> Any:
    return layer.shims[0]._model


def set_head(layer: Model, head: torch.nn.Module) -> None:
    layer.shims[0]._model = head.to(get_torch_default_device())


def restore_head(layer: Model, shape: dict[str, Any], weights: Outputs) -> None:
    set_head(layer, _restore(layer.attrs["build"], shape, weights))


def with_gradients(
    loss_of: Callable[[Outputs], torch.Tensor], outputs: Outputs
) -> tuple[float, Outputs]:
    """The loss, and its gradient for each output that it uses."""
    leaves = {name: output.detach().requires_grad_() for name, output in outputs.items()}
    loss = loss_of(leaves)
    loss.backward()
    return loss.item(), {name: x.grad for name, x in leaves.items() if x.grad is not None}


def _restore(build: Builder, shape: dict[str, Any], weights: Outputs) -> torch.nn.Module:
    # Loading should not move the random state that training depends on.
    with torch.random.fork_rng(devices=[]):
        head = build(shape)
    head.load_state_dict(weights)
    return head


def _convert_outputs(
    model: Model, inputs_outputs: tuple[Any, Outputs], is_train: bool
) -> tuple[Outputs, Callable[[Outputs], ArgsKwargs]]:
    outputs = inputs_outputs[1]

    def convert_gradients(gradients: Outputs) -> ArgsKwargs:
        used = [outputs[name] for name in gradients]
        return ArgsKwargs((used,), {"grad_tensors": list(gradients.values())})

    return {name: output.detach() for name, output in outputs.items()}, convert_gradients


def _serialize(head: Any) -> bytes:
    shape = None if isinstance(head, torch.nn.Identity) else asdict(head.shape)
    return srsly.msgpack_dumps({"shape": shape, "weights": save(head.state_dict())})


def _deserialize(
    _: torch.nn.Module, data: bytes, device: torch.device, *, build: Builder
) -> torch.nn.Module:
    stored: Any = srsly.msgpack_loads(data)
    if stored["shape"] is None:
        return torch.nn.Identity()
    return _restore(build, stored["shape"], load(stored["weights"])).to(device)
