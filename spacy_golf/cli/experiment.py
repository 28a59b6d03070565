"""`spacy-golf experiment`"""

from pathlib import Path
from typing import Annotated

import typer

from ..devices import use_gpu
from ..experiments.plans import load_plan
from ..experiments.tables import write_results
from ..report.plots import require_plotting
from . import options


def experiment(
    context: typer.Context,
    plan: Annotated[Path, typer.Argument(help="A YAML file of variants or sweeps.")],
    config: Annotated[Path, typer.Option(help="The training config that they change.")],
    corpus: Annotated[Path, typer.Option(help="A folder that `convert` wrote.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for runs and tables.")],
    seeds: Annotated[int, typer.Option(min=1, help="Runs per variant and fold.")] = 3,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Train and score a plan's variants, and write their tables. Finished runs are kept.

    Further options, such as --vars.epochs 3, override the config.
    """
    loaded = load_plan(plan)
    overrides = options.config_overrides(context)
    if loaded.sweeps:
        require_plotting()
    from ..experiments.runs import run_plan

    use_gpu(gpu_id)
    results = run_plan(
        loaded, config, corpus, output, seeds=seeds, overrides=overrides, gpu_id=gpu_id
    )
    print(f"\n{write_results(loaded, results, output / plan.stem)}")
    print(f"Wrote {output / plan.stem}.md, .tex, .json{' and .svg' * bool(loaded.sweeps)}")
