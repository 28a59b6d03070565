"""Accuracy and macro-F1 per level, and the joint scores."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from ..hierarchy import CONNECTIVE, Hierarchy

Path = Sequence[str | None]


class Outcome(NamedTuple):
    """A prediction and its gold answers, each as a name per level."""

    predicted: Path
    golds: Sequence[Path]


def score_outcomes(outcomes: Sequence[Outcome], hierarchy: Hierarchy) -> dict[str, Any]:
    """Scores against any gold sense, and with the suffix `_first` against the first.

    A relation counts on each level where it has a gold label.
    """
    levels = list(hierarchy.levels)
    joints = {"top_sec": ["top", "second"], "top_sec_conn": ["top", "second", CONNECTIVE]}
    scores: dict[str, Any] = {"golf_relations": len(outcomes)}
    for suffix, n_golds in (("", None), ("_first", 1)):
        answers = {
            level: level_answers(outcomes, index, n_golds) for index, level in enumerate(levels)
        }
        for level, pairs in answers.items():
            known = [(gold, predicted) for gold, predicted in pairs if gold is not None]
            if known:
                rows = per_label(known)
                scores[f"golf_{level}_acc{suffix}"] = fmean(g == p for g, p in known)
                scores[f"golf_{level}_f{suffix}"] = fmean(row["f"] for row in rows.values())
                scores[f"golf_{level}_per_type{suffix}"] = rows
        for name, joined in joints.items():
            if set(joined) <= set(levels):
                levels_joined = zip(*(answers[level] for level in joined), strict=True)
                complete = [
                    row for row in levels_joined if all(gold is not None for gold, _ in row)
                ]
                if complete:
                    right = (all(g == p for g, p in row) for row in complete)
                    scores[f"golf_{name}{suffix}"] = fmean(right)
    if outcomes:
        scores["golf_valid_paths"] = fmean(hierarchy.is_valid(o.predicted) for o in outcomes)
    return scores


def level_answers(
    outcomes: Sequence[Outcome], level: int, n_golds: int | None = None
) -> list[tuple[str | None, str | None]]:
    """Gold and predicted label: gold is the prediction if any answer allows it, else the first."""
    pairs = []
    for predicted, golds in outcomes:
        allowed = [gold[level] for gold in golds[:n_golds] if gold[level] is not None]
        gold = predicted[level] if predicted[level] in allowed else next(iter(allowed), None)
        pairs.append((gold, predicted[level]))
    return pairs


def per_label(pairs: Sequence[tuple[str, str | None]]) -> dict[str, dict[str, float]]:
    """As in scikit-learn, the labels are those in the gold or in the predictions."""
    gold = Counter(label for label, _ in pairs)
    predicted = Counter(label for _, label in pairs if label is not None)
    right = Counter(label for label, guess in pairs if label == guess)
    return {
        label: {
            "p": right[label] / max(predicted[label], 1),
            "r": right[label] / max(gold[label], 1),
            "f": 2 * right[label] / (gold[label] + predicted[label]),
            "n": gold[label],
        }
        for label in sorted(gold | predicted)
    }
