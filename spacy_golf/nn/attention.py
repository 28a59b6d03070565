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
        first, second = self.arg1_reads_arg2, self.arg2_reads_arg1
        anchor = at_anchors(states, anchors)
        for left in reversed(range(self.steps)):
            inputs = self._before(states)
            anchor = self._after(anchor, self._read_one(first, self._before(anchor), inputs, arg2))
            # The anchor reads Arg2, which reads Arg1. Nothing else reaches it in the last steps.
            if left:
                update = self._read(second, inputs, arg2, arg1)
                if left > 1:
                    update = update + self._read(first, inputs, arg1, arg2)
                states = self._after(states, update)
        return anchor

    def _read(self, block: AttentionBlock, inputs: Tensor, readers: Tensor, read: Tensor) -> Tensor:
        projected = [*_at(readers, inputs, block.query), *_at(read, inputs, block.key, block.value)]
        queries, keys, values = (
            x.unflatten(-1, (self.heads, -1)).transpose(1, 2) for x in projected
        )
        mixed = scaled_dot_product_attention(queries, keys, values, read[:, None, None])
        return _at(readers, mixed.transpose(1, 2).flatten(2), block.output)[0]

    def _read_one(
        self, block: AttentionBlock, reader: Tensor, inputs: Tensor, read: Tensor
    ) -> Tensor:
        """With one query, it is cheaper to project it and the result than each key and value."""
        keys, values = (x.weight.unflatten(0, (self.heads, -1)) for x in (block.key, block.value))
        query = torch.einsum("bhd,hdw->bhw", block.query(reader).unflatten(1, keys.shape[:2]), keys)
        scores = (query @ inputs.mT).float() / keys.shape[1] ** 0.5
        mixed = scores.masked_fill(~read[:, None], -torch.inf).softmax(dim=2) @ inputs
        return block.output(torch.einsum("bhw,hdw->bhd", mixed, values).flatten(1))

    def _before(self, states: Tensor) -> Tensor:
        return self.layer_norm(states) if self.norm_first else states

    def _after(self, states: Tensor, update: Tensor) -> Tensor:
        states = states + self.dropout(update)
        return states if self.norm_first else self.layer_norm(states)


def at_anchors(states: Tensor, anchors: Tensor) -> Tensor:
    return states[torch.arange(len(states), device=states.device), anchors]


def _at(positions: Tensor, states: Tensor, *layers: nn.Linear) -> list[Tensor]:
    """Apply the layers at these positions only. Other positions are zero."""
    index = positions.flatten().nonzero()[:, 0]
    rows = states.flatten(0, 1).index_select(0, index)
    return [
        x.new_zeros(positions.numel(), x.shape[1]).index_copy(0, index, x).view(states.shape)
        for x in (layer(rows) for layer in layers)
    ]
