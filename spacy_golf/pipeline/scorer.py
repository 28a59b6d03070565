"""Scoring inside spaCy: the registered scorers, and the examples that they are given."""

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
from ..scoring.parsing import ParsingCounts, as_gold, as_predicted

Scorer = Callable[..., dict[str, Any]]
_FINDER_SCORES = ("connectives", "arguments_exact", "arguments_overlap")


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


@registry.scorers("spacy_golf.finder_scorer.v1")
def make_finder_scorer() -> Scorer:
    return score_found


def score_found(
    examples: Iterable[Example], *, with_senses: bool = False, **_: Any
) -> dict[str, Any]:
    """Score the connectives and arguments of the predicted Docs' relations."""
    counts = ParsingCounts()
    for example in examples:
        found, text = example.predicted._.discourse_relations, example.text
        counts.add(
            as_predicted(found, text), as_gold(example.reference._.discourse_relations, text)
        )
    scores = counts.scores()
    names = [name for name in (*_FINDER_SCORES, *["relation"] * with_senses) if name in scores]
    return {f"golf_{name}_{key}": scores[name][key] for name in names for key in "prf"}


def as_textcat_scores(scores: dict[str, Any], examples: Sequence[Example]) -> dict[str, Any]:
    """`spacy evaluate` prints only the keys of spaCy's own pipes. A real textcat keeps its own."""
    levels = [level for level in ("top", "second") if f"golf_{level}_acc" in scores]
    if not levels or any(example.predicted.cats for example in examples):
        return {}
    judged = f"golf_{levels[-1]}_acc"
    tables = (scores.get(f"golf_{level}_per_type", {}) for level in levels)
    rows = {label: row for table in tables for label, row in table.items()}
    return {"cats_score": scores[judged], "cats_score_desc": judged, "cats_f_per_type": rows}


def as_span_scores(scores: dict[str, Any], examples: Sequence[Example]) -> dict[str, Any]:
    """The same for the finder, in the table of a spancat."""
    if any("sc" in example.predicted.spans for example in examples):
        return {}
    names = [name for name in _FINDER_SCORES if f"golf_{name}_f" in scores]
    rows = {f"golf_{x}": {key: scores.get(f"golf_{x}_{key}") for key in "prf"} for x in names}
    return {"spans_sc_per_type": rows}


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
