"""Fine-tune a parser on the model-written pairs, beside a sample of what it has learnt from.

Further options are config overrides. The result, OUTPUT/model-last, has the parser's labels, so
that average.py can take it part of the way back.
"""

import math
import random
from collections import Counter
from pathlib import Path
from typing import Any

import typer
from spacy.cli.train import train
from spacy.tokens import Doc

from spacy_golf.cli.options import config_overrides
from spacy_golf.cli.systems import read_documents
from spacy_golf.encoder.torch_layer import get_head
from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.relations import Record, set_records
from spacy_golf.relations.docbin import gold_relations, read_docs, write_docs
from spacy_golf.versions import write_json

PROJECT = Path(__file__).resolve().parent.parent
app = typer.Typer(add_completion=False)


def keep_sample(docs: list[Doc], implicit: int, other: int) -> None:
    relations = list(gold_relations(docs, None, senseless=True))
    chance = random.Random(0)
    kept: dict[int, list[Record]] = {id(doc): [] for doc in docs}
    for is_implicit, count in ((True, implicit), (False, other)):
        pool = [each for each, gold in relations if (gold.type == "Implicit") == is_implicit]
        for relation in chance.sample(pool, min(count, len(pool))):
            kept[id(relation.doc)].append(dict(relation))
    for doc in docs:
        set_records(doc, kept[id(doc)])


def implicit_log_odds(docs: list[Doc]) -> float:
    counts = Counter(g.type == "Implicit" for _, g in gold_relations(docs, None, senseless=True))
    return math.log(counts[True] / counts[False])


def shift_implicit(pipeline: Path, log_odds: float) -> None:
    nlp, component = load_pipeline(str(pipeline))
    typer_layer: Any = get_head(component.model.get_ref("head")).typer
    typer_layer.bias.data[component.types.index("Implicit")] += log_odds
    nlp.to_disk(pipeline)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def main(
    context: typer.Context,
    parser: str,
    learnt: Path,
    output: Path,
    implicit: int = 2000,
    other: int = 1500,
    restore_odds: bool = True,
    gpu_id: int = -1,
) -> None:
    nlp, component = load_pipeline(parser)
    old, data = list(read_docs(learnt, nlp.vocab)), output / "data"
    usual_odds = implicit_log_odds(old)
    keep_sample(old, implicit, other)
    write_docs(data / "rehearsed.spacy", old)
    written = read_documents(PROJECT / "written" / "train.tsv", None, None, None)
    write_docs(data / "written.spacy", written)
    write_json(data / "hierarchy.json", component.hierarchy.to_dict())
    del nlp, component
    overrides = {
        "paths.train": str(data),
        "paths.start_from": parser,
        "paths.finder": parser,
        "initialize.components.golf_discourse.hierarchy": str(data / "hierarchy.json"),
        "vars.epochs": 1,
        # The last step is kept, so scoring on the way is lost time.
        "corpora.dev.limit": 32,
        "training.eval_frequency": 100_000,
    } | config_overrides(context)
    train(PROJECT.parent / "configs" / "parser.cfg", output, use_gpu=gpu_id, overrides=overrides)
    if restore_odds:
        # The mix is mostly Implicit, which makes the parser find more relations in raw text.
        shift_implicit(output / "model-last", usual_odds - implicit_log_odds(old + written))


if __name__ == "__main__":
    app()
