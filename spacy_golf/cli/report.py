"""`spacy-golf report`"""

from pathlib import Path
from typing import Annotated

import typer

from ..atomic import write_text
from ..report.page import render_report
from ..report.plots import require_plotting
from . import options
from .systems import answer, read_gold


def report(
    data: options.DataArgument,
    model: options.ModelOption = options.DEFAULT_MODEL,
    output: Annotated[Path, typer.Option("--output", "-o")] = Path("report.html"),
    types: options.TypesOption = None,
    split: options.SplitOption = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Write a model's scores and errors as one offline HTML file."""
    require_plotting()
    gold = read_gold(data, format, encoding, split)
    evaluation = answer(gold, model, types, encoder=encoder, gpu_id=gpu_id)
    write_text(output, render_report(evaluation, data.name))
    print(f"Wrote {output}")
