"""From labelled relations to what the metrics count."""

from ..hierarchy import CONNECTIVE, Hierarchy, cut_sense
from ..relations import Gold, Record
from .metrics import Outcome


def outcome_of(record: Record, gold: Gold, hierarchy: Hierarchy) -> Outcome:
    named = {"top": record["top"], "second": record["second"], CONNECTIVE: record["connective"]}
    predicted = [
        # Levels between the second and the last are read from the deepest sense.
        named[level] if level in named else record["sense"] and cut_sense(record["sense"], n)
        for n, level in enumerate(hierarchy.levels, start=1)
    ]
    return Outcome(predicted, [hierarchy.path(label) for label in gold.labels])
