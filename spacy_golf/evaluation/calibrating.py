"""What `calibrate` fits on held-out relations."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, product
from math import log

import numpy

from ..hierarchy import Hierarchy, cut_sense
from ..relations import Gold, Relation
from ..relations.records import TYPE, main_type
from ..scoring import level_answers
from ..scoring.calibration import best_temperature
from .results import Evaluation

FEWEST_TO_CALIBRATE = 30
# Added to each count, so that a sense that is all but absent is not raised without bound.
_SMOOTHING = 3


def balancing_offsets(
    relations: Sequence[Relation], hierarchy: Hierarchy, balance: float
) -> dict[str, dict[str, float]]:
    """On the first two levels, divide each sense's odds by its count to the power `balance`."""
    senses = [s for r in relations if r.gold and not r.connective_parts for s in r.gold.senses]
    offsets = {}
    levels = islice(hierarchy.levels.items(), min(hierarchy.depth, 2) if balance else 0)
    for depth, (level, names) in enumerate(levels, start=1):
        counts = Counter(cut_sense(sense, depth) for sense in senses)
        offsets[level] = {name: -balance * log(counts[name] + _SMOOTHING) for name in names}
    return offsets


def fit_temperatures(evaluation: Evaluation) -> list[dict[str, float]]:
    """By level, for relations without and with a connective in the text."""
    golds = {TYPE: [main_type((r.gold or Gold()).type) for r in evaluation.relations]} | {
        level: [gold for gold, _ in level_answers(evaluation.outcomes, n)]
        for n, level in enumerate(evaluation.hierarchy.levels)
    }
    fitted: list[dict[str, float]] = [{}, {}]
    for has_connective, level in product((False, True), evaluation.relations[0].scores):
        known = [
            (list(r.scores[level].values()), list(r.scores[level]).index(gold))
            for r, gold in zip(evaluation.relations, golds[level], strict=True)
            if bool(r.connective_parts) == has_connective and gold and r.scores[level].get(gold)
        ]
        if len(known) >= FEWEST_TO_CALIBRATE:
            probabilities, ids = zip(*known, strict=True)
            fitted[has_connective][level] = best_temperature(numpy.array(probabilities), list(ids))
    if not any(fitted):
        raise ValueError(f"Calibrating needs at least {FEWEST_TO_CALIBRATE} gold relations.")
    return fitted
