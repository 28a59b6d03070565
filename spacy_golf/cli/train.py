"""`spacy-golf train`"""

from pathlib import Path
from typing import Annotated

import typer
from spacy.util import load_config

from ..devices import use_gpu
from . import options


def train(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(help="A spaCy training config.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The run's folder.")],
    gpu_id: options.GpuOption = -1,
    workers: Annotated[
        int, typer.Option(min=0, help="Processes that prepare a mixture's batches for a GPU.")
    ] = 0,
) -> None:
    """Train like `spacy train`, but go on after a kill when run again.

    Further options, such as --paths.train FILE, override the config.
    """
    loaded = load_config(config, options.config_overrides(context))
    from ..training.loop import BEST, train_resumably

    use_gpu(gpu_id)
    progress = train_resumably(loaded, output, gpu_id, workers)
    print(f"The best model, from step {progress.best_step}, is in {output / BEST}")
