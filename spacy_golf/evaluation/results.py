"""What `evaluate`, `compare`, `report` and the experiments all start from."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy
from spacy.tokens import Doc
from tqdm import tqdm

from ..corpora.conversion import blank_pipeline, read_corpus
from ..corpora.documents import Dropped
from ..hierarchy import Hierarchy
from ..relations import Gold, Relation
from ..scoring import Outcome, level_answers, outcome_of, score_outcomes
from ..scoring.calibration import calibration_bins, calibration_error
from ..scoring.outcomes import score_types

if TYPE_CHECKING:
    from ..pipeline.component import DiscourseLabeller

_RELATIONS_PER_STEP = 256


@dataclass
class Evaluation:
    system: str
    hierarchy: Hierarchy
    relations: list[Relation]
    """With both gold labels and predictions."""
    vectors: numpy.ndarray | None = None
    hierarchy_is_inferred: bool = False
    component: "DiscourseLabeller | None" = None

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [outcome_of(r, r.gold or Gold(), self.hierarchy) for r in self.relations]

    @cached_property
    def scores(self) -> dict[str, Any]:
        scores = score_outcomes(self.outcomes, self.hierarchy)
        if self.hierarchy_is_inferred:
            del scores["golf_valid_paths"]  # It would be checked against the predictions.
        judged = [
            (relation.confidence, gold == predicted)
            for relation, (gold, predicted) in zip(self.relations, self.answers, strict=True)
            if gold and relation.confidence is not None
        ]
        if judged:
            scores["golf_calibration_error"] = calibration_error(calibration_bins(judged))
        return scores | score_types([(r, r.gold or Gold()) for r in self.relations], self.hierarchy)

    @cached_property
    def by_genre(self) -> dict[str, list[Outcome]]:
        genres = defaultdict(list)
        for relation, outcome in zip(self.relations, self.outcomes, strict=True):
            genres[genre_of(relation.doc)].append(outcome)
        return dict(sorted(genres.items()))

    @cached_property
    def answers(self) -> list[tuple[str | None, str | None]]:
        """Gold and predicted label on the level that `confidence` is about."""
        return level_answers(self.outcomes, min(1, self.hierarchy.depth - 1))


def genre_of(doc: Doc) -> str:
    return (doc._.golf_meta or {}).get("genre") or "no genre"


def read_test_data(
    path: Path, *, format: str | None = None, encoding: str | None = None, split: str | None = None
) -> tuple[list[Doc], list[Dropped]]:
    """The Docs of one split, and the rows that could not be read."""
    corpus = read_corpus(path, blank_pipeline("xx"), format=format, encoding=encoding)
    splits = sorted({document.split or "" for document, _ in corpus.docs})
    if (split and split not in splits) or (not split and len(splits) > 1):
        raise ValueError(f"{path} has the splits {splits}. Choose one of them with --split.")
    docs = [doc for document, doc in corpus.docs if not split or document.split == split]
    return docs, corpus.dropped


def of_types(relations: Sequence[Relation], types: Collection[str] | None) -> list[Relation]:
    kept = [r for r in relations if r.gold and r.gold.has_sense_for(types)]
    if not kept:
        wanted = f" and the type {' or '.join(types)}; see --types" if types else ""
        raise ValueError(f"The data has no relation with a gold sense{wanted}.")
    return kept


def evaluate_component(
    system: str, component: "DiscourseLabeller", gold: Sequence[Relation]
) -> Evaluation:
    relations, vectors = [], []
    with tqdm(total=len(gold), desc="Labelling", disable=None, leave=False) as progress:
        for start in range(0, len(gold), _RELATIONS_PER_STEP):
            batch = gold[start : start + _RELATIONS_PER_STEP]
            records, batch_vectors = component.label(batch)
            relations += [Relation(r.doc, new) for r, new in zip(batch, records, strict=True)]
            vectors.append(batch_vectors)
            progress.update(len(batch))
    stacked = numpy.concatenate(vectors)
    return Evaluation(system, component.hierarchy, relations, stacked, component=component)
