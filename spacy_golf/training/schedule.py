"""Linear warm-up and decay over the whole run, whatever the corpus's size.

It is a `before_update` callback because an optimiser's schedule can't see the corpus: spaCy
builds optimisers from that section alone, without filling in its variables.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry, resolve_dot_names

from ..pipeline.loading import find_component


@registry.callbacks("spacy_golf.warmup_linear.v1")
def make_warmup_linear(warmup: float = 0.05) -> Callable[[Language, dict[str, Any]], None]:
    """Raise the component's rate from zero over the share `warmup` of all steps, then lower it."""
    if not 0 <= warmup < 1:
        raise ValueError(f"`warmup` must be at least 0 and below 1, not {warmup}.")
    total = 0

    def before_update(nlp: Language, info: dict[str, Any]) -> None:
        nonlocal total
        total = total or _count_steps(nlp)
        step, peak = info["step"], round(warmup * total)
        factor = step / peak if step < peak else (total - step) / max(1, total - peak)
        find_component(nlp).rate_factor = max(0.0, factor)

    return before_update


def _count_steps(nlp: Language) -> int:
    config = nlp.config.interpolate()
    training = config["training"]
    limits = [training["max_steps"] + 1] if training["max_steps"] else []
    if training["max_epochs"] > 0:
        [corpus] = resolve_dot_names(config, [training["train_corpus"]])
        batcher = registry.resolve({"batcher": training["batcher"]})["batcher"]
        limits.append(training["max_epochs"] * sum(1 for _ in batcher(corpus(nlp))))
    if not limits:
        raise ValueError("The schedule needs an end: set training.max_epochs or max_steps.")
    return min(limits)
