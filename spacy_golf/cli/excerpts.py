"""`spacy-golf excerpts`"""

import sys
from pathlib import Path
from typing import Annotated

import spacy
import typer

from . import options
from .output import print_table, printable


def excerpts(
    texts: Annotated[
        Path, typer.Argument(help="Raw text. Subfolders or JSONL files in it are its genres.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder, which is replaced.")],
    words: Annotated[int, typer.Option(min=4, help="The most words in an excerpt.")] = 160,
    lang: options.LangOption = "en",
    encoding: options.EncodingOption = None,
) -> None:
    """Cut raw text into excerpts, for `teach`."""
    from ..training.open_text import cut_texts

    options.refuse_overwriting(texts, output)
    counts = cut_texts(
        spacy.blank(lang),
        texts,
        output,
        words,
        encoding,
        lambda dropped: print(printable(f"Skipped {dropped}"), file=sys.stderr),
    )
    print_table(("Genre", "Words"), [(x, f"{n:,}") for x, n in counts.items()], f"Wrote {output}")
