"""A BERT-style encoder's layers as an ONNX graph with int8 products.

ONNX Runtime's own quantizer takes one range for a whole batch. A few huge activations then use up
that range, and a pair's label depends on the pairs beside it. Here each channel is first centred
and scaled, the weights undo that, and the range is fixed or is the token's own.
"""

from collections.abc import Mapping
from typing import Any

import numpy
import torch
from torch import Tensor

from ...extras import require

QUERY, MIXED, WIDEN, NARROW = INPUTS = (
    "attention.self.query",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
_RUNTIME = "com.microsoft"
# How much of a channel's excess range moves into the weights.
_SMOOTHING, _GELU_SMOOTHING = 0.6, 0.25
# Clipping an outlier costs far more than a coarser step does.
_HEADROOM = 1.2
# GELU goes down to -0.17, which these few steps cover if the top is at least so high.
_GELU_ZERO, _GELU_LEAST_TOP = 28, 1.4


def build_graph(config: Any, weights: Mapping[str, Tensor], seen: Mapping[str, Tensor]) -> bytes:
    """From embedded `states` and a `mask`. `seen` has sample rows of each layer's INPUTS."""
    graph = _Graph(config, weights, seen)
    mask = graph.add("Cast", "mask", to=graph.onnx.TensorProto.INT32)
    states = "states"
    for n in range(config.num_hidden_layers):
        states = graph.layer(f"layer.{n}.", states, mask)
    return graph.to_bytes(states)


class _Graph:
    def __init__(
        self, config: Any, weights: Mapping[str, Tensor], seen: Mapping[str, Tensor]
    ) -> None:
        self.onnx = require("onnx", "onnx")
        self.config, self.weights, self.seen = config, weights, seen
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(operator, names, [output], **attributes))
        return output

    def layer(self, at: str, states: str, mask: str) -> str:
        names = [f"{at}attention.self.{name}" for name in ("query", "key", "value")]
        mixed = self._attend(mask, *self._linears(states, *names))
        [update] = self._linears(mixed, at + MIXED)
        states = self._add_and_norm(states, update, at + "attention.output.LayerNorm")
        wide = self.add("Gelu", *self._linears(states, at + WIDEN), domain=_RUNTIME)
        update = self._linear_by_token(wide, at + NARROW)
        return self._add_and_norm(states, update, at + "output.LayerNorm")

    def to_bytes(self, output: str) -> bytes:
        helper, kind = self.onnx.helper, self.onnx.TensorProto.FLOAT
        shape = ["sequences", "length", self.config.hidden_size]
        states, mask, result = (
            helper.make_tensor_value_info(name, kind, dimensions)
            for name, dimensions in (("states", shape), ("mask", shape[:2]), (output, shape))
        )
        graph = helper.make_graph(self.nodes, "layers", [states, mask], [result], self.constants)
        sets = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=sets, ir_version=10).SerializeToString()

    def _attend(self, mask: str, *projected: str) -> str:
        heads = self.config.num_attention_heads
        return self.add(
            "MultiHeadAttention", *projected, "", mask, num_heads=heads, domain=_RUNTIME
        )

    def _add_and_norm(self, states: str, update: str, name: str) -> str:
        added, (weight, bias) = self.add("Add", states, update), self._parameters(name)
        return self.add(
            "LayerNormalization", added, weight, bias, epsilon=self.config.layer_norm_eps
        )

    def _linears(self, inputs: str, *names: str) -> list[str]:
        """Layers that share their input."""
        centre = self.seen[names[0]].mean(dim=0)
        centred = self.seen[names[0]] - centre
        scales = _channel_scales(centred, _SMOOTHING)
        step, zero = _HEADROOM * float((centred / scales).abs().max()) / 127, numpy.uint8(128)
        smooth = self.add("Mul", self.add("Sub", inputs, centre), 1 / scales)
        rounded = self.add("QuantizeLinear", smooth, step, zero)
        outputs = []
        for weight, bias in map(self._parameters, names):
            whole, steps = _round(weight * scales)
            operands = (rounded, whole.T, step, steps, zero, "", bias + weight @ centre)
            outputs.append(self.add("MatMulIntegerToFloat", *operands, domain=_RUNTIME))
        return outputs

    def _linear_by_token(self, inputs: str, name: str) -> str:
        """After GELU, some tokens' ranges are a hundred times those of others."""
        scales = _channel_scales(self.seen[name], _GELU_SMOOTHING)
        smooth = self.add("Mul", inputs, 1 / scales)
        top = self.add("Max", self.add("ReduceMax", smooth, numpy.array([-1])), _GELU_LEAST_TOP)
        step, zero = 1 / (255 - _GELU_ZERO), numpy.uint8(_GELU_ZERO)
        rounded = self.add("QuantizeLinear", self.add("Div", smooth, top), step, zero)
        weight, bias = self._parameters(name)
        whole, steps = _round(weight * scales)
        # These inputs are not centred, so the weights' rounding would shift the mean output.
        bias = bias + (weight - whole * steps[:, None] / scales) @ self.seen[name].mean(dim=0)
        operands = (rounded, whole.T, step, steps, zero)
        product = self.add("MatMulIntegerToFloat", *operands, domain=_RUNTIME)
        return self.add("Add", self.add("Mul", product, top), bias)

    def _parameters(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _constant(self, value: Any) -> str:
        array = numpy.asarray(value, dtype="float32" if isinstance(value, float) else None)
        name = f"constant{len(self.constants)}"
        self.constants.append(self.onnx.numpy_helper.from_array(array, name))
        return name


def _channel_scales(rows: Tensor, smoothing: float) -> Tensor:
    ranges = rows.abs().amax(dim=0).clamp(min=1e-6)
    return (ranges / ranges.median()).clamp(min=1) ** smoothing


def _round(weight: Tensor) -> tuple[Tensor, Tensor]:
    steps = weight.abs().amax(dim=1).clamp(min=1e-12) / 127
    return (weight / steps[:, None]).round().to(torch.int8), steps
