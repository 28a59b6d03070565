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
from ..jobs.worker import Predictor
from ..relations.records import PHRASAL, TYPES
from ..store.names import default_model
from ..writers.table import write_table
from . import finding_options, options
from .output import print_table
from .progress import watching

Profiles = Sequence[tuple[str, dict[str, float]]]


def cohesion(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="Texts, as for predict; - is standard input.")
    ],
    model: options.ModelByLangOption = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .csv, .tsv or .xlsx, with second-level senses too."),
    ] = None,
    min_probability: finding_options.MinProbabilityOption = None,
    threshold: finding_options.ThresholdOption = None,
    phrasal: finding_options.PhrasalOption = False,
    lang: finding_options.TextLangOption = None,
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
    worker = Predictor(
        model=model or default_model(lang),
        encoder=encoder,
        gpu_id=gpu_id,
        precision=precision,
        threshold=threshold,
        scores=False,
        min_probability=min_probability,
        phrasal=phrasal,
        lang=lang,
    )
    with watching(None) as progress:
        labelled = progress.kept(worker.docs(items))
        profiles = [(document.id, answers.cohesion(doc)) for document, doc in labelled]
    component = find_component(worker.nlp)
    levels = component.hierarchy.levels
    known = {*TOTALS, *component.types, *levels["top"], *levels.get("second", ())}
    labels = _labels(profiles, known | {PHRASAL} if phrasal else known)
    if output:
        write_table(output, [["doc", *labels], *_rows(profiles, labels, digits=2)])
    else:
        _print(profiles, labels)
    if progress.skipped:
        raise typer.Exit(options.PARTLY_FAILED)


def _print(profiles: Profiles, labels: Sequence[str]) -> None:
    """In two parts, to fit a terminal."""
    types = [label for label in labels if label in TYPES]
    senses = [x for x in labels if "." not in x and x not in (*types, "relations")]
    for title, shown in (("Relations per thousand words", senses), ("By type", types)):
        if shown:
            print_table(["doc", *shown], _rows(profiles, shown, digits=1), title)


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
