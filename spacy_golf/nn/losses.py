"""The three terms of GOLF's loss. A negative target marks a missing level, which costs nothing."""

from collections.abc import Sequence

import torch
from torch import Tensor


def level_loss(logits: Sequence[Tensor], targets: Tensor) -> Tensor:
    """Equation (2): the sum of the levels' mean cross-entropies."""
    return _negative_log_likelihood([level.log_softmax(dim=1) for level in logits], targets)


def taught_loss(logits: Sequence[Tensor], targets: Tensor, taught: Tensor) -> Tensor:
    """As `level_loss`, but a level that has a teacher's probabilities learns those."""
    log_probabilities = torch.cat([level.log_softmax(dim=1) for level in logits], dim=1)
    levels = taught.split([level.shape[1] for level in logits], dim=1)
    untaught = targets.masked_fill(torch.stack([each.any(dim=1) for each in levels], dim=1), -1)
    return level_loss(logits, untaught) - (taught * log_probabilities).sum(dim=1).mean()


def global_loss(
    similarities: Tensor,
    targets: Tensor,
    sizes: Sequence[int],
    *,
    temperature: float,
    per_level: bool,
) -> Tensor:
    """Equation (5), from the cosines of each relation with each label."""
    scaled = similarities / temperature
    if per_level:
        return level_loss(scaled.split(list(sizes), dim=1), targets)
    return _negative_log_likelihood(scaled.log_softmax(dim=1).split(list(sizes), dim=1), targets)


def local_loss(
    similarities: Tensor,
    weights: Tensor,
    *,
    temperature: float,
    normalize: bool = False,
    one_view: bool = False,
) -> Tensor:
    """Equations (6) and (7), from the cosines of the relations with each other."""
    scaled = similarities / temperature
    if one_view:
        # Within one view a relation would match itself for free.
        others = ~torch.eye(len(scaled), dtype=torch.bool, device=scaled.device)
        shape = (len(scaled), len(scaled) - 1)
        scaled, weights = scaled[others].view(shape), weights[others].view(shape)
    if normalize:
        weights = weights / weights.sum(dim=1, keepdim=True).clamp(min=1e-9)
    return -(weights * scaled.log_softmax(dim=1)).sum(dim=1).mean()


def _negative_log_likelihood(log_probabilities: Sequence[Tensor], targets: Tensor) -> Tensor:
    picked = torch.cat(
        [
            level.gather(1, ids.clamp(min=0)[:, None])
            for level, ids in zip(log_probabilities, targets.T, strict=True)
        ],
        dim=1,
    )
    return -(picked * (targets >= 0)).sum(dim=1).mean()
