"""Training rows, the hierarchy and types of a new model, and its targets."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy
from spacy.training import Example

from ..encoder.pairs import Pair
from ..hierarchy import MISSING, Hierarchy, Label, load_hierarchy
from ..relations import Gold, Relation
from ..relations.records import TYPE, TYPES, main_type
from .lessons import Scores, with_taught_scores


class TrainingRow(NamedTuple):
    pair: Pair
    label: Label | None
    type: str | None
    scores: Scores
    """A teacher's, if one labelled the pair."""


class Targets(NamedTuple):
    """A row for each pair."""

    ids: numpy.ndarray
    types: list[int]
    taught: numpy.ndarray


def pair_of(relation: Relation) -> Pair:
    connective = " ".join(part.text for part in relation.connective_parts)
    return Pair(relation.arg1_text, relation.arg2_text, connective)


def training_rows(
    examples: Iterable[Example], types: Collection[str] | None, *, senseless: bool
) -> list[TrainingRow]:
    """A row for each gold sense and, if `senseless`, for each relation with only a type."""
    return [
        row
        for example in examples
        for each in with_taught_scores([example.reference], types, senseless=senseless)
        for row in rows_of(*each)
    ]


def rows_of(relation: Relation, gold: Gold, scores: Scores) -> list[TrainingRow]:
    pair, kind = pair_of(relation), main_type(gold.type)
    return [TrainingRow(pair, label, kind, scores) for label in gold.labels or [None]]


def labels_to_choose_by(rows: Sequence[TrainingRow]) -> list[Label]:
    """Beside implicit relations, the many wordings of explicit ones make no new connectives."""
    sensed = [(row.label, bool(row.pair.connective)) for row in rows if row.label]
    has_implicit = not all(is_signalled for _, is_signalled in sensed)
    return [
        Label(label.sense) if is_signalled and has_implicit else label
        for label, is_signalled in sensed
    ]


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


def choose_types(rows: Sequence[TrainingRow]) -> list[str]:
    seen = {row.type for row in rows}
    types = [name for name in TYPES if name in seen]
    if len(types) < 2:
        raise ValueError(
            f"`types` needs relations of several types to learn from, and found {types}. "
            f"Set `relation_types` to null, in the component and in the reader."
        )
    return types


def targets_of(rows: Sequence[TrainingRow], hierarchy: Hierarchy, types: Sequence[str]) -> Targets:
    ids = target_ids([row.label for row in rows], hierarchy)
    return Targets(ids, type_ids(rows, types), taught_targets(rows, hierarchy, types))


def target_ids(labels: Sequence[Label | None], hierarchy: Hierarchy) -> numpy.ndarray:
    unknown = sorted({each.sense for each in set(labels) if each and not hierarchy.covers(each)})
    if unknown:
        raise ValueError(
            f"The training data has senses that the hierarchy lacks: {', '.join(unknown)}. "
            f"Add them to the hierarchy, or drop them with `spacy-golf convert --hierarchy`. "
            f"To give a trained model new senses, initialize with `start_from`."
        )
    nothing = [MISSING] * len(hierarchy.levels)
    ids = [hierarchy.ids(hierarchy.path(label)) if label else nothing for label in labels]
    return numpy.array(ids, dtype="int64")


def type_ids(rows: Sequence[TrainingRow], types: Sequence[str]) -> list[int]:
    return [types.index(row.type) if row.type and row.type in types else MISSING for row in rows]


def taught_targets(
    rows: Sequence[TrainingRow], hierarchy: Hierarchy, types: Sequence[str]
) -> numpy.ndarray:
    """The teacher's probability of each label and then of each type, or zero.

    On each level, the labels that the student has share what the teacher gave to others.
    """
    columns = []
    for level, names in [*hierarchy.levels.items(), (TYPE, types)]:
        given = [[row.scores.get(level, {}).get(name, 0.0) for name in names] for row in rows]
        shares = numpy.array(given).reshape(len(rows), len(names))
        totals = shares.sum(axis=1, keepdims=True)
        columns.append(shares / numpy.where(totals > 0, totals, 1))
    return numpy.hstack(columns).astype("float32")
