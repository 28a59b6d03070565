"""`spacy-golf cohesion`"""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

import typer

from .. import answers
from ..answers.profile import TOTALS
from ..corpora import table
from ..corpora.documents import ReadOptions
from ..corpora.formats import FORMATS, choose_format
from ..jobs.worker import Labeller
from . import options
from .output import print_table
from .progress import watching

Profiles = Sequence[tuple[str, dict[str, float]]]


def cohesion(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="Texts, as for predict; - is standard input.")
    ],
    model: options.ModelOption = options.DEFAULT_MODEL,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv, .tsv or .xlsx, with second-level senses too."),
    ] = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
    precision: options.PrecisionOption = None,
) -> None:
    """Tabulate each text's relations per thousand words. Exits with 3 if it had to skip some."""
    from ..pipeline.loading import find_component

    if output and output.suffix.lower() not in table.SUFFIXES:
        raise ValueError(f"--output must end in {', '.join(table.SUFFIXES)}, unlike {output}.")
    options.refuse_overwriting(source, output)
    read = FORMATS[choose_format(source, format)].read
    items = read(source, ReadOptions(encoding, skip_undecodable=True))
    worker = Labeller(
        model=model,
        encoder=encoder,
        gpu_id=gpu_id,
        precision=precision,
        threshold=None,
        scores=False,
    )
    with watching(None) as progress:
        labelled = progress.kept(worker.docs(items))
        profiles = [(document.id, answers.cohesion(doc)) for document, doc in labelled]
    component = find_component(worker.nlp)
    levels = component.hierarchy.levels
    known = {*TOTALS, *component.types, *levels["top"], *levels.get("second", ())}
    labels = _labels(profiles, known)
    if output:
        table.write_table(output, [["doc", *labels], *_rows(profiles, labels, digits=2)])
    else:
        labels = [label for label in labels if "." not in label]
        title = "Relations per thousand words. --output adds the second-level senses."
        print_table(["doc", *labels], _rows(profiles, labels, digits=1), title)
    if progress.skipped:
        raise typer.Exit(options.PARTLY_FAILED)


def _labels(profiles: Profiles, known: Collection[str]) -> list[str]:
    """A column of zeros for a label that the model can't give would read as a finding."""
    found = {label for _, rates in profiles for label, rate in rates.items() if rate}
    ordered = dict.fromkeys([*(label for _, rates in profiles for label in rates), *TOTALS])
    return [label for label in ordered if label in known or label in found]


def _rows(profiles: Profiles, labels: Sequence[str], digits: int) -> list[list[str | float]]:
    return [
        [name, *(round(rates.get(label, 0.0), digits) for label in labels)]
        for name, rates in profiles
    ]
