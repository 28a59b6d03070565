"""From the command line's options to a model, or to the answers of a system."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc

from ..evaluation.predictions import evaluate_file
from ..evaluation.results import Evaluation, evaluate_component, of_types, read_test_data
from ..hierarchy import load_hierarchy
from ..relations import Relation
from ..relations.docbin import gold_relations
from ..relations.records import spell_type
from .output import printable

if TYPE_CHECKING:
    from ..pipeline.component import DiscourseLabeller


def load_model(
    model: str,
    encoder: str | None,
    gpu_id: int,
    precision: str | None = None,
    lang: str | None = None,
) -> tuple[Language, "DiscourseLabeller"]:
    from ..pipeline.loading import load_for_prediction

    return load_for_prediction(model, encoder, gpu_id, precision, lang)


def read_documents(
    data: Path, format: str | None, encoding: str | None, split: str | None
) -> list[Doc]:
    docs, dropped = read_test_data(data, format=format, encoding=encoding, split=split)
    if dropped:
        warning = f"{len(dropped)} rows were dropped and are not scored. The first: {dropped[0]}"
        print(printable(warning), file=sys.stderr)
    return docs


def read_gold(
    data: Path, format: str | None, encoding: str | None, split: str | None
) -> list[Relation]:
    return [r for r, _ in gold_relations(read_documents(data, format, encoding, split), None)]


def answer(
    gold: Sequence[Relation],
    system: str | Path,
    types: str | None,
    *,
    hierarchy: str | None = None,
    encoding: str | None = None,
    encoder: str | None = None,
    gpu_id: int = -1,
    precision: str | None = None,
    lang: str | None = None,
) -> Evaluation:
    """`system` is a model's name, or the Path of a file of predictions."""
    if isinstance(system, str):
        component = load_model(system, encoder, gpu_id, precision, lang)[1]
        chosen = of_types(gold, _parse_types(types, component.relation_types))
        return evaluate_component(system, component, chosen)
    chosen = of_types(gold, _parse_types(types, ["Implicit"]))
    known = load_hierarchy(hierarchy) if hierarchy else None
    evaluation = evaluate_file(system, chosen, known, encoding)
    missing = sum(relation.sense is None for relation in evaluation.relations)
    if missing:
        print(f"{missing} relations have no prediction and count as wrong.", file=sys.stderr)
    return evaluation


def _parse_types(types: str | None, default: list[str] | None) -> list[str] | None:
    if types is None:
        return default
    return None if types.lower() == "all" else [spell_type(name) for name in types.split(",")]
