"""A learning-rate schedule measured in epochs, so that one config fits corpora of any size."""

import math
from collections.abc import Callable, Iterable

from spacy.lang.xx import MultiLanguage
from spacy.util import registry
from thinc.api import warmup_linear


@registry.schedules("spacy_golf.warmup_linear_epochs.v1")
def warmup_linear_epochs(
    rate: float, corpus: Callable, epochs: int, batch_size: int, warmup: float = 0.05
) -> Iterable[float]:
    """Rise to `rate` over the share `warmup` of all steps, then fall to zero."""
    if min(epochs, batch_size) < 1 or not 0 <= warmup < 1:
        raise ValueError("The schedule needs `epochs` and `batch_size` above 0, `warmup` below 1.")
    # The optimiser asks for a first value whenever a config is resolved, corpus or none.
    yield 0.0 if warmup else rate
    steps = epochs * math.ceil(sum(1 for _ in corpus(MultiLanguage())) / batch_size)
    rates = iter(warmup_linear(rate, round(warmup * steps), steps))
    next(rates)
    yield from rates
