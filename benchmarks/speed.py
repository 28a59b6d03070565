"""Speed on supplied pairs and in training, beside the recipe of GOLF's released code.

    python benchmarks/speed.py project/corpus/gdtb/test.spacy

It needs the `benchmark` extra, Linux and an idle machine. docs/speed.md explains the rows.
sentence-transformers' CrossEncoder runs in int8 only with libraries that need transformers 4.
Install them apart, and add `--onnx-libraries old`:

    pip install --no-deps --target old sentence-transformers==5.2.0 optimum-onnx==0.1.0 \\
        optimum==2.1.0 transformers==4.57.3 huggingface-hub==0.36.0 tokenizers==0.22.1
"""

import random
import re
import tempfile
from math import isnan
from pathlib import Path
from statistics import median
from typing import Any

import torch
import typer
from measuring import hardware, matrix_peak, measure, print_table
from torch import nn

from spacy_golf.encoder.precision import use_bf16
from spacy_golf.labeller.model import encode_pairs
from spacy_golf.pipeline.loading import load_pipeline
from spacy_golf.relations.docbin import read_gold

# Task, system and setting. The first gives the labels that the others are checked against.
_CASES = [
    ("pairs", "golf", "fp32"),
    ("pairs", "golf", "auto"),
    ("pairs", "golf", "int8"),
    ("pairs", "released", "fp32"),
    ("pairs", "CrossEncoder", "fp32"),
    ("pairs", "CrossEncoder", "bf16"),
    ("pairs", "CrossEncoder", "int8"),
    ("training", "golf", "paper-base"),
    ("training", "golf", "default"),
    ("training", "released", "fp32"),
]
_HEADER = ["Task", "Pairs/s", "Ratio", "Peak GB", "First result (s)", "Of the limit", "As in fp32"]
_FIRST = [["The road was icy.", "The bus slid into a ditch."]]


def main(
    data: Path,
    model: str = "en_base",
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
                or (setting, native) == ("auto", "fp32")
                or (setting, native) == ("bf16", "fp32")
                or (needs_onnx and not onnx_libraries)
            ):
                continue
            items: list[Any] = pairs
            first: list[Any] = _FIRST
            if task == "training":
                first, items = pairs[-32:], pairs[: training_pairs // (1 if is_ours else 4)]
            job = common | {"task": task, "system": system, "setting": setting, "scratch": scratch}
            libraries = onnx_libraries if needs_onnx else None
            if setting == "int8":
                measure(
                    "cases.py", job | {"task": "export", "first": first, "items": first}, libraries
                )
            result = measure("cases.py", job | {"first": first, "items": items}, libraries)
            if is_ours and task != "training":
                again = job | {"task": "start", "first": first, "items": []}
                starts = [measure("cases.py", again, libraries)["start"] for _ in range(2)]
                result["start"] = median([result["start"], *starts])
            done = result["found"] or items
            first_found.setdefault(task, done)
            pieces = sum(len(x.ids) for x in encode_pairs(component.model, [x[:2] for x in done]))
            # Backward passes cost twice the forward one, or once under an adapter.
            passes = 1 if task != "training" else 2 if setting == "default" else 6
            precision = setting if setting in ("fp32", "bf16", "int8") else native
            share = passes * work_per_piece * pieces / matrix_peak(precision, device)
            result |= {"pairs": len(done), "peak": share}
            if is_ours and task == "pairs" and rows and rows[0][1] == "golf fp32":
                same = sum(a == b for a, b in zip(done, first_found[task], strict=True))
                result["same"] = same / len(done)
            rows.append((task, f"{system} {setting}", result))
    baselines = {task: result for task, name, result in rows if name == "released fp32"}
    print_table(_HEADER, (_row(task, name, x, baselines.get(task)) for task, name, x in rows))
    print(f"\n{len(pairs)} pairs, on {hardware(device, native)}.")


def _row(
    task: str, name: str, result: dict[str, Any], baseline: dict[str, Any] | None
) -> list[str]:
    speed = result["pairs"] / result["seconds"]
    return [
        f"{task}, {name}",
        f"{speed:.1f}",
        f"{speed * baseline['seconds'] / baseline['pairs']:.1f}" if baseline else "",
        *(f"{result[key]:.1f}" for key in ("memory", "start")),
        "" if isnan(result["peak"]) else f"{result['peak'] / result['seconds']:.0%}",
        f"{result['same']:.1%}" if "same" in result else "",
    ]


if __name__ == "__main__":
    typer.run(main)
