"""Multi-head interactive attention (MHIA): each argument reads the other."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

PADDING, ARG1, ARG2 = 0, 1, 2


class AttentionBlock(nn.Module):
    """The weights with which one argument reads the other."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width, bias=False)
        self.key = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, width, bias=False)
        self.output = nn.Linear(width, width, bias=False)


class InteractiveAttention(nn.Module):
    """Runs `steps` times with the same weights and returns the state at one position.

    With `norm_first`, the LayerNorm comes before the attention instead of after the sum.
    Zero output weights then make the layer an identity, which the connective slot needs.
    """

    def __init__(
        self,
        width: int,
        *,
        heads: int,
        steps: int,
        dropout: float,
        norm_first: bool = False,
        eps: float = 1e-5,
    ) -> None:
        super().__init__()
        self.heads = heads
        self.steps = steps
        self.norm_first = norm_first
        self.arg1_reads_arg2 = AttentionBlock(width)
        self.arg2_reads_arg1 = AttentionBlock(width)
        self.layer_norm = nn.LayerNorm(width, eps=eps)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, segments: Tensor, anchors: Tensor) -> Tensor:
        """states: (pairs, length, width). anchors: for each pair, a position in Arg1."""
        arg1, arg2 = segments == ARG1, segments == ARG2
        for _ in range(self.steps - 1):
            states = self._step(states, arg1, arg2)
        return self._last_step(states, arg2, anchors)

    def _step(self, states: Tensor, arg1: Tensor, arg2: Tensor) -> Tensor:
        # Each position takes one block's weights, so both directions share one attention call.
        first, second = self.arg1_reads_arg2, self.arg2_reads_arg1
        inputs = self._before(states)
        read = self._attend(
            _route(inputs, (arg1, first.query), (arg2, second.query)),
            _route(inputs, (arg2, first.key), (arg1, second.key)),
            _route(inputs, (arg2, first.value), (arg1, second.value)),
            torch.where(arg1[:, :, None], arg2[:, None], arg1[:, None]),
        )
        return self._after(states, _route(read, (arg1, first.output), (arg2, second.output)))

    def _last_step(self, states: Tensor, arg2: Tensor, anchors: Tensor) -> Tensor:
        block = self.arg1_reads_arg2
        inputs = self._before(states)
        read = self._attend(
            block.query(at_anchors(inputs, anchors))[:, None],
            _route(inputs, (arg2, block.key)),
            _route(inputs, (arg2, block.value)),
            arg2[:, None],
        )
        return self._after(at_anchors(states, anchors), block.output(read[:, 0]))

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, allowed: Tensor) -> Tensor:
        split = [x.unflatten(-1, (self.heads, -1)).transpose(1, 2) for x in (queries, keys, values)]
        read = scaled_dot_product_attention(split[0], split[1], split[2], allowed[:, None])
        return read.transpose(1, 2).flatten(2)

    def _before(self, states: Tensor) -> Tensor:
        return self.layer_norm(states) if self.norm_first else states

    def _after(self, states: Tensor, update: Tensor) -> Tensor:
        states = states + self.dropout(update)
        return states if self.norm_first else self.layer_norm(states)


def at_anchors(states: Tensor, anchors: Tensor) -> Tensor:
    return states[torch.arange(len(states), device=states.device), anchors]


def _route(states: Tensor, *routes: tuple[Tensor, nn.Linear]) -> Tensor:
    """Apply each layer at its own positions only. Other positions are zero."""
    outputs = [layer(states[positions]) for positions, layer in routes]
    result = outputs[0].new_zeros(states.shape)
    for (positions, _), output in zip(routes, outputs, strict=True):
        result[positions] = output
    return result
