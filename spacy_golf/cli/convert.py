"""`spacy-golf convert`"""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..corpora.conversion import (
    DROPPED_FILE,
    SplitCounts,
    blank_pipeline,
    read_corpus,
    write_splits,
)
from ..corpora.documents import Dropped
from ..corpora.paper_counts import PAPER_COUNTS
from ..corpora.splits import SCHEMES, choose_genres, keep_genres, plan_splits
from ..hierarchy import load_hierarchy, spelling_key
from .options import PARTLY_FAILED, EncodingOption, FormatOption, HierarchyOption, LangOption
from .output import print_table


def convert(
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="A corpus file or folder.")],
    outdir: Annotated[Path, typer.Argument(help="The folder for the .spacy files.")],
    format: FormatOption = None,
    lang: LangOption = "en",
    encoding: EncodingOption = None,
    hierarchy: HierarchyOption = None,
    paper: Annotated[
        bool, typer.Option("--paper", help="Keep the rows and senses that the GOLF paper keeps.")
    ] = False,
    splits: Annotated[
        str | None,
        typer.Option(help=f"{', '.join(SCHEMES)}. By default ji for the PDTB, else corpus."),
    ] = None,
    folds: Annotated[int | None, typer.Option(min=3, help="Write this many folds.")] = None,
    group: Annotated[
        str | None,
        typer.Option(help="A regular expression: documents whose ids match alike stay together."),
    ] = None,
    seed: Annotated[int, typer.Option(help="For --splits documents.")] = 0,
    genres: Annotated[
        str, typer.Option(help="For train and dev: all, commercial (GDTB's), or a list by commas.")
    ] = "all",
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 3 if any row is dropped.")
    ] = False,
) -> None:
    """Turn a corpus into train.spacy, dev.spacy and test.spacy, or all.spacy."""
    corpus = read_corpus(
        source,
        blank_pipeline(lang),
        format=format,
        encoding=encoding,
        hierarchy=load_hierarchy(hierarchy) if hierarchy else None,
        paper=paper,
    )
    documents = [document for document, _ in corpus.docs]
    is_pdtb = corpus.format in PAPER_COUNTS and any(document.section for document in documents)
    scheme = (splits or ("ji" if is_pdtb else "corpus")).lower()
    plan = plan_splits(documents, scheme, folds, group, seed)
    if genres.lower() != "all":
        wanted = choose_genres(documents, genres)
        plan = {name: keep_genres(assign, wanted) for name, assign in plan.items()}
    others = {*outdir.glob("*.spacy"), *outdir.glob("fold-*/*.spacy")}
    for name, assign in plan.items():
        counts, dropped = write_splits(corpus, assign, outdir / name)
        others -= {outdir / name / f"{split}.spacy" for split in counts}
        kept = sum(each.types.total() for each in counts.values())
        print(
            f"Read {kept + len(dropped)} rows as {corpus.format}: kept {kept} in {outdir / name}, "
            f"dropped {len(dropped)}.\n"
        )
        _print_counts(counts, PAPER_COUNTS.get(corpus.format, {}) if scheme == "ji" else {})
    _print_dropped(dropped)
    repaired = [
        (old, new, n)
        for (old, new), n in corpus.respelled.most_common()
        if spelling_key(old) != spelling_key(new)
    ]
    if repaired:
        print_table(("Written as", "Read as", "Rows"), repaired)
    if others:
        print(f"Warning: {min(others)} is not from this run. Don't mix them.", file=sys.stderr)
    if strict and dropped:
        raise typer.Exit(PARTLY_FAILED)


def _print_counts(counts: dict[str, SplitCounts], paper: dict[str, tuple[int, int, int]]) -> None:
    columns = counts.values()
    types = sorted({kind for each in columns for kind in each.types})
    print_table(
        ("", *counts),
        [
            ("Documents", *(len(each.documents) for each in columns)),
            *((kind, *(each.types[kind] for each in columns)) for kind in types),
        ],
    )
    senses = sorted({sense for each in columns for sense in each.senses} | paper.keys())
    rows = [
        (sense, *(each.senses[sense] for each in columns), *paper.get(sense, [0] * 3 * bool(paper)))
        for sense in senses
    ]
    if rows:
        header = ("Sense", *counts, *(["paper train", "paper dev", "paper test"] if paper else []))
        totals = ("Total", *map(sum, list(zip(*rows, strict=True))[1:]))
        print_table(header, [*rows, totals], "Implicit and untyped relations, by first sense")


def _print_dropped(dropped: list[Dropped]) -> None:
    reasons = Counter(row.reason for row in dropped)
    first = {row.reason: row for row in reversed(dropped)}
    rows = [
        (reason, n, f"{first[reason].place} {first[reason].detail}")
        for reason, n in reasons.most_common()
    ]
    if rows:
        print_table(("Reason", "Rows", "First"), rows, f"Dropped; {DROPPED_FILE} lists each row")
