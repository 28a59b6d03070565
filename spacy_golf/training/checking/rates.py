"""How fast a recipe trains and predicts, with random weights of a real encoder's shape."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from random import Random
from time import perf_counter
from typing import NamedTuple

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.util import registry, resolve_dot_names

from ...answers import join
from ...relations.docbin import write_docs
from .placement import require_device
from .recipes import PAPER, Recipe
from .toys import PAIRS, TINY, gold_docs, gold_pairs


class Scale(NamedTuple):
    name: str
    shape: dict[str, float]
    texts: int
    seconds: float
    """For each rate."""


BASE = Scale(
    "roberta-base's shape",
    {
        "vocab_size": 50265,
        "hidden_size": 768,
        "num_hidden_layers": 12,
        "num_attention_heads": 12,
        "intermediate_size": 3072,
        "max_position_embeddings": 514,
    },
    texts=256,
    seconds=20,
)
# The parser freezes four layers.
QUICK = Scale("a tiny encoder", TINY | {"num_hidden_layers": 5}, texts=2, seconds=0)
# They make a pair of about 50 tokens, and a text of about 150.
_REPEATS, _PARTS = 4, 16


def measure(recipe: Recipe, encoder: str, folder: Path, scale: Scale, gpu_id: int) -> str:
    """It trains first, so that the parser finds a likely number of relations to label."""
    corpus, blank = folder / "rates.spacy", spacy.blank("en")
    of_pairs = recipe is PAPER
    gold = (_long_pairs if of_pairs else _long_texts)(blank, scale.texts)
    write_docs(corpus, gold)
    nlp = init_nlp(recipe.config(encoder, corpus, {}), use_gpu=gpu_id)
    require_device(nlp, gpu_id)
    config = nlp.config.interpolate()
    training = registry.resolve({x: config["training"][x] for x in ("batcher", "optimizer")})
    [read] = resolve_dot_names(config, ["corpora.train"])
    batches = cycle(list(training["batcher"](read(nlp))))
    found = []

    def train() -> int:
        batch = next(batches)
        nlp.update(batch, sgd=training["optimizer"])
        return len(batch) if of_pairs else sum(map(len, batch))

    def predict() -> int:
        # The pair model is given its arguments.
        docs = list(nlp.pipe(doc.copy() if of_pairs else doc.text for doc in gold))
        found.append(sum(len(doc._.discourse_relations) for doc in docs))
        return len(docs) if of_pairs else sum(map(len, docs))

    trained, predicted = (_rate(step, scale.seconds, gpu_id) for step in (train, predict))
    unit = "pairs" if of_pairs else "tokens"
    tokens = sum(map(len, gold))
    return f"trains {trained:,.0f} and predicts {predicted:,.0f} {unit} a second " + (
        f"({tokens / len(gold):.0f} tokens a pair)"
        if of_pairs
        else f"({100 * found[-1] / tokens:.0f} relations found in 100 tokens)"
    )


def _rate(step: Callable[[], int], seconds: float, gpu_id: int) -> float:
    def now() -> float:
        if gpu_id >= 0:
            torch.cuda.synchronize()
        return perf_counter()

    step()  # The first call prepares weights and kernels.
    start, done = now(), step()
    while perf_counter() - start < seconds:
        done += step()
    return done / (now() - start)


def _long_pairs(nlp: Language, count: int) -> list[Doc]:
    pairs = Random(0).choices(PAIRS, k=count)
    longer = [(" ".join([a] * _REPEATS), " ".join([b] * _REPEATS), s, c) for a, b, s, c in pairs]
    return gold_pairs(nlp, longer)


def _long_texts(nlp: Language, count: int) -> list[Doc]:
    chance, docs = Random(0), gold_docs(nlp)
    return [join(chance.sample(docs, _PARTS)) for _ in range(count)]
