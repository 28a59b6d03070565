"""Prediction speed of a model against the recipe of GOLF's released code, on the same pairs.

    python benchmarks/predict_speed.py project/corpus/gdtb/test.spacy

Run it on an idle machine. Speed does not depend on the weights, so the recipe's head is untrained.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import typer
from spacy.util import minibatch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from spacy_golf import add_relation
from spacy_golf.model.architecture import encode_pairs
from spacy_golf.nn.precision import use_bf16, with_bf16_linears
from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.relations.docbin import read_gold

Pairs = list[tuple[str, str]]


def released_recipe(encoder_name: str) -> Callable[[Pairs], None]:
    """fp32, padded to 100, batches of 32, and two MHIA steps over all positions."""
    tokenizer = AutoTokenizer.from_pretrained(encoder_name)
    encoder = AutoModel.from_pretrained(encoder_name, dtype="float32").eval()
    width, heads = encoder.config.hidden_size, encoder.config.num_attention_heads
    blocks = [nn.MultiheadAttention(width, heads, bias=False, batch_first=True) for _ in range(2)]
    classifier = nn.Linear(width, 117)

    @torch.no_grad()
    def run(pairs: Pairs) -> None:
        for batch in minibatch(pairs, 32):
            inputs = tokenizer(
                batch, padding="max_length", max_length=100, truncation=True, return_tensors="pt"
            )
            states = encoder(**inputs).last_hidden_state
            for _ in range(2):
                read = sum(block(states, states, states, need_weights=False)[0] for block in blocks)
                states = nn.functional.layer_norm(states + read, (width,))
            classifier(states[:, 0]).argmax(dim=1)

    return run


def pairs_per_second(run: Callable[[Pairs], None], pairs: Pairs) -> float:
    run(pairs[:32])
    start = time.perf_counter()
    run(pairs)
    return len(pairs) / (time.perf_counter() - start)


@torch.no_grad()
def matrix_peak(bf16: bool) -> float:
    """Operations per second in the best of 50 products of a transformer's size."""
    inputs = torch.randn(1024, 768, dtype=torch.bfloat16 if bf16 else torch.float32)
    layer = with_bf16_linears(nn.Linear(768, 3072)) if bf16 else nn.Linear(768, 3072)
    times = []
    for _ in range(50):
        start = time.perf_counter()
        layer(inputs)
        times.append(time.perf_counter() - start)
    return 2 * 1024 * 768 * 3072 / min(times)


def main(data: Path, model: str = "en_base") -> None:
    nlp, component = load_pipeline(model)
    component.require_weights()
    pairs = [(r.arg1_text, r.arg2_text) for r, _ in read_gold(data, nlp.vocab, ["Implicit"])]

    def ours(pairs: Pairs) -> None:
        docs = [nlp.make_doc(f"{arg1} {arg2}") for arg1, arg2 in pairs]
        for doc, (arg1, _) in zip(docs, pairs, strict=True):
            add_relation(doc, [(0, len(arg1))], [(len(arg1) + 1, len(doc.text))])
        list(nlp.pipe(docs))

    transformer: Any = component.model.get_ref("transformer")
    bf16 = use_bf16("auto", torch.device("cpu"))
    released = pairs_per_second(released_recipe(transformer.attrs["name"]), pairs)
    fast = pairs_per_second(ours, pairs)
    pieces = sum(len(pair.ids) for pair in encode_pairs(component.model, pairs)) / len(pairs)
    linears = [m for m in transformer.transformer.modules() if isinstance(m, nn.Linear)]
    work = 2 * pieces * sum(layer.weight.numel() for layer in linears)
    bound = matrix_peak(bf16) / work
    print(f"{len(pairs)} pairs of {pieces:.1f} wordpieces, {torch.get_num_threads()} threads")
    for name, speed in {
        "released recipe, fp32": released,
        f"{model} through nlp.pipe, {'bf16' if bf16 else 'fp32'}": fast,
        "bound from matrix products": bound,
    }.items():
        print(f"{name:<34}{speed:6.1f} pairs/s {speed / released:5.1f}x")


if __name__ == "__main__":
    typer.run(main)
