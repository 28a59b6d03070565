"""The formats by name, and telling them from a file's or folder's layout."""

import codecs
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple

from . import annotator, conll16, disrpt, gdtb, golf_lines, jsonl, pdtb2, plain, table
from .documents import Items, ReadOptions
from .files import STDIN, find_files, kind_of


class Format(NamedTuple):
    read: Callable[[Path, ReadOptions], Items]
    matches: Callable[[Path], object]


def _by_suffix(suffixes: Collection[str]) -> Callable[[Path], bool]:
    return lambda path: any(kind_of(file) in suffixes for file in find_files(path))


# Layouts come before the plain kinds of file that they are made of.
_LAYOUTS = {
    "gdtb": Format(gdtb.read_gdtb, gdtb.is_gdtb),
    "pdtb3": Format(annotator.read_pdtb3, annotator.is_wall_street_journal),
    "annotator": Format(annotator.read_annotator, annotator.annotation_folders),
    "pdtb2": Format(pdtb2.read_pdtb2, pdtb2.pdtb2_files),
    "conll16": Format(conll16.read_conll16, conll16.conll16_files),
    "golf": Format(golf_lines.read_golf_lines, golf_lines.golf_files),
}
_FILE_KINDS = {
    "disrpt": Format(disrpt.read_disrpt, _by_suffix((".rels",))),
    "jsonl": Format(jsonl.read_jsonl, _by_suffix(jsonl.SUFFIXES)),
    "table": Format(table.read_tables, _by_suffix(table.SUFFIXES)),
    "spacy": Format(plain.read_spacy, _by_suffix((".spacy",))),
    "text": Format(plain.read_plain_text, _by_suffix(plain.TEXT_SUFFIXES)),
}
FORMATS = _LAYOUTS | _FILE_KINDS
_STREAMED = ("text", "jsonl", "table", "disrpt")
_ALIASES = {"csv": "table", "tsv": "table", "xlsx": "table", "rels": "disrpt", "txt": "text"}


def choose_format(path: Path, name: str | None) -> str:
    if path == STDIN:
        name = name or _format_of_stdin()
    elif not path.exists():
        raise ValueError(f"{path} does not exist.")
    if name:
        name = _ALIASES.get(name.lower(), name.lower())
        if name not in FORMATS:
            raise ValueError(f"Unknown format '{name}'. Use one of {', '.join(FORMATS)}.")
        if path == STDIN and name not in _STREAMED:
            raise ValueError(f"Standard input can be {', '.join(_STREAMED)}, but not {name}.")
        return name
    for name, layout in _LAYOUTS.items():
        if layout.matches(path):
            return name
    kinds = [name for name, kind in _FILE_KINDS.items() if kind.matches(path)]
    # A README beside a corpus does not make it a folder of texts.
    kinds = [name for name in kinds if name != "text"] or kinds
    if len(kinds) != 1:
        raise ValueError(
            f"Can't tell the format of {path}. Name it with --format: "
            f"{', '.join(kinds or FORMATS)}."
        )
    return kinds[0]


def _format_of_stdin() -> str:
    stream: Any = sys.stdin.buffer
    start = stream.peek(1).removeprefix(codecs.BOM_UTF8).lstrip()
    return "jsonl" if start.startswith(b"{") else "text"
