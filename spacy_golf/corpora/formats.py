"""The formats by name, and telling them from a file's or folder's layout."""

import re
import sys
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from . import annotator, conll16, disrpt, docbins, gdtb, golf_lines, jsonl, pdtb2, plain, table
from .documents import Items, ReadOptions
from .files import STDIN, entries_of, find_files, kind_of
from .left_out import describe_files, explain_unknown


class Format(NamedTuple):
    read: Callable[[Path, ReadOptions], Items]
    matches: Callable[[Path], object]
    files: Callable[[Path], Iterable[Path]] = entries_of
    """Those of a folder that belong to it. The user is told of the rest."""


def _by_suffix(read: Callable[[Path, ReadOptions], Items], suffixes: Collection[str]) -> Format:
    files = partial(find_files, suffixes=suffixes)
    return Format(read, lambda path: any(kind_of(file) in suffixes for file in files(path)), files)


# Layouts come before the plain kinds of file that they are made of.
_LAYOUTS = {
    "gdtb": Format(gdtb.read_gdtb, gdtb.is_gdtb),
    "pdtb3": Format(
        annotator.read_pdtb3, annotator.is_wall_street_journal, annotator.annotated_files
    ),
    "annotator": Format(
        annotator.read_annotator, annotator.annotation_folders, annotator.annotated_files
    ),
    "pdtb2": Format(pdtb2.read_pdtb2, pdtb2.pdtb2_files, pdtb2.pdtb2_files),
    "conll16": Format(conll16.read_conll16, conll16.conll16_files, conll16.conll16_files_and_texts),
    "golf": Format(golf_lines.read_golf_lines, golf_lines.golf_files, golf_lines.golf_files),
}
_RECORDS = {
    "disrpt": _by_suffix(disrpt.read_disrpt, (".rels",)),
    "jsonl": _by_suffix(jsonl.read_jsonl, jsonl.SUFFIXES)._replace(files=jsonl.jsonl_files),
    "table": _by_suffix(table.read_tables, table.SUFFIXES),
    "spacy": _by_suffix(docbins.read_spacy, (".spacy",)),
}
_TEXTS = {
    name: _by_suffix(partial(plain.read_texts, kind=name), suffixes)
    for name, (suffixes, _) in plain.KINDS.items()
}
FORMATS = (
    _LAYOUTS | _RECORDS | _TEXTS | {"documents": _by_suffix(plain.read_texts, plain.CONVERTERS)}
)
_STREAMED = (*_TEXTS, "jsonl", "table", "disrpt")
_MAY_BE_EMPTY = (*_LAYOUTS, "text", "documents", "jsonl")
_ALIASES = {
    **dict.fromkeys(("csv", "tsv", "xlsx"), "table"),
    **dict.fromkeys(("txt", "md", "markdown"), "text"),
    "rels": "disrpt",
    "json": "jsonl",
}
_STARTS = {
    "jsonl": rb'\{|\[\s*(\{|"([^"\\]|\\.)*"\s*(,|\]\s*$)|\]\s*$)',
    "html": rb"(?i)<(!doctype html|html)",
    "pdf": rb"%PDF-",
    "docx": rb"PK\x03\x04",
}


def choose_format(path: Path, name: str | None) -> str:
    """Also says on standard error which of a folder's files the format leaves out."""
    if path != STDIN and not path.exists():
        raise ValueError(f"{path} does not exist.")
    name = _ALIASES.get(name.lower(), name.lower()) if name else _guess(path)
    if name not in FORMATS:
        raise ValueError(f"Unknown format '{name}'. Use one of {', '.join(FORMATS)}.")
    if path == STDIN and name not in _STREAMED:
        raise ValueError(f"Standard input can be {', '.join(_STREAMED)}, but not {name}.")
    if name not in _MAY_BE_EMPTY and path.is_file() and not path.stat().st_size:
        raise ValueError(f"{path} is empty.")
    if path != STDIN and path.is_dir():
        _account_for_files(path, name)
    return name


def _guess(path: Path) -> str:
    if path == STDIN:
        return _format_of_stdin()
    for name, layout in _LAYOUTS.items():
        if layout.matches(path):
            return name
    texts = _format_of_texts(path)
    # A README does not make a corpus a folder of texts, nor their metadata texts a corpus.
    kinds = [name for name, kind in _RECORDS.items() if kind.matches(path)]
    kinds = [name for name in kinds if not (texts and _is_metadata(path, name))]
    if len(kinds) > 1:
        raise ValueError(
            f"Can't tell the format of {path}. Name it with --format: {', '.join(kinds + texts)}."
        )
    has_json = any(kind_of(file) == ".json" for file in find_files(path))
    if not (kinds or texts or has_json):
        raise ValueError(explain_unknown(path, FORMATS))
    return [*kinds, *texts, "jsonl"][0]


def _is_metadata(path: Path, name: str) -> bool:
    return name == "table" and not any(map(table.has_a_header, FORMATS[name].files(path)))


def _format_of_texts(path: Path) -> list[str]:
    """One name, or none if there are no texts."""
    kinds = [name for name, kind in _TEXTS.items() if kind.matches(path)]
    return ["documents"] if len(kinds) > 1 else kinds


def _format_of_stdin() -> str:
    stream: Any = sys.stdin.buffer
    # Without byte-order marks and UTF-16's NULs.
    start = stream.peek(1).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").lstrip()
    return next((name for name, pattern in _STARTS.items() if re.match(pattern, start)), "text")


def _account_for_files(folder: Path, name: str) -> None:
    read = set(FORMATS[name].files(folder))
    rest = [entry for entry in entries_of(folder) if entry not in read]
    if not (read or rest):
        raise ValueError(explain_unknown(folder, FORMATS))
    if not rest:
        return
    left_out = set(rest)
    others = [
        other
        for other in (*_format_of_texts(folder), *_RECORDS)
        if not left_out.isdisjoint(FORMATS[other].files(folder)) and not _is_metadata(folder, other)
    ]
    advice = f" For other files give --format {' or '.join(others)}." if others else ""
    listed = f"{describe_files(folder, rest)}.{advice}"
    # A layout's reader says itself what it misses.
    if not read and name not in _LAYOUTS:
        raise ValueError(f"{folder} has nothing in the format {name}, only {listed}")
    print(f"Warning: {folder} is read as {name}, which leaves out {listed}", file=sys.stderr)
