"""`spacy-golf debug`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora.checks import Finding, check_corpus
from ..corpora.conversion import Corpus, blank_pipeline, read_corpus
from ..hierarchy import load_hierarchy
from . import options
from .output import printable


def debug(
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="A corpus, converted or not.")],
    hierarchy: options.HierarchyOption = None,
    encoder: Annotated[
        str, typer.Option(help="The hub model or folder whose tokenizer counts wordpieces.")
    ] = "FacebookAI/roberta-base",
    max_length: Annotated[int, typer.Option(min=8, help="The config's max_length.")] = 100,
    rare: Annotated[int, typer.Option(help="Fewer training examples make a sense rare.")] = 10,
    show: Annotated[int, typer.Option(min=0, help="How many cases to list per check.")] = 10,
    format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """Check a corpus before training. Exits with 3 if it finds errors."""
    known = load_hierarchy(hierarchy) if hierarchy else None
    corpus = read_corpus(source, blank_pipeline("xx"), format=format, encoding=encoding)
    findings = check_corpus(corpus, known, rare)
    for finding in findings:
        _print_finding(finding, show)
    truncated, total = _count_truncated(corpus, encoder, max_length)
    print(
        f"{'warning' if truncated else 'ok':<8}Truncated at {max_length} wordpieces: "
        f"{truncated} of {total} pairs ({truncated / total:.1%})"
    )
    if any(finding.is_error and finding.lines for finding in findings):
        raise typer.Exit(options.PARTLY_FAILED)


def _print_finding(finding: Finding, show: int) -> None:
    status = ("error" if finding.is_error else "warning") if finding.lines else "ok"
    print(f"{status:<8}{finding.title}: {len(finding.lines)}")
    for line in finding.lines[:show]:
        print(f"{'':<10}{printable(line)}")
    if len(finding.lines) > show:
        print(f"{'':<10}and {len(finding.lines) - show} more; see --show")


def _count_truncated(corpus: Corpus, encoder: str, max_length: int) -> tuple[int, int]:
    from ..encoder.hub import load_tokenizer
    from ..encoder.pairs import InputSettings, Pair, PairTokenizer

    settings = InputSettings(form="pair", max_length=max_length, normalize=False)
    relations = [relation for _, doc in corpus.docs for relation in doc._.discourse_relations]
    encode = PairTokenizer(load_tokenizer(encoder), settings)
    pairs = encode([Pair(relation.arg1_text, relation.arg2_text) for relation in relations])
    return sum(pair.truncated for pair in pairs), len(pairs)
