"""From the model's logits to the fields of a relation."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy
import torch

from ..hierarchy import CONNECTIVE, Hierarchy, decode_paths

Decoding = Literal["path", "independent"]


def label_fields(
    logits: torch.Tensor, hierarchy: Hierarchy, decoding: Decoding
) -> Iterator[dict[str, Any]]:
    probabilities = [
        level.softmax(dim=1).numpy() for level in logits.cpu().split(hierarchy.sizes, dim=1)
    ]
    if decoding == "path":
        paths = decode_paths(hierarchy, probabilities)
    else:
        paths = numpy.stack([level.argmax(axis=1) for level in probabilities], axis=1)
    deepest = list(hierarchy.levels)[hierarchy.depth - 1]
    judged = "second" if hierarchy.depth > 1 else "top"
    for row, path in enumerate(paths):
        chosen, scores = {}, {}
        for (level, labels), level_probabilities, i in zip(
            hierarchy.levels.items(), probabilities, path, strict=True
        ):
            chosen[level] = labels[i]
            scores[level] = dict(zip(labels, level_probabilities[row].tolist(), strict=True))
        yield {
            "top": chosen["top"],
            "second": chosen.get("second"),
            "sense": chosen[deepest],
            "connective": chosen.get(CONNECTIVE),
            "confidence": scores[judged][chosen[judged]],
            "scores": scores,
        }
