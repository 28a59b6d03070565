"""`spacy-golf predict`"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, TextIO

import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words
from tqdm import tqdm

from ..atomic import replacing, write_text
from ..corpora import annotator, disrpt, jsonl, table
from ..corpora.building import DocBuilder
from ..corpora.delimited import Sheet
from ..corpora.documents import Document, Dropped, Items, ReadOptions
from ..corpora.flat import flat_rows
from ..corpora.formats import FORMATS, choose_format
from ..corpora.suggestions import sheet_of, with_suggestions
from ..relations import Relation
from ..relations.docbin import write_docs
from ..report.picture import render
from . import options
from .output import print_table, printable
from .systems import load_model

Labelled = Iterable[tuple[Document, Doc]]
_OUTPUT_FORMATS = ("jsonl", "table", "disrpt", "annotator", "spacy", "html")
_BY_SUFFIX = {
    ".rels": "disrpt",
    ".spacy": "spacy",
    ".html": "html",
    **dict.fromkeys(table.SUFFIXES, "table"),
}
# Enough pairs to sort by length, few enough for the progress bar to move.
_WORDS_PER_BATCH = 10_000


def predict(
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="Text, or any corpus format.")],
    model: options.ModelOption = options.DEFAULT_MODEL,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl, .csv, .tsv, .xlsx, .rels, .spacy or .html."),
    ] = None,
    output_format: Annotated[
        str | None,
        typer.Option(help=f"{', '.join(_OUTPUT_FORMATS)}. By default, told from the extension."),
    ] = None,
    html: Annotated[
        bool, typer.Option("--html", help="Give a page that shows the relations in the text.")
    ] = False,
    threshold: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="Keep only what is at least this likely, of found pairs."),
    ] = None,
    top_k: Annotated[
        int | None,
        typer.Option(min=1, help="In a spreadsheet: this many suggestions, least certain first."),
    ] = None,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    encoder: options.EncoderOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Label texts or pairs. Exits with 3 if it had to skip some."""
    format = choose_format(source, format)
    target = _choose_output(source, output, "html" if html else output_format, top_k)
    items, sheet = _read(source, format, target, ReadOptions(encoding))
    nlp, component = load_model(model, encoder, gpu_id)
    if threshold is not None:
        component.threshold = threshold
    skipped: list[str] = []

    def skip(row: Dropped) -> None:
        skipped.append(row.place)
        tqdm.write(f"Skipped {printable(row)}", file=sys.stderr)

    labelled = _label(nlp, DocBuilder(nlp, skip, strict=False).build_all(items))
    if output is None and target == "html":
        print(_page(labelled).encode("ascii", "xmlcharrefreplace").decode())
    elif output is None and sys.stdout.isatty():
        _print_relations(labelled)
    elif output is None:
        _write_lines(labelled, sys.stdout)
    else:
        _write(output, target, labelled, sheet, top_k)
    if skipped:
        raise typer.Exit(options.PARTLY_FAILED)


def _choose_output(source: Path, output: Path | None, name: str | None, top_k: int | None) -> str:
    name = (name or _BY_SUFFIX.get(output.suffix.lower() if output else "", "jsonl")).lower()
    if name not in _OUTPUT_FORMATS:
        raise ValueError(f"Unknown output format '{name}'. Use {', '.join(_OUTPUT_FORMATS)}.")
    if output is None and name not in ("jsonl", "html"):
        raise ValueError(f"The format {name} needs --output.")
    if top_k and name != "table":
        raise ValueError("--top-k needs an --output that ends in .csv, .tsv or .xlsx.")
    if output and output.resolve() == source.resolve():
        raise ValueError("The output would overwrite the input. Give it another name.")
    return name


def _read(source: Path, format: str, target: str, read: ReadOptions) -> tuple[Items, Sheet | None]:
    """A table of pairs that goes back into its own format keeps its rows and columns."""
    if format == target == "disrpt" and source.is_file():
        sheet = disrpt.read_rels(source, read)
        return disrpt.rels_items(sheet, source), sheet
    if format == target == "table" and source.is_file():
        sheet = table.read_sheet(source, read)
        return table.sheet_items(sheet, source), sheet if table.has_pairs(sheet) else None
    return FORMATS[format].read(source, read), None


def _label(nlp: Language, docs: Labelled) -> Iterator[tuple[Document, Doc]]:
    # spaCy would let a Doc that is longer than a batch jump the queue.
    batches = minibatch_by_words(
        docs, _WORDS_PER_BATCH, get_length=lambda item: min(len(item[1]) + 1, _WORDS_PER_BATCH)
    )
    with tqdm(desc="Labelling", unit=" docs", disable=None, leave=False) as progress:
        for batch in batches:
            documents, unlabelled = zip(*batch, strict=True)
            yield from zip(documents, nlp.pipe(unlabelled), strict=True)
            progress.update(len(batch))


def _write(
    output: Path, target: str, labelled: Labelled, sheet: Sheet | None, top_k: int | None
) -> None:
    named = ((document.id, doc) for document, doc in labelled)
    if target == "html":
        write_text(output, _page(labelled))
    elif target == "table" and not (sheet or top_k):
        table.write_table(output, flat_rows(named))
    elif target == "table":
        sheet, relations = (sheet, _by_row(sheet, labelled)) if sheet else sheet_of(named)
        table.write_table(output, with_suggestions(sheet, relations, top_k), sheet.separator)
    elif target == "disrpt" and sheet:
        disrpt.fill_rels(output, sheet, _by_row(sheet, labelled))
    elif target == "disrpt":
        disrpt.write_rels(output, named)
    elif target == "annotator":
        annotator.write_annotator(output, named)
    elif target == "spacy":
        write_docs(output, (doc for _, doc in labelled))
    else:
        with replacing(output) as scratch, scratch.open("w", encoding="utf-8") as file:
            _write_lines(labelled, file)


def _page(labelled: Labelled) -> str:
    return render((doc for _, doc in labelled), page=True)


def _by_row(sheet: Sheet, labelled: Labelled) -> list[Relation | None]:
    by_place = {document.place: doc._.discourse_relations[0] for document, doc in labelled}
    return [by_place.get(place) for place, _ in sheet.rows]


def _write_lines(labelled: Labelled, file: TextIO) -> None:
    for document, doc in labelled:
        # ASCII escapes are safe in any terminal encoding and with any line splitter.
        print(json.dumps(jsonl.to_line(document, doc)), file=file)


def _print_relations(labelled: Labelled) -> None:
    rows = [
        (
            *(document.id, r.arg1_text, r.arg2_text),
            *(r.type or "", r.sense or "", r.connective or "", f"{r.confidence:.2f}"),
        )
        for document, doc in labelled
        for r in doc._.discourse_relations
    ]
    print_table(("Id", "Arg1", "Arg2", "Type", "Sense", "Connective", "Conf."), rows)
