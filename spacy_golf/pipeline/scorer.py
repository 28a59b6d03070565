"""Scoring inside spaCy: the registered scorer, and the examples that it is given."""

import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from spacy.training import Example
from spacy.util import registry

from ..encoder.pairs import Pair
from ..hierarchy import Hierarchy
from ..labeller.targets import pair_of
from ..relations import Record, Relation, set_records
from ..relations.docbin import USER_DATA_HINT, gold_relations
from ..scoring import outcome_of, score_outcomes
from ..scoring.outcomes import score_types

Scorer = Callable[..., dict[str, Any]]


@registry.scorers("spacy_golf.scorer.v1")
def make_scorer() -> Scorer:
    return score_examples


def score_examples(
    examples: Iterable[Example],
    *,
    hierarchy: Hierarchy,
    relation_types: Collection[str] | None,
    **_: Any,
) -> dict[str, Any]:
    """Score predicted Docs whose relations carry both predictions and gold labels."""
    docs = (example.predicted for example in examples)
    found = list(gold_relations(docs, relation_types, senseless=True))
    outcomes = [outcome_of(relation, gold, hierarchy) for relation, gold in found if gold.labels]
    if not outcomes:
        # Not an error: the component may be frozen while others train on their own data.
        warnings.warn(f"There are no gold relations to score. {USER_DATA_HINT}", stacklevel=1)
    return score_outcomes(outcomes, hierarchy) | score_types(found, hierarchy)


def on_gold_arguments(
    examples: Sequence[Example],
    types: Collection[str] | None,
    label: Callable[[Sequence[Relation]], tuple[list[Record], Any]],
) -> list[Example]:
    """Examples whose predicted Docs hold the gold relations, labelled by the model.

    `spacy evaluate` runs the pipeline on plain text, so it misses most gold pairs.
    Those that it has labelled are not labelled again.
    """
    golds = [
        [r for r, _ in gold_relations([eg.reference], types, senseless=True)] for eg in examples
    ]
    done: dict[Pair, Record] = {
        pair_of(relation): relation
        for example in examples
        for relation in example.predicted._.discourse_relations
        if relation.sense and relation["source"] != "suggester"
    }
    missing = [relation for each in golds for relation in each if pair_of(relation) not in done]
    done.update(zip(map(pair_of, missing), label(missing)[0], strict=True))
    annotated = ("arg1", "arg2", "connective_parts", "gold")
    scored = []
    for example, relations in zip(examples, golds, strict=True):
        doc = example.reference.copy()
        set_records(doc, (done[pair_of(r)] | {key: r[key] for key in annotated} for r in relations))
        scored.append(Example(doc, example.reference))
    return scored
