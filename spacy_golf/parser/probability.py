"""How likely a found relation is as a whole: it exists, with these arguments and this sense."""

from collections.abc import Mapping, Sequence
from math import exp, log
from typing import NamedTuple

import numpy

from ..labeller.decoding import chances
from ..relations import Record

# A logistic regression corrects the product of the steps' probabilities. These leave it as it is.
UNCALIBRATED = {"product": 1.0}
# How strongly the fit keeps to them, in relations.
_PRIOR = 2.0
_STEPS = 100
_MARGIN = 1e-3
_NAMES = ("exists", "arguments", "type", "sense")


class Evidence(NamedTuple):
    """What the finder says of a relation."""

    exists: float
    arguments: float
    joins_sentences: bool


def features(record: Record, evidence: Evidence) -> dict[str, float]:
    """Of a labelled record."""
    kind = record["type"]
    steps = dict(zip(_NAMES, (evidence.exists, evidence.arguments, *chances(record)), strict=True))
    logs = {name: log(max(each, _MARGIN)) for name, each in steps.items()}
    product = min(exp(sum(logs.values())), 1 - _MARGIN)
    place = "between sentences" if evidence.joins_sentences else "in a sentence"
    return logs | {"product": log(product / (1 - product)), "bias": 1.0, f"{kind} {place}": 1.0}


def probability(given: Mapping[str, float], weights: Mapping[str, float] | None) -> float:
    logit = sum(value * (weights or UNCALIBRATED).get(name, 0.0) for name, value in given.items())
    return 1 / (1 + exp(-logit))


def fit_weights(given: Sequence[Mapping[str, float]], is_right: Sequence[bool]) -> dict[str, float]:
    names = sorted({name for each in given for name in each})
    inputs = numpy.array([[each.get(name, 0.0) for name in names] for each in given])
    weights = prior = numpy.array([UNCALIBRATED.get(name, 0.0) for name in names])
    # A bound on the curvature, with which every step improves the fit.
    inverse = numpy.linalg.inv(inputs.T @ inputs / 4 + _PRIOR * numpy.eye(len(names)))
    for _ in range(_STEPS):
        errors = 1 / (1 + numpy.exp(-inputs @ weights)) - numpy.array(is_right)
        weights = weights - inverse @ (inputs.T @ errors + _PRIOR * (weights - prior))
    return dict(zip(names, weights.tolist(), strict=True))
