"""`spacy-golf evaluate`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..evaluation.raw_text import evaluate_raw_text
from ..hierarchy import CONNECTIVE
from ..versions import write_json
from . import options
from .output import percent, print_table
from .systems import answer, load_model, read_documents, read_gold

_MEASURES = {
    "connectives": "connectives",
    "arguments_exact": "exact arguments",
    "arguments_overlap": "overlapping arguments",
    "type": "with the type",
    "relation": "with type and sense",
}
_JOINT_SCORES = {
    "golf_top_sec": "Top-Sec (both right)",
    "golf_top_sec_conn": "Top-Sec-Conn (all three right)",
}


def evaluate(
    data: options.DataArgument,
    model: options.ModelOption = options.DEFAULT_MODEL,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
    raw_text: Annotated[
        bool, typer.Option("--raw-text", help="Give the model only the text, to find relations in.")
    ] = False,
    predictions: options.PredictionsOption = None,
    hierarchy: options.HierarchyOption = None,
    types: options.TypesOption = None,
    split: options.SplitOption = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
    precision: options.PrecisionOption = None,
) -> None:
    """Score a model, or a file of predictions, on gold arguments, or a model on raw text."""
    if raw_text:
        if predictions or types:
            raise ValueError("--raw-text scores a model on all types: no --predictions or --types.")
        docs = read_documents(data, format, encoding, split)
        found = evaluate_raw_text(load_model(model, encoder, gpu_id, precision)[0], docs)
        if output:
            write_json(output, {"system": model, "arguments": "found", **found})
        print(f"{model} on {len(docs)} documents, from raw text\n")
        _print_parsing(found)
        return
    evaluation = answer(
        read_gold(data, format, encoding, split),
        predictions or model,
        types,
        hierarchy=hierarchy,
        encoding=encoding,
        encoder=encoder,
        gpu_id=gpu_id,
        precision=precision,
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
    if "golf_calibration_error" in scores:
        print(f"Expected calibration error: {scores['golf_calibration_error']:.3f}\n")
    if "golf_type_acc" in scores:
        print(f"Given the right type: {percent(scores['golf_type_acc'])}%\n")
    for level in levels:
        per_label = scores.get(f"golf_{level}_per_type")
        if per_label and level != CONNECTIVE:
            print_table(
                (level, "P", "R", "F1", "gold"),
                [(label, *_prf(row)) for label, row in per_label.items()],
            )


def _print_parsing(found: dict[str, Any]) -> None:
    print_table(
        ("", "P", "R", "F1", "gold"),
        [(name, *_prf(found["all"][key])) for key, name in _MEASURES.items()],
    )
    measures = [key for key in _MEASURES if key != "relation"]
    for group in ("type", "genre"):
        print_table(
            (group, "P", "R", "F1", "gold", *(f"{_MEASURES[key]} F1" for key in measures)),
            [
                (name, *_prf(each["relation"]), *(_f1(each[key]) for key in measures))
                for name, each in found[f"per_{group}"].items()
            ],
            f"The whole relation, by {group}",
        )


def _prf(row: dict[str, Any]) -> list[object]:
    return [*(percent(row[key]) for key in "prf"), row["n"]]


def _f1(row: dict[str, Any]) -> str:
    return percent(row["f"]) if row["n"] else ""
