"""Accuracy when the arguments are written another way."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ..encoder.normalize import upper_first
from ..encoder.pairs import Pair
from ..labeller.model import encode_pairs
from ..labeller.targets import pair_of
from ..parser.model import reads_once
from ..pipeline.component import DiscourseLabeller
from ..relations import Gold, Record, Relation
from ..scoring import outcome_of, score_outcomes

_FINAL_PUNCTUATION = ".,;:!?… "
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")
_OWN_TOKEN = re.compile(r"""([,.;:!?](?=\W|$)|[()"“”]|n['’]t\b|['’](?:s|m|d|re|ve|ll)\b)""")


def _curly(text: str) -> str:
    opened = re.sub(r"(?<![^\s(])'", "‘", re.sub(r'(?<![^\s(])"', "“", text))
    return opened.replace('"', "”").replace("'", "’")


_REWRITINGS: dict[str, Callable[[str], str]] = {
    "no final punctuation": lambda text: text.rstrip(_FINAL_PUNCTUATION) or text,
    "final full stop": lambda text: text.rstrip(_FINAL_PUNCTUATION) + ".",
    "small first letter": lambda text: text[:1].lower() + text[1:],
    "capital first letter": upper_first,
    "curly quotes": _curly,
    "straight quotes": lambda text: text.translate(_STRAIGHT),
    "tokenised spacing": lambda text: " ".join(_OWN_TOKEN.sub(r" \1 ", text).split()),
}


def score_rewritings(component: DiscourseLabeller, labelled: Sequence[Relation]) -> dict[str, Any]:
    """A pair whose wordpieces a rewriting leaves alone keeps its labels."""

    def pieces(pairs: Sequence[Pair]) -> list[tuple[int, ...]]:
        return [tuple(each.ids) for each in encode_pairs(component.model, pairs)]

    given = [pair_of(relation) for relation in labelled]
    answers: Sequence[Record] = labelled
    before = pieces(given)
    rewritings = _REWRITINGS
    if reads_once(component.model):
        # A rewritten pair has lost its passage.
        answers = component.label_pairs(given)[0]
        rewritings = {"no context": str, **rewritings}
    found = {}
    for name, rewrite in rewritings.items():
        pairs = [Pair(rewrite(arg1), rewrite(arg2), word) for arg1, arg2, word in given]
        changed = {n: pairs[n] for n, ids in enumerate(pieces(pairs)) if ids != before[n]}
        new = dict(zip(changed, component.label_pairs(list(changed.values()))[0], strict=True))
        outcomes = [
            outcome_of(new.get(n, answers[n]), relation.gold or Gold(), component.hierarchy)
            for n, relation in enumerate(labelled)
        ]
        scores = score_outcomes(outcomes, component.hierarchy)
        found[name] = {key: scores.get(f"golf_{key}") for key in ("top_acc", "second_acc")}
    return found
