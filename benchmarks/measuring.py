"""What the benchmarks share. It imports little, since each system's imports are measured."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any


def measure(script: str, job: dict[str, Any], libraries: Path | None = None) -> dict[str, Any]:
    """Run a script of this folder in a new process, and read its last line."""
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name(script)],
        input=json.dumps(job | {"started": time.time()}),
        env=os.environ | ({"PYTHONPATH": str(libraries)} if libraries else {}),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def peak_memory() -> float:
    """In GB. getrusage would count the parent's too."""
    status = Path("/proc/self/status").read_text().split()
    return int(status[status.index("VmHWM:") + 1]) / 1e6


@cache
def matrix_peak(precision: str, device: str) -> float:
    """Operations per second in the best of 50 products of a transformer's size."""
    import torch

    from spacy_golf.encoder.precision import with_bf16_linears

    rows = 1024 if device == "cpu" else 65536
    inputs, layer = torch.randn(rows, 768, device=device), torch.nn.Linear(768, 3072, device=device)
    product: Any = layer.requires_grad_(False)
    if precision == "bf16":
        inputs, product = inputs.bfloat16(), with_bf16_linears(layer)
    elif precision == "int8":
        inputs, weight = inputs.to(torch.int8), torch.ones(3072, 768, dtype=torch.int8).T
        product = lambda x: torch._int_mm(x, weight)  # noqa: E731
        if not torch.cpu.get_capabilities().get("avx512_vnni"):
            return float("nan")  # torch's own product is then no measure of the CPU.
    times = []
    for _ in range(50):
        start = time.perf_counter()
        product(inputs)[0, 0].item()
        times.append(time.perf_counter() - start)
    return 2 * rows * 768 * 3072 / min(times)


def hardware(device: str, precision: str) -> str:
    import torch

    if device == "cpu":
        named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        kind = torch.backends.cpu.get_cpu_capability()
        name = f"{torch.get_num_threads()} cores of an {named[1] if named else 'x86'} with {kind}"
    else:
        name = torch.cuda.get_device_name(device)
    peak = matrix_peak(precision, device) / 1e9
    return f"{name}, whose matrix products peak at {peak:,.0f} G operations a second in {precision}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, with all but the first column to the right."""
    print(f"| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")
