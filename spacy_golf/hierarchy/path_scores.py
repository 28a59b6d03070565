"""How alike two label paths are: the weights of the local contrastive loss."""

from itertools import combinations

import numpy

from .graph import MISSING


def path_scores(ids: numpy.ndarray) -> numpy.ndarray:
    """Equation (7) for all pairs of rows: the mean Dice score of contiguous sub-paths.

    A missing level is no part of its sub-path, and one that both rows lack is not counted.
    """
    # A large batch has few different paths.
    ids, rows = numpy.unique(ids, axis=0, return_inverse=True)
    known = ids != MISSING
    agree = (ids[:, None] == ids[None]) & known
    total = numpy.zeros((len(ids), len(ids)))
    counted = numpy.zeros_like(total)
    for start, end in combinations(range(ids.shape[1] + 1), 2):
        lengths = known[:, start:end].sum(axis=1)
        both = lengths[:, None] + lengths[None]
        total += 2 * agree[..., start:end].sum(axis=2) / both.clip(min=1)
        counted += both > 0
    return (total / counted.clip(min=1)).astype("float32")[rows][:, rows]


def same_path(ids: numpy.ndarray) -> numpy.ndarray:
    """Equation (6)'s weights: 1 where whole paths agree and 0 elsewhere."""
    return (ids[:, None] == ids[None]).all(axis=2).astype("float32")
