"""Accuracy overall, by genre and by sense, with intervals."""

from collections.abc import Sequence
from typing import Any

from ..scoring import Outcome, level_answers
from ..scoring.intervals import wilson_interval
from .results import Evaluation


def break_down(evaluation: Evaluation) -> dict[str, Any]:
    """On the first two levels. A sense's accuracy is its recall."""
    levels = list(evaluation.hierarchy.levels)[: min(2, evaluation.hierarchy.depth)]
    return {level: _of_level(evaluation, index) for index, level in enumerate(levels)}


def _of_level(evaluation: Evaluation, index: int) -> dict[str, Any]:
    def accuracy(outcomes: Sequence[Outcome], sense: str | None = None) -> dict[str, Any]:
        answers = level_answers(outcomes, index)
        right = [gold == guess for gold, guess in answers if gold and sense in (None, gold)]
        share = sum(right) / max(len(right), 1)
        return {"acc": share, "interval": wilson_interval(share, len(right)), "n": len(right)}

    senses = sorted({gold for gold, _ in level_answers(evaluation.outcomes, index) if gold})
    return {
        "all": accuracy(evaluation.outcomes),
        "per_sense": {sense: accuracy(evaluation.outcomes, sense) for sense in senses},
        "per_genre": {genre: accuracy(each) for genre, each in evaluation.by_genre.items()},
    }
