"""Score candidates on dev sets. Choose on the mean accuracy over them, never on a test set."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from spacy_golf.cli.systems import load_model, read_documents, read_gold
from spacy_golf.evaluation.raw_text import evaluate_raw_text
from spacy_golf.evaluation.results import evaluate_component, of_types


def main(
    models: list[str],
    dev: Annotated[Path, typer.Option(help="Whole documents, also scored from raw text.")],
    off_domain: Annotated[list[Path], typer.Option(help="Implicit pairs of another corpus.")],
    gpu_id: int = -1,
) -> None:
    docs = read_documents(dev, None, None, None)
    golds = [of_types(read_gold(x, None, None, None), ["Implicit"]) for x in (dev, *off_domain)]
    for model in models:
        nlp, component = load_model(model, None, gpu_id, None)
        scores = [evaluate_component(model, component, gold).scores for gold in golds]
        accuracies = [each["golf_second_acc"] for each in scores]
        comparison = [each["golf_top_per_type"]["Comparison"]["f"] for each in scores]
        found = evaluate_raw_text(nlp, docs)
        whole = {"all": found["all"], **found["per_type"]}
        print(
            f"{model}: implicit accuracy {fmean(accuracies):.1%} =",
            *(f"{each:.1%}" for each in accuracies),
            "| Comparison F1",
            *(f"{each:.1%}" for each in comparison),
            "| whole-relation F1",
            *(f"{kind} {each['relation']['f']:.1%}" for kind, each in whole.items()),
        )


if __name__ == "__main__":
    typer.run(main)
