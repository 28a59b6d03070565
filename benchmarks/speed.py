"""Speed beside the recipe of GOLF's released code and sentence-transformers' CrossEncoder.

    python benchmarks/speed.py project/corpus/gdtb/test.spacy

It needs the `benchmark` extra, Linux and an idle machine. docs/speed.md explains the columns.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import torch
import typer
from torch import nn

from spacy_golf.encoder.precision import use_bf16, with_bf16_linears
from spacy_golf.labeller.model import encode_pairs
from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.relations.docbin import read_docs, read_gold

# Task, system and setting. The first of a task gives the pairs or labels that the others need.
_CASES = [
    ("pairs", "golf", "fp32"),
    ("pairs", "golf", "auto"),
    ("pairs", "golf", "int8"),
    ("pairs", "released", "fp32"),
    ("pairs", "CrossEncoder", "fp32"),
    ("pairs", "CrossEncoder", "bf16"),
    ("pairs", "CrossEncoder", "int8"),
    ("documents", "golf", "auto"),
    ("documents", "golf", "int8"),
    ("documents", "released", "fp32"),
    ("documents", "CrossEncoder", "bf16"),
    ("documents", "CrossEncoder", "int8"),
    ("training", "golf", "paper-base"),
    ("training", "golf", "default"),
    ("training", "released", "fp32"),
]
_HEADER = "Task, System, Pairs/s, Ratio, Words/s, Peak GB, First result (s), Of peak, Checks"
_FIRST = [["The road was icy.", "The bus slid into a ditch."]]


@cache
@torch.no_grad()
def matrix_peak(precision: str, device: str) -> float:
    """Operations per second in the best of 50 products of a transformer's size."""
    rows = 1024 if device == "cpu" else 65536
    inputs, layer = torch.randn(rows, 768, device=device), nn.Linear(768, 3072, device=device)
    product: Any = layer
    if precision == "bf16":
        inputs, product = inputs.bfloat16(), with_bf16_linears(layer)
    elif precision == "int8":
        inputs, weight = inputs.to(torch.int8), torch.ones(3072, 768, dtype=torch.int8).T
        product = lambda x: torch._int_mm(x, weight)  # noqa: E731
        if not torch.cpu._is_vnni_supported():
            return float("nan")  # torch's own product is then no measure of the CPU.
    times = []
    for _ in range(50):
        start = time.perf_counter()
        product(inputs)[0, 0].item()
        times.append(time.perf_counter() - start)
    return 2 * rows * 768 * 3072 / min(times)


def measure(job: dict[str, Any], libraries: Path | None) -> dict[str, Any]:
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("cases.py")],
        input=json.dumps(job | {"started": time.time()}),
        env=os.environ | ({"PYTHONPATH": str(libraries)} if libraries else {}),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def main(
    data: Path,
    model: str = "en_base",
    documents: int = 4,
    training_pairs: int = 256,
    only: str = typer.Option("", help="A pattern for the rows to run, such as 'pairs golf'."),
    onnx_libraries: Path | None = None,
    gpu_id: int = -1,
) -> None:
    nlp, component = load_pipeline(model)
    component.require_weights()
    transformer: Any = component.model.get_ref("transformer")
    linears = [m for m in transformer.transformer.encoder.modules() if isinstance(m, nn.Linear)]
    work_per_piece = 2 * sum(layer.weight.numel() for layer in linears)
    relations = read_gold(data, nlp.vocab, ["Implicit"])
    pairs = [[r.arg1_text, r.arg2_text, gold.sense, gold.connective] for r, gold in relations]
    random.Random(0).shuffle(pairs)
    texts = [doc.text for doc in read_docs(data, nlp.vocab)]
    texts = texts[:: max(1, len(texts) // documents)][:documents]
    device = "cpu" if gpu_id < 0 else f"cuda:{gpu_id}"
    native = "bf16" if use_bf16("auto", torch.device(device)) else "fp32"
    common = {"model": model, "encoder": transformer.attrs["name"], "all": pairs}
    common |= {"device": device, "gpu_id": gpu_id}
    first_found: dict[str, list[Any]] = {}
    rows: list[tuple[str, str, dict[str, Any]]] = []
    with tempfile.TemporaryDirectory() as scratch:
        for task, system, setting in _CASES:
            is_ours = system == "golf"
            needs_onnx = setting == "int8" and not is_ours
            if (
                not re.search(only, f"{task} {system} {setting}")
                or (setting == "int8" and gpu_id >= 0)
                or (needs_onnx and not onnx_libraries)
            ):
                continue
            items: list[Any] = pairs
            first: list[Any] = _FIRST
            if task == "documents":
                # The others can't find pairs, and get ours for free.
                items, first = (
                    (texts, [" ".join(*_FIRST)]) if is_ours else (first_found[task], first)
                )
            elif task == "training":
                first, items = pairs[-32:], pairs[: training_pairs // (1 if is_ours else 4)]
            job = common | {"task": task, "system": system, "setting": setting, "scratch": scratch}
            libraries = onnx_libraries if needs_onnx else None
            if setting == "int8":
                measure(job | {"task": "export", "first": first, "items": first}, libraries)
            result = measure(job | {"first": first, "items": items}, libraries)
            if is_ours and task != "training":
                again = job | {"task": "start", "first": first, "items": []}
                starts = [measure(again, libraries)["start"] for _ in range(2)]
                result["start"] = median([result["start"], *starts])
            done = result["found"] or items
            first_found.setdefault(task, done)
            pieces = sum(len(x.ids) for x in encode_pairs(component.model, [x[:2] for x in done]))
            # Backward passes cost twice the forward one, or once under an adapter.
            passes = 1 if task != "training" else 2 if setting == "default" else 6
            precision = setting if setting in ("fp32", "bf16", "int8") else native
            share = passes * work_per_piece * pieces / matrix_peak(precision, device)
            read = texts if task == "documents" else [f"{a} {b}" for a, b, *_ in done]
            result |= {"pairs": len(done), "words": len(" ".join(read).split()), "peak": share}
            if is_ours and task == "pairs" and rows and rows[0][1] == "golf fp32":
                same = sum(a == b for a, b in zip(done, first_found[task], strict=True))
                result["same"] = same / len(done)
            rows.append((task, f"{system} {setting}", result))
            print(_row(*rows[-1], None), file=sys.stderr)
    print(
        f"{len(pairs)} pairs, {len(texts)} documents, {torch.get_num_threads()} threads, {device}"
    )
    for precision in ["fp32", "bf16", "int8"][: 3 if gpu_id < 0 else 2]:
        print(f"Peak in {precision}: {matrix_peak(precision, device) / 1e9:.0f} G operations/s")
    print(f"\n| {_HEADER.replace(', ', ' | ')} |\n|---|---|{'--:|' * 6}---|")
    baselines = {task: result for task, name, result in rows if name == "released fp32"}
    for task, name, result in rows:
        print(_row(task, name, result, baselines.get(task)))


def _row(task: str, name: str, result: dict[str, Any], baseline: dict[str, Any] | None) -> str:
    speed = result["pairs"] / result["seconds"]
    checks = {"same": "as in fp32", "alone": "as when alone", "finding": "finder"}
    cells = [
        *(task, name, f"{speed:.1f}"),
        f"{speed * baseline['seconds'] / baseline['pairs']:.1f}" if baseline else "",
        f"{result['words'] / result['seconds']:.0f}",
        *(f"{result[key]:.1f}" for key in ("memory", "start")),
        f"{result['peak'] / result['seconds']:.0%}",
        ", ".join(f"{result[key]:.1%} {text}" for key, text in checks.items() if key in result),
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    typer.run(main)
