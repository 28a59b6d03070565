"""The paired bootstrap between two systems on the same relations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

Answers = Sequence[tuple[str | None, str | None]]


class Difference(NamedTuple):
    metric: str
    first: float
    second: float
    low: float
    high: float
    """The 95% interval of second minus first."""
    p_value: float


def paired_bootstrap(first: Answers, second: Answers, samples: int, seed: int) -> list[Difference]:
    """Accuracy and macro-F1 of one level, from each system's (gold, predicted) pairs."""
    rows = [n for n, (gold, _) in enumerate(first) if gold is not None]
    if not rows:
        return []
    systems = [_encode([answers[n] for n in rows]) for answers in (first, second)]
    observed = numpy.array([_metrics(system) for system in systems])
    generator = numpy.random.default_rng(seed)
    gaps = numpy.zeros((samples, 2))
    for gap in gaps:
        drawn = generator.integers(len(rows), size=len(rows))
        gap[:] = _metrics(systems[1][drawn]) - _metrics(systems[0][drawn])
    seen = observed[1] - observed[0]
    # Two-sided: centred on zero, how often is a resampled gap as large as the one seen?
    p_values = ((abs(gaps - seen) >= abs(seen) - 1e-12).sum(axis=0) + 1) / (samples + 1)
    table = numpy.vstack([observed, numpy.percentile(gaps, [2.5, 97.5], axis=0), p_values])
    return [
        Difference(metric, *column)
        for metric, column in zip(("accuracy", "macro-F1"), table.T.tolist(), strict=True)
    ]


def _encode(answers: Answers) -> numpy.ndarray:
    """Labels as numbers from 1, and 0 for no prediction."""
    ids: dict[str | None, int] = {None: 0}
    return numpy.array([[ids.setdefault(label, len(ids)) for label in pair] for pair in answers])


def _metrics(pairs: numpy.ndarray) -> numpy.ndarray:
    """As in `score_outcomes`, but fast enough to run thousands of times."""
    right = pairs[:, 0] == pairs[:, 1]
    totals = numpy.bincount(pairs.ravel())[1:]
    hits = numpy.bincount(pairs[right, 0], minlength=len(totals) + 1)[1:]
    return numpy.array([right.mean(), (2 * hits[totals > 0] / totals[totals > 0]).mean()])
