"""Training a BERT-style encoder on a batch's real tokens, laid end to end.

A training batch is too small to sort into chunks of one length. Here only attention sees padding.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint
from transformers.modeling_outputs import BaseModelOutput

from ...nn.dropout import cheap_dropout
from ..batching import CPU_BATCH_TOKENS, chunk_by_length

_FAMILIES = ("bert", "roberta", "xlm-roberta")
_ATTENTION = "spacy_golf_unpadded"
# oneDNN keeps kernels for each number of rows that it meets, and they fragment the heap.
_ROW_STEP, _SIZES_PER_DOUBLING = 32, 16
_HIDDEN = -1e9
# Rows x width x layers whose activations are kept, about 1.3 GB. Further layers run twice.
_KEPT_VALUES = 2048 * 768 * 12


class _Layout(NamedTuple):
    padded: Tensor
    """The rows that make up the groups of sequences of like length."""
    unpadded: Tensor
    """The way back."""
    masks: list[Tensor]
    """For each group, what to add to its attention scores."""


def is_bert_style(encoder: Any) -> bool:
    return encoder.config.model_type in _FAMILIES and not encoder.config.is_decoder


class UnpaddedEncoder(nn.Module):
    """It takes over `encoder`, which can no longer be called itself."""

    def __init__(self, encoder: Any) -> None:
        # It is slow to import, and spaCy imports this module for every pipeline.
        from transformers import AttentionInterface

        super().__init__()
        AttentionInterface.register(_ATTENTION, _attend)
        encoder.set_attn_implementation(_ATTENTION)
        self.embeddings, self.layers = encoder.embeddings, encoder.encoder.layer

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor | None = None
    ) -> BaseModelOutput:
        is_real = attention_mask.bool()
        real = is_real.flatten().nonzero()[:, 0]
        spare = -len(real) % max(
            _ROW_STEP, 2 ** (len(real).bit_length() - 1) // _SIZES_PER_DOUBLING
        )
        embedded = self.embeddings(input_ids=input_ids, token_type_ids=token_type_ids)
        rows = embedded.flatten(0, 1).index_select(0, nn.functional.pad(real, (0, spare)))
        states = self._encode(rows[None], _lay_out(is_real, spare)).squeeze(0)
        padded = states.new_zeros(is_real.numel(), states.shape[1])
        padded = padded.index_copy(0, real, states[: len(real)])
        hidden: Any = padded.unflatten(0, is_real.shape)
        return BaseModelOutput(last_hidden_state=hidden)

    def _encode(self, states: Tensor, layout: _Layout) -> Tensor:
        first_kept = len(self.layers) - _KEPT_VALUES // states.numel()
        for n, layer in enumerate(self.layers):
            if n < first_kept:
                states = checkpoint(layer, states, layout, use_reentrant=False)
            else:
                states = layer(states, layout)
        return states


def _lay_out(is_real: Tensor, spare: int) -> _Layout:
    lengths = is_real.sum(dim=1).tolist()
    # Padding repeats its sequence's last row.
    rows = is_real.flatten().cumsum(0).view(is_real.shape) - 1
    groups = [(group, lengths[group[0]]) for group in chunk_by_length(lengths, CPU_BATCH_TOKENS)]
    padded = torch.cat([rows[group, :length].flatten() for group, length in groups])
    kept = torch.cat([is_real[group, :length].flatten() for group, length in groups]).nonzero()[
        :, 0
    ]
    unpadded = nn.functional.pad(kept[padded[kept].argsort()], (0, spare))
    masks = [_HIDDEN * ~is_real[group, None, None, :length] for group, length in groups]
    return _Layout(padded, unpadded, masks)


def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    layout: _Layout,
    *,
    dropout: float,
    scaling: float,
    **_: Any,
) -> tuple[Tensor, None]:
    """The layout comes in the place of a mask. Shapes are (1, heads, rows, width)."""
    sizes = [mask.numel() for mask in layout.masks]
    split = (
        x.squeeze(0).transpose(0, 1).index_select(0, layout.padded).float().split(sizes)
        for x in (query, key, value)
    )
    read = []
    with torch.autocast("cpu", enabled=False):
        for mask, *parts in zip(layout.masks, *split, strict=True):
            queries, keys, values = (x.unflatten(0, (len(mask), -1)).transpose(1, 2) for x in parts)
            weights = torch.add(mask, queries @ keys.mT, alpha=scaling).softmax(dim=-1)
            read.append((cheap_dropout(weights, dropout) @ values).transpose(1, 2).flatten(0, 1))
    return torch.cat(read).to(query.dtype).index_select(0, layout.unpadded)[None], None
