"""The report: what goes into the template, which escapes all text."""

import base64
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..evaluation.results import Evaluation
from ..hierarchy import CONNECTIVE, Hierarchy
from ..relations import Relation
from ..scoring import Outcome, score_outcomes
from ..scoring.calibration import calibration_bins, calibration_error
from . import plots
from .context import in_context
from .templates import new_environment

_EXAMPLES_PER_CELL = 100
_SUSPECTS = 25
_TSNE_POINTS = 3000


class Case(NamedTuple):
    """A relation with its gold and predicted label on the level that `confidence` is about."""

    relation: Relation
    gold: str
    predicted: str
    confidence: float


def render_report(evaluation: Evaluation, data_name: str) -> str:
    hierarchy, outcomes = evaluation.hierarchy, evaluation.outcomes
    judged = min(1, hierarchy.depth - 1)
    cases = [
        Case(relation, gold, predicted or "", relation.confidence or 0.0)
        for relation, (gold, predicted) in zip(
            evaluation.relations, evaluation.answers, strict=True
        )
        if gold is not None
    ]
    cases.sort(key=lambda case: -case.confidence)
    cells = defaultdict(list)
    for case in cases:
        cells[case.gold, case.predicted].append(case)
    bins = calibration_bins((case.confidence, case.gold == case.predicted) for case in cases)
    commonest = _commonest_path(outcomes)
    docs = {id(relation.doc): relation.doc for relation in evaluation.relations}
    texts = {key: doc.text for key, doc in docs.items()}
    environment = new_environment()
    environment.filters["percent"] = lambda value: "" if value is None else f"{100 * value:.1f}"
    environment.filters["image"] = _data_uri
    environment.filters["in_context"] = lambda r: in_context(r, texts[id(r.doc)])
    return environment.get_template("report.html").render(
        system=evaluation.system,
        data_name=data_name,
        levels=list(hierarchy.levels),
        sense_levels=[level for level in hierarchy.levels if level != CONNECTIVE],
        judged=list(hierarchy.levels)[judged],
        scores=evaluation.scores,
        commonest=commonest,
        baseline=_baseline(outcomes, commonest, hierarchy),
        genres=_by_genre(evaluation, commonest),
        labels=sorted({label for pair in cells for label in pair}),
        cells=dict(cells),
        gold_counts=Counter(case.gold for case in cases),
        examples_per_cell=_EXAMPLES_PER_CELL,
        scatters=_scatters(evaluation),
        bins=bins,
        calibration=plots.calibration_plot(bins),
        calibration_error=calibration_error(bins) if bins else None,
        suspects=[case for case in cases if case.gold != case.predicted][:_SUSPECTS],
    )


def _commonest_path(outcomes: Sequence[Outcome]) -> list[str | None]:
    """Each level's most frequent gold label."""
    columns = zip(*(outcome.golds[0] for outcome in outcomes), strict=True)
    counts = (Counter(filter(None, column)) for column in columns)
    return [each.most_common(1)[0][0] if each else None for each in counts]


def _baseline(
    outcomes: Sequence[Outcome], commonest: list[str | None], hierarchy: Hierarchy
) -> dict[str, Any]:
    return score_outcomes([Outcome(commonest, each.golds) for each in outcomes], hierarchy)


def _by_genre(evaluation: Evaluation, commonest: list[str | None]) -> dict[str, Any]:
    hierarchy = evaluation.hierarchy
    return {
        genre: (score_outcomes(outcomes, hierarchy), _baseline(outcomes, commonest, hierarchy))
        for genre, outcomes in evaluation.by_genre.items()
    }


def _scatters(evaluation: Evaluation) -> list[tuple[str, str, dict[str, str]]]:
    """For the first two levels: its name, its plot and its legend."""
    if evaluation.vectors is None or len(evaluation.vectors) < plots.MIN_TSNE_POINTS:
        return []
    sample = slice(None, None, -(-len(evaluation.vectors) // _TSNE_POINTS))
    points = plots.tsne(evaluation.vectors[sample])
    scatters = []
    for n, level in enumerate(
        list(evaluation.hierarchy.levels)[: min(2, evaluation.hierarchy.depth)]
    ):
        golds = [outcome.golds[0][n] or "not given" for outcome in evaluation.outcomes[sample]]
        labels = [label for label, _ in Counter(golds).most_common()]
        legend = dict(zip(labels, plots.colours(len(labels)), strict=True))
        scatters.append((level, plots.scatter_plot(points, [legend[g] for g in golds]), legend))
    return scatters


def _data_uri(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
