"""`spacy-golf predict`"""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ..corpora import disrpt, table
from ..corpora.delimited import Sheet, held
from ..corpora.documents import Items, ReadOptions
from ..corpora.files import kind_of, unzipped
from ..corpora.formats import FORMATS, choose_format
from ..jobs.runners import runner
from ..jobs.shards import cut_shards, write_shards
from ..jobs.worker import Predictor
from ..relations.records import PHRASAL, spell_type
from ..store.names import default_model
from . import finding_options, options, writing
from .progress import Progress, watching

_OUTPUT_FORMATS = ("jsonl", "shards", "table", "disrpt", "annotator", "spacy", "html")
_BY_SUFFIX = {
    ".rels": "disrpt",
    ".spacy": "spacy",
    ".html": "html",
    **dict.fromkeys(table.SUFFIXES, "table"),
}
_AS_LINES = ("jsonl", "shards")


def predict(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT", help="A document, a folder or a corpus; - is standard input."
        ),
    ],
    model: options.ModelByLangOption = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="A .jsonl, .jsonl.gz, .csv, .tsv, .xlsx, .rels, .spacy, .html or a folder/.",
        ),
    ] = None,
    output_format: Annotated[
        str | None,
        typer.Option(
            help=f"{', '.join(_OUTPUT_FORMATS)}. By default, told from the extension. Without "
            f"--output, a table on a terminal and jsonl in a pipe."
        ),
    ] = None,
    html: Annotated[
        bool, typer.Option("--html", help="Give a page that shows the relations in the text.")
    ] = False,
    threshold: finding_options.ThresholdOption = None,
    top_k: Annotated[
        int | None,
        typer.Option(min=1, help="In a spreadsheet: this many suggestions, least certain first."),
    ] = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
    precision: options.PrecisionOption = None,
    scores: Annotated[
        bool, typer.Option(help="In JSONL: every label's probability, which is most of its size.")
    ] = True,
    errors: Annotated[
        Path | None, typer.Option(help="For skipped records. By default OUTPUT.errors.jsonl.")
    ] = None,
    shard_size: Annotated[int, typer.Option(min=1, help="The most records in a shard.")] = 1000,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to spread shards over.")
    ] = None,
    min_probability: finding_options.MinProbabilityOption = None,
    sense: Annotated[
        list[str] | None,
        typer.Option(help="Keep only these senses, of any level: Contingency.Cause,Concession."),
    ] = None,
    type: Annotated[
        list[str] | None, typer.Option(help="Keep only these relation types: Explicit,AltLex.")
    ] = None,
    phrasal: finding_options.PhrasalOption = False,
    lang: finding_options.TextLangOption = None,
) -> None:
    """Label texts or pairs. Exits with 3 if it had to skip some.

    After a kill, the same command goes on with its JSONL or shards where it stopped.
    """
    format = choose_format(source, format)
    path = None if output is None else Path(output)
    target = _choose_output(output, "html" if html else output_format, top_k, scheduler)
    if errors is None and path and not _is_device(path):
        errors = path.resolve().with_name(f"{path.resolve().name}.errors.jsonl")
    options.refuse_overwriting(source, path, errors)
    if target == "shards" and path and path.resolve().is_relative_to(source.resolve()):
        raise ValueError("The shards would be read as input. Put them outside its folder.")
    if path and path.is_file() and source.is_dir() and _is_read(path, source, format):
        raise ValueError(f"{path} would be read as input. Delete it, or write outside {source}.")
    types = tuple(map(spell_type, _names(type)))
    items, sheet = _read(source, format, target, ReadOptions(encoding, skip_undecodable=True))
    predictor = Predictor(
        model=model or default_model(lang),
        encoder=encoder,
        gpu_id=gpu_id,
        precision=precision,
        threshold=threshold,
        scores=scores,
        min_probability=min_probability,
        phrasal=phrasal or PHRASAL in types,
        senses=_names(sense),
        types=types,
        lang=lang,
    )
    with watching(errors) as progress:
        labelled = progress.kept(predictor.docs(items))
        if target == "html" and path is None:
            print(writing.page(labelled).encode("ascii", "xmlcharrefreplace").decode())
        elif target == "table" and path is None:
            writing.print_relations(labelled)
        elif path and target not in _AS_LINES:
            writing.write(path, target, labelled, sheet, top_k)
        elif path is None or _is_device(path):
            _stream(items, path, predictor, scheduler, shard_size, progress)
        else:
            with runner(predictor, scheduler) as where:
                write_shards(
                    cut_shards(items, shard_size),
                    path,
                    as_folder=target == "shards",
                    settings=where.describe(),
                    run=where.run,
                    report=progress.report,
                )
    if progress.skipped:
        raise typer.Exit(options.PARTLY_FAILED)


def _choose_output(
    output: str | None, name: str | None, top_k: int | None, scheduler: str | None
) -> str:
    path = Path(output or "")
    is_folder = output is not None and (output.endswith(("/", os.sep)) or path.is_dir())
    if output is None and name is None and sys.stdout.isatty() and not scheduler:
        name = "table"
    name = (name or ("shards" if is_folder else _BY_SUFFIX.get(kind_of(path), "jsonl"))).lower()
    if name not in _OUTPUT_FORMATS:
        raise ValueError(f"Unknown output format '{name}'. Use {', '.join(_OUTPUT_FORMATS)}.")
    if output is None and name not in ("jsonl", "html", "table"):
        raise ValueError(f"The format {name} needs --output.")
    if top_k and (name != "table" or output is None):
        raise ValueError("--top-k needs an --output that ends in .csv, .tsv or .xlsx.")
    if name not in _AS_LINES and (scheduler or unzipped(path) != path):
        raise ValueError(f"--scheduler and .gz output are for JSONL and shards, not for {name}.")
    return name


def _names(given: list[str] | None) -> tuple[str, ...]:
    """Of an option that may be repeated, or list several with commas."""
    return tuple(name.strip() for each in given or () for name in each.split(",") if name.strip())


def _is_read(file: Path, folder: Path, format: str) -> bool:
    file, folder = file.resolve(), folder.resolve()
    return file.is_relative_to(folder) and file in FORMATS[format].files(folder)


def _is_device(path: Path) -> bool:
    return path.exists() and not (path.is_file() or path.is_dir())


def _read(source: Path, format: str, target: str, read: ReadOptions) -> tuple[Items, Sheet | None]:
    """A table of pairs that goes back into its own format keeps its rows and columns."""
    if format == target == "disrpt" and not source.is_dir():
        sheet = held(disrpt.read_rels(source, read))
        return disrpt.rels_items(sheet, source), sheet
    if format == target == "table" and not source.is_dir():
        sheet = table.read_sheet(source, read)
        if not table.has_pairs(sheet):
            return table.sheet_items(sheet, source), None
        sheet = held(sheet)
        return table.sheet_items(sheet, source), sheet
    return FORMATS[format].read(source, read), None


def _stream(
    items: Items,
    device: Path | None,
    predictor: Predictor,
    scheduler: str | None,
    shard_size: int,
    progress: Progress,
) -> None:
    with device.open("w", encoding="utf-8") if device else nullcontext(sys.stdout) as file:
        if scheduler is None:
            for line in progress.kept(predictor.lines(items)):
                print(line, end="", file=file, flush=True)
            return
        with runner(predictor, scheduler) as cluster:
            for shard, output in cluster.run(cut_shards(items, shard_size), False):
                file.write(output.data.decode())
                progress.report(len(shard.items), output.dropped)
