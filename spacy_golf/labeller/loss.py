"""The registered loss: L_CE + λ1 L_G + λ2 L_L, and the cross-entropy of any types."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy
import torch
from spacy.util import registry

from ..encoder.torch_layer import Outputs, with_gradients
from ..hierarchy import path_scores, same_path
from ..nn.losses import global_loss, level_loss, local_loss, taught_loss


@dataclass(frozen=True)
class GolfLoss:
    global_weight: float
    local_weight: float
    temperature: float
    global_softmax: Literal["level", "all"]
    local_targets: Literal["soft", "hard"]
    local_views: int
    local_normalize: bool
    soft_labels: bool = False

    @property
    def views(self) -> int:
        """How many times a training batch must be encoded."""
        return self.local_views if self.local_weight else 1

    def __call__(
        self,
        outputs: Outputs,
        ids: numpy.ndarray,
        sizes: Sequence[int],
        types: Sequence[int] = (),
        taught: numpy.ndarray | None = None,
    ) -> tuple[float, Outputs]:
        """The loss, and its gradient for each output that it uses."""
        return with_gradients(lambda x: self._total(x, ids, sizes, types, taught), outputs)

    def _total(
        self,
        leaves: Outputs,
        ids: numpy.ndarray,
        sizes: Sequence[int],
        types: Sequence[int],
        taught: numpy.ndarray | None,
    ) -> torch.Tensor:
        device = leaves["logits"].device
        targets = torch.from_numpy(ids).to(device)
        logits, hard = list(leaves["logits"].split(list(sizes), dim=1)), targets
        if "types" in leaves:
            logits.append(leaves["types"])
            hard = torch.column_stack([targets, torch.tensor(types, device=device)])
        if self.soft_labels and taught is not None:
            loss = taught_loss(logits, hard, torch.from_numpy(taught).to(device))
        else:
            loss = level_loss(logits, hard)
        if self.global_weight:
            loss = loss + self.global_weight * global_loss(
                leaves["to_labels"],
                targets,
                sizes,
                temperature=self.temperature,
                per_level=self.global_softmax == "level",
            )
        if self.local_weight:
            weights = path_scores(ids) if self.local_targets == "soft" else same_path(ids)
            loss = loss + self.local_weight * local_loss(
                leaves["to_others"],
                torch.from_numpy(weights).to(device),
                temperature=self.temperature,
                normalize=self.local_normalize,
                one_view=self.local_views == 1,
            )
        return loss


@registry.losses("spacy_golf.GOLFLoss.v1")
def make_golf_loss(
    global_weight: float = 0.1,
    local_weight: float = 1.0,
    temperature: float = 0.1,
    global_softmax: Literal["level", "all"] = "level",
    local_targets: Literal["soft", "hard"] = "soft",
    local_views: Literal[1, 2] = 2,
    local_normalize: bool = False,
    soft_labels: bool = False,
) -> GolfLoss:
    """The defaults are the paper's."""
    if min(global_weight, local_weight) < 0 or temperature <= 0:
        raise ValueError("Loss weights can't be negative, and `temperature` must be above 0.")
    return GolfLoss(
        global_weight,
        local_weight,
        temperature,
        global_softmax,
        local_targets,
        local_views,
        local_normalize,
        soft_labels,
    )
