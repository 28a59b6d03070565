"""From labelled relations to what the metrics count."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from ..hierarchy import CONNECTIVE, Hierarchy, cut_sense
from ..relations import Gold, Record
from ..relations.records import main_type
from .metrics import Outcome, per_label, score_outcomes


def outcome_of(record: Record, gold: Gold, hierarchy: Hierarchy) -> Outcome:
    named = {"top": record["top"], "second": record["second"], CONNECTIVE: record["connective"]}
    predicted = [
        # Levels between the second and the last are read from the deepest sense.
        named[level] if level in named else record["sense"] and cut_sense(record["sense"], n)
        for n, level in enumerate(hierarchy.levels, start=1)
    ]
    return Outcome(predicted, [hierarchy.path(label) for label in gold.labels])


def score_types(found: Sequence[tuple[Record, Gold]], hierarchy: Hierarchy) -> dict[str, Any]:
    """Where types are predicted: their scores, and the senses' accuracy within each gold type."""
    typed = [(record, gold) for record, gold in found if record["type"] and gold.type]
    if not typed:
        return {}
    answers = [(main_type(gold.type) or "", record["type"]) for record, gold in typed]
    scores = {
        "golf_type_acc": fmean(gold == predicted for gold, predicted in answers),
        "golf_type_per_type": per_label(answers),
    }
    for kind in ("Implicit", "Explicit"):
        outcomes = [outcome_of(r, g, hierarchy) for r, g in typed if g.type == kind and g.labels]
        within = score_outcomes(outcomes, hierarchy)
        for key in within.keys() & {"golf_top_acc", "golf_second_acc"}:
            scores[f"{key}_{kind.lower()}"] = within[key]
    return scores
