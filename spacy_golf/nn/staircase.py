"""The staircase classifier, equation (1)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class Staircase(nn.Module):
    """A linear layer per level. If `linked`, each also reads the logits of the level above."""

    def __init__(self, width: int, sizes: Sequence[int], *, linked: bool = True) -> None:
        super().__init__()
        self.linked = linked
        self.levels = nn.ModuleList(
            nn.Linear(width + (above if linked else 0), size)
            for above, size in zip([0, *sizes], sizes, strict=False)
        )

    def forward(self, relations: Tensor) -> list[Tensor]:
        logits: list[Tensor] = []
        for level in self.levels:
            above = logits[-1:] if self.linked else []
            logits.append(level(torch.cat([relations, *above], dim=1)))
        return logits
