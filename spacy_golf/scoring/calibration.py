"""Whether confidence matches accuracy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy

N_BINS = 10
_TEMPERATURES = numpy.geomspace(0.25, 8, 201)


class Bin(NamedTuple):
    confidence: float
    accuracy: float
    size: int


def calibration_bins(judged: Iterable[tuple[float, bool]]) -> list[Bin]:
    """Bins of equal width, without the empty ones, from (confidence, is right) pairs."""
    bins = defaultdict(list)
    for confidence, right in judged:
        bins[min(int(confidence * N_BINS), N_BINS - 1)].append((confidence, right))
    return [
        Bin(fmean(c for c, _ in pairs), fmean(r for _, r in pairs), len(pairs))
        for _, pairs in sorted(bins.items())
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    return fmean([abs(b.confidence - b.accuracy) for b in bins], [b.size for b in bins])


def best_temperature(probabilities: numpy.ndarray, gold: Sequence[int]) -> float:
    """The divisor of the logits under which the gold labels are likeliest."""
    logits = numpy.log(probabilities.clip(min=1e-30))

    def likelihood(temperature: float) -> float:
        scaled = logits / temperature
        return (scaled[range(len(gold)), gold] - numpy.logaddexp.reduce(scaled, axis=1)).sum()

    return float(max(_TEMPERATURES, key=likelihood))
