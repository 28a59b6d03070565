"""`spacy-golf compare`"""

from pathlib import Path
from typing import Annotated

import typer

from ..scoring import level_answers
from ..scoring.bootstrap import paired_bootstrap
from . import options
from .output import percent, print_table
from .systems import answer, read_gold

System = Annotated[str, typer.Argument(help="A model, or a file of predictions.")]


def compare(
    data: options.DataArgument,
    first: System,
    second: System,
    samples: Annotated[int, typer.Option(min=1, help="How many resamples.")] = 10_000,
    seed: int = 0,
    types: options.TypesOption = None,
    split: options.SplitOption = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Test the difference between two systems with a paired bootstrap."""
    gold = read_gold(data, format, encoding, split)
    systems = [Path(name) if Path(name).is_file() else name for name in (first, second)]
    a, b = (
        answer(gold, system, types or "Implicit", encoding=encoding, encoder=encoder, gpu_id=gpu_id)
        for system in systems
    )
    rows = []
    for level in a.hierarchy.levels:
        if level in b.hierarchy.levels:
            of_a, of_b = (
                level_answers(each.outcomes, list(each.hierarchy.levels).index(level))
                for each in (a, b)
            )
            rows += [
                (
                    f"{level} {gap.metric}",
                    *map(
                        percent, (gap.first, gap.second, gap.second - gap.first, gap.low, gap.high)
                    ),
                    f"{gap.p_value:.4f}",
                )
                for gap in paired_bootstrap(of_a, of_b, samples, seed)
            ]
    print(f"A: {first}\nB: {second}\n{len(a.relations)} relations, {samples} resamples\n")
    print_table(("", "A", "B", "B - A", "95% from", "to", "p (two-sided)"), rows)
