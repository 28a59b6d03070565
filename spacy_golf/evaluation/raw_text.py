"""A pipeline's relations from plain text, against a corpus's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..scoring.parsing import ParsingCounts, as_gold, as_predicted
from .results import genre_of


def evaluate_raw_text(nlp: Language, docs: Sequence[Doc]) -> dict[str, Any]:
    """The pipeline gets each text alone: no gold tokens, sentences or arguments."""
    overall = ParsingCounts()
    types: dict[str, ParsingCounts] = defaultdict(ParsingCounts)
    genres: dict[str, ParsingCounts] = defaultdict(ParsingCounts)
    for doc in tqdm(docs, desc="Parsing", unit=" docs", disable=None, leave=False):
        text = doc.text
        predicted = as_predicted(nlp(text)._.discourse_relations, text)
        gold = as_gold(doc._.discourse_relations, text)
        overall.add(predicted, gold)
        genres[genre_of(doc)].add(predicted, gold)
        for kind in {each.type for each in predicted + gold if each.type} - {"NoRel"}:
            types[kind].add(*([r for r in each if r.type == kind] for each in (predicted, gold)))
    return {
        "all": overall.scores(),
        "per_type": {name: types[name].scores() for name in sorted(types)},
        "per_genre": {name: genres[name].scores() for name in sorted(genres)},
    }
