"""Choosing the hierarchy for a new model, and its training targets."""

from collections.abc import Sequence
from pathlib import Path

import numpy

from ..hierarchy import Hierarchy, Label, load_hierarchy


def choose_hierarchy(
    labels: Sequence[Label], file: str | Path | None, depth: int | None, connectives: bool
) -> Hierarchy:
    """From the file if there is one. The data gives whatever the file does not."""
    if depth is not None and depth < 1:
        raise ValueError(f"`depth` must be at least 1, not {depth}.")
    hierarchy = load_hierarchy(file) if file else Hierarchy.from_labels(labels)
    hierarchy = hierarchy.cut(depth, connectives=connectives)
    if connectives and not hierarchy.connectives:
        return hierarchy.with_connectives_of(labels)
    return hierarchy


def target_ids(labels: Sequence[Label], hierarchy: Hierarchy) -> numpy.ndarray:
    unknown = sorted({label.sense for label in set(labels) if not hierarchy.covers(label)})
    if unknown:
        raise ValueError(
            f"The training data has senses that the hierarchy lacks: {', '.join(unknown)}. "
            f"Add them to the hierarchy, or drop them with `spacy-golf convert --hierarchy`. "
            f"To give a trained model new senses, initialize with `start_from`."
        )
    return numpy.array([hierarchy.ids(hierarchy.path(label)) for label in labels], dtype="int64")
