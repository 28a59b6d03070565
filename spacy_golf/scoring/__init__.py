"""The paper's metrics."""

from .metrics import Outcome, level_answers, score_outcomes
from .outcomes import outcome_of

__all__ = ["Outcome", "level_answers", "outcome_of", "score_outcomes"]
