"""Everything above the encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from .attention import InteractiveAttention, at_anchors
from .gcn import LabelGCN
from .staircase import Staircase


@dataclass(frozen=True, kw_only=True)
class HeadShape:
    """What is needed to rebuild a head around stored weights."""

    width: int
    heads: int
    sizes: Sequence[int]
    attention_layers: int
    staircase: bool
    gcn_layers: int
    label_width: int
    norm_first: bool = False
    transform: bool = False
    layer_norm_eps: float = 1e-5
    types: int = 0


class EncodedChunk(NamedTuple):
    """Encoder output for pairs of like length."""

    states: Tensor
    segments: Tensor
    anchors: Tensor


class GolfHead(nn.Module):
    def __init__(self, shape: HeadShape, dropout: float) -> None:
        super().__init__()
        self.shape = shape
        width, eps = shape.width, shape.layer_norm_eps
        self.attention = None
        if shape.attention_layers:
            self.attention = InteractiveAttention(
                width,
                heads=shape.heads,
                steps=shape.attention_layers,
                dropout=dropout,
                norm_first=shape.norm_first,
                eps=eps,
            )
        # A masked LM's head, up to its output embeddings.
        self.transform = nn.Sequential()
        if shape.transform:
            self.transform.extend([nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width, eps)])
        self.classifier = Staircase(width, shape.sizes, linked=shape.staircase)
        self.gcn = LabelGCN(
            sum(shape.sizes), shape.label_width, layers=shape.gcn_layers, dropout=dropout
        )
        self.phi1 = nn.Linear(width, width)
        self.phi2 = nn.Linear(shape.label_width, width)
        self.phi3 = nn.Linear(width, width)
        self.typer = nn.Linear(width, shape.types) if shape.types else None

    def forward(
        self, chunks: Sequence[EncodedChunk], rows: Tensor, *, bf16: bool = False
    ) -> dict[str, Tensor]:
        """rows: (views, pairs), where each pair lies in the chunks laid end to end.

        Gives the first view's `vectors`, `logits` and any `types`. In training it also gives the
        cosines for the global loss (`to_labels`) and for the local loss (`to_others`).
        """
        with torch.autocast(rows.device.type, torch.bfloat16, enabled=bf16):
            read = torch.cat([self._read(*chunk) for chunk in chunks])
        views = self.transform(read.float())[rows]
        outputs = {"vectors": views[0], "logits": torch.cat(self.classifier(views[0]), dim=1)}
        if self.typer is not None:
            outputs["types"] = self.typer(views[0])
        if self.training:
            outputs["to_labels"] = _cosines(self.phi1(views[0]), self.phi2(self.gcn()))
            projected = self.phi3(views)
            outputs["to_others"] = _cosines(projected[0], projected[-1])
        return outputs

    def _read(self, states: Tensor, segments: Tensor, anchors: Tensor) -> Tensor:
        if self.attention is None:
            return at_anchors(states, anchors)
        return self.attention(states, segments, anchors)


def _cosines(left: Tensor, right: Tensor) -> Tensor:
    return normalize(left.tanh()) @ normalize(right.tanh()).T
