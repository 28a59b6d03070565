"""Words a second on raw text, beside another release, a bare encoder pass and the CPU's limit.

    git worktree add ../released dcef2ba && (cd ../released && python setup.py egg_info)
    python benchmarks/raw_text.py project/corpus/gdtb/test.spacy --baseline ../released

It needs the `onnx` extra, Linux and an idle machine. docs/speed.md explains the columns.
"""

from pathlib import Path
from statistics import median
from typing import Annotated, Any

import torch
import typer
from measuring import hardware, matrix_peak, measure, print_table
from spacy.vocab import Vocab

from spacy_golf.encoder.precision import use_bf16
from spacy_golf.relations.docbin import read_docs

_CASES = [("en_base", "auto"), ("en_base", "int8"), ("en_fast", "auto"), ("en_large", "auto")]
_HEADER = ["Model", "Words/s", "Ratio", "Bare passes", "Of the limit", "Peak GB"]


def main(
    data: Path,
    baseline: Annotated[Path | None, typer.Option(help="A checkout of another release.")] = None,
    documents: int = 4,
    rounds: Annotated[int, typer.Option(help="Of en_base's rows, taking turns.")] = 3,
    gpu_id: int = -1,
) -> None:
    everything = [doc.text for doc in read_docs(data, Vocab())]
    texts = everything[:: max(1, len(everything) // documents)][:documents]
    device = "cpu" if gpu_id < 0 else f"cuda:{gpu_id}"
    native = "bf16" if use_bf16("auto", torch.device(device)) else "fp32"
    common = {"model": "en_base", "precision": "auto", "texts": texts, "gpu_id": gpu_id}
    jobs: dict[str, tuple[dict[str, Any], Path | None]] = {}
    if baseline:
        jobs[f"baseline `en_base`, {native}"] = common, baseline.resolve()
    for model, precision in _CASES:
        if precision != "int8" or gpu_id < 0:
            job = common | {"model": model, "precision": precision, "bare": model == "en_base"}
            jobs[f"`{model}`, {native if precision == 'auto' else precision}"] = job, None
    if gpu_id < 0:
        # Its first use exports the encoder.
        measure("parsing.py", common | {"precision": "int8", "texts": []})
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in jobs}
    for turn in range(rounds):
        for name, (job, library) in jobs.items():
            if turn == 0 or job["model"] == "en_base":
                runs[name].append(measure("parsing.py", job, library))
    results = {
        name: {k: median(x[k] for x in each) for k in each[0]} for name, each in runs.items()
    }
    longer = ["\n\n".join((everything * 10)[: 10 * len(texts)])]
    results["`en_base`, ten times the text as one Doc"] = measure(
        "parsing.py", common | {"texts": longer}
    )
    first, peak = next(iter(results.values())), matrix_peak(native, device)
    rows = [
        [
            name,
            f"{x['rate']:,.0f}",
            f"{x['rate'] / first['rate']:.1f}",
            f"{x['passes']:.2f}" if "passes" in x else "",
            f"{x['operations'] / peak:.0%}" if "operations" in x and "int8" not in name else "",
            f"{x['memory']:.2f}",
        ]
        for name, x in results.items()
    ]
    print_table(_HEADER, rows)
    words = len(" ".join(texts).split())
    print(f"\n{words:,} words in {len(texts)} documents, on {hardware(device, native)}.")


if __name__ == "__main__":
    typer.run(main)
