"""`spacy-golf check-gpu`"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from . import options


def check_gpu(
    gpu_id: Annotated[
        int, typer.Option("--gpu-id", "-g", help="A GPU's number; -1 rehearses on the CPU.")
    ] = 0,
    quick: Annotated[
        bool, typer.Option("--quick", help="Take the rates with a tiny encoder.")
    ] = False,
) -> None:
    """Check training, resuming and prediction on a GPU, and measure their rates.

    It makes its own encoders and corpus, and needs no network.
    """
    from ..training.checking.checks import run_checks
    from ..training.checking.placement import gpu_name
    from ..training.checking.rates import BASE, QUICK

    where = f"GPU {gpu_id}, {gpu_name(gpu_id)}" if gpu_id >= 0 else "the CPU. No GPU is checked"
    print(f"Running on {where}.", flush=True)
    passed = []
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for outcome in run_checks(Path(folder), gpu_id, QUICK if quick else BASE):
            passed.append(outcome.passed)
            mark = "ok" if outcome.passed else "FAILED"
            print(f"{mark:6} {outcome.name}: {outcome.said}", flush=True)
            print(outcome.details, end="", file=sys.stderr)
    print(f"{sum(passed)} of {len(passed)} checks passed on {where}.")
    if not all(passed):
        raise typer.Exit(options.FAILED)
