"""A pipeline's relations from plain text, against a corpus's."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..scoring.calibration import calibration_bins, calibration_error
from ..scoring.parsing import ParsingCounts, as_gold, as_predicted, judge
from .results import genre_of


def evaluate_raw_text(nlp: Language, docs: Sequence[Doc]) -> dict[str, Any]:
    """The pipeline gets each text alone: no gold tokens, sentences or arguments."""
    overall = ParsingCounts()
    types: dict[str, ParsingCounts] = defaultdict(ParsingCounts)
    genres: dict[str, ParsingCounts] = defaultdict(ParsingCounts)
    judged: list[tuple[Any, bool]] = []
    for doc in tqdm(docs, desc="Parsing", unit=" docs", disable=None, leave=False):
        text = doc.text
        predicted = as_predicted(nlp(text)._.discourse_relations, text)
        gold = as_gold(doc._.discourse_relations, text)
        overall.add(predicted, gold)
        chances = (each.record.get("probability") for each in predicted)
        judged += [x for x in zip(chances, judge(predicted, gold), strict=True) if x[0] is not None]
        genres[genre_of(doc)].add(predicted, gold)
        for kind in {each.type for each in predicted + gold if each.type} - {"NoRel"}:
            types[kind].add(*([r for r in each if r.type == kind] for each in (predicted, gold)))
    return {
        "all": overall.scores(),
        "per_type": {name: types[name].scores() for name in sorted(types)},
        "per_genre": {name: genres[name].scores() for name in sorted(genres)},
    } | ({"probability": _score_probabilities(judged)} if judged else {})


def _score_probabilities(judged: Sequence[tuple[float, bool]]) -> dict[str, float]:
    surest = sorted(judged, key=lambda each: -each[0])[: ceil(len(judged) / 3)]
    return {
        "surest_third_precision": fmean(is_right for _, is_right in surest),
        "calibration_error": calibration_error(calibration_bins(judged)),
    }
