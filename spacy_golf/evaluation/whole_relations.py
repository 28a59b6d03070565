"""Fitting a one-pass parser's `probability` on its own output for held-out documents."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..labeller.decoding import settle
from ..parser.probability import fit_weights
from ..pipeline.component import DiscourseLabeller
from ..pipeline.passage_parser import PassageParser
from ..scoring.parsing import as_gold, as_predicted, judge
from .calibrating import FEWEST_TO_CALIBRATE


def fit_probability(
    nlp: Language, component: DiscourseLabeller, docs: Sequence[Doc]
) -> dict[str, float] | None:
    """None for another kind of model, for too few relations, and for data that is only pairs."""
    features, is_right = [], []
    with component.parsing() as parser:
        if not isinstance(parser, PassageParser) or all(len(x._.golf_records) < 2 for x in docs):
            return None
        for doc in docs:
            text = doc.text
            found = ((settle(r, 0), given) for _, r, given in parser.find([nlp.make_doc(text)]))
            kept = [(record, given) for record, given in found if record]
            predicted = as_predicted((record for record, _ in kept), text)
            features += [given for _, given in kept]
            is_right += judge(predicted, as_gold(doc._.discourse_relations, text))
    return fit_weights(features, is_right) if len(features) >= FEWEST_TO_CALIBRATE else None
