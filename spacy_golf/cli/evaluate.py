"""`spacy-golf evaluate`"""

from pathlib import Path
from typing import Annotated

import typer

from ..evaluation.breakdown import break_down
from ..evaluation.raw_text import evaluate_raw_text
from ..store.names import default_model
from ..versions import write_json
from . import finding_options, options
from .score_tables import print_parsing, print_scores
from .systems import answer, load_model, read_documents, read_gold


def evaluate(
    data: options.DataArgument,
    model: options.ModelByLangOption = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
    raw_text: Annotated[
        bool, typer.Option("--raw-text", help="Give the model only the text, to find relations in.")
    ] = False,
    surface: Annotated[
        bool, typer.Option(help="Also score with other punctuation, case, quotes and spacing.")
    ] = True,
    predictions: options.PredictionsOption = None,
    hierarchy: options.HierarchyOption = None,
    types: options.TypesOption = None,
    split: options.SplitOption = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
    precision: options.PrecisionOption = None,
    lang: finding_options.TextLangOption = None,
) -> None:
    """Score a model, or a file of predictions, on gold arguments, or a model on raw text."""
    model = model or default_model(lang)
    if raw_text:
        if predictions or types:
            raise ValueError("--raw-text scores a model on all types: no --predictions or --types.")
        docs = read_documents(data, format, encoding, split)
        found = evaluate_raw_text(load_model(model, encoder, gpu_id, precision, lang)[0], docs)
        if output:
            write_json(output, {"system": model, "arguments": "found", **found})
        print(f"{model} on {len(docs)} documents, from raw text\n")
        print_parsing(found)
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
        lang=lang,
    )
    scores = evaluation.scores | {"breakdown": break_down(evaluation)}
    if surface and evaluation.component:
        from ..evaluation.surface import score_rewritings

        scores["surface"] = score_rewritings(evaluation.component, evaluation.relations)
    if output:
        write_json(output, {"system": evaluation.system, "arguments": "gold", **scores})
    print(f"{evaluation.system} on {scores['golf_relations']} relations, with gold arguments\n")
    print_scores(scores, list(evaluation.hierarchy.levels))
