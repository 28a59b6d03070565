"""`spacy-golf evaluate`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..hierarchy import CONNECTIVE
from ..versions import write_json
from . import options
from .output import percent, print_table
from .systems import answer, read_gold

_JOINT_SCORES = {
    "golf_top_sec": "Top-Sec (both right)",
    "golf_top_sec_conn": "Top-Sec-Conn (all three right)",
}


def evaluate(
    data: options.DataArgument,
    model: options.ModelOption = options.DEFAULT_MODEL,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
    predictions: options.PredictionsOption = None,
    hierarchy: options.HierarchyOption = None,
    types: options.TypesOption = None,
    split: options.SplitOption = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Score a model, or a file of predictions, on gold arguments."""
    evaluation = answer(
        read_gold(data, format, encoding, split),
        predictions or model,
        types,
        hierarchy=hierarchy,
        encoding=encoding,
        encoder=encoder,
        gpu_id=gpu_id,
    )
    scores = evaluation.scores
    if output:
        write_json(output, {"system": evaluation.system, "arguments": "gold", **scores})
    print(f"{evaluation.system} on {scores['golf_relations']} relations, with gold arguments\n")
    _print_scores(scores, list(evaluation.hierarchy.levels))


def _print_scores(scores: dict[str, Any], levels: list[str]) -> None:
    names = {
        f"golf_{level}_{key}": f"{level} {metric}"
        for level in levels
        for key, metric in (("acc", "accuracy"), ("f", "macro-F1"))
    }
    print_table(
        ("", "any gold sense", "first gold sense"),
        [
            (name, percent(scores[key]), percent(scores.get(f"{key}_first")))
            for key, name in (names | _JOINT_SCORES).items()
            if key in scores
        ],
    )
    if "golf_valid_paths" in scores:
        print(f"Predictions that are a valid path: {percent(scores['golf_valid_paths'])}%\n")
    for level in levels:
        per_label = scores.get(f"golf_{level}_per_type")
        if per_label and level != CONNECTIVE:
            print_table(
                (level, "P", "R", "F1", "gold"),
                [
                    (label, *(percent(row[key]) for key in "prf"), row["n"])
                    for label, row in per_label.items()
                ],
            )
