"""How densely a text is tied together, and by what."""

from collections import Counter
from functools import cache

from spacy.tokens import Doc

from ..hierarchy import cut_sense, load_hierarchy
from ..relations.records import TYPES, main_type
from ..relations.relation import reading, scored_senses
from .words import is_word

TOTALS = ("words", "relations", "all")


def cohesion(doc: Doc) -> dict[str, float]:
    """Relations per thousand words: "all", each type, and each sense of the first two levels.

    "words" and "relations" are the counts behind them. NoRel is no relation. A relation that no
    model has labelled counts under its first gold sense.
    """
    counts = Counter(dict.fromkeys(("all", *_usual_labels()), 0))
    scored: set[str] = set()
    for relation in doc._.discourse_relations:
        labels = reading(relation)
        if labels.type != "NoRel":
            counts.update(filter(None, ("all", main_type(labels.type), labels.top, labels.second)))
        scored.update(scored_senses(relation))
    # Zeros for a model's own senses too, or a table of several Docs would have gaps.
    counts.update({cut_sense(sense, 2): 0 for sense in sorted(scored)})
    words = sum(map(is_word, doc))
    rates = {label: 1000 * count / words if words else 0.0 for label, count in counts.items()}
    return {"words": words, "relations": counts["all"], **rates}


@cache
def _usual_labels() -> tuple[str, ...]:
    levels = load_hierarchy("pdtb3-full").levels
    types = (name for name in TYPES if name == main_type(name) != "NoRel")
    return (*types, *levels["top"], *levels["second"])
