"""`spacy-golf calibrate`"""

from pathlib import Path
from typing import Annotated

import typer

from ..evaluation.calibrating import balancing_offsets, fit_temperatures
from ..evaluation.results import evaluate_component, of_types
from ..relations.docbin import gold_relations
from ..relations.records import TYPES, main_type
from . import options
from .output import print_table
from .systems import load_model, read_documents


def calibrate(
    data: Annotated[Path, typer.Argument(help="Gold data that the model was not trained on.")],
    model: Annotated[Path, typer.Option("--model", "-m", help="A saved pipeline's folder.")],
    split: options.SplitOption = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    gpu_id: options.GpuOption = -1,
    balance: Annotated[
        float, typer.Option(min=0, help="Favour rare implicit senses by this much; try 0.4.")
    ] = 0,
    min_probability: Annotated[
        float | None, typer.Option(min=0, max=1, help="Store this as the model's own default.")
    ] = None,
) -> None:
    """Fit a pipeline's probabilities to how often it is right. Only --balance changes labels."""
    docs = read_documents(data, format, encoding, split)
    from ..evaluation.whole_relations import fit_probability

    nlp, component = load_model(str(model.resolve()), None, gpu_id)
    # A shipped parser comes with the default `relation_types`, and predicts more than those.
    predicted = [name for name in TYPES if main_type(name) in component.types]
    types = predicted or component.relation_types
    gold = [r for r, _ in gold_relations(docs, types, senseless=bool(component.types))]
    of_types(gold, types)  # It refuses data without senses.
    offsets = balancing_offsets(gold, component.hierarchy, balance)
    component.bundle.calibrate([{}, {}], offsets)
    evaluation = evaluate_component(str(model), component, gold)
    fitted = fit_temperatures(evaluation)
    component.bundle.calibrate(fitted, offsets)
    weights = fit_probability(nlp, component, docs)
    component.bundle.calibrate_relations(weights, min_probability)
    component.bundle.to_disk(model / component.name, exclude=["model"])
    print_table(
        ("Level", "Without a connective", "With one"),
        [
            (level, *(f"{each.get(level, 1):.2f}" for each in fitted))
            for level in evaluation.relations[0].scores
        ],
        f"Temperatures from {len(gold)} relations, stored in {model}",
    )
    if weights:
        print("Also fitted the probability of whole relations, on those found in these texts.")
