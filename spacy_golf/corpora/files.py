"""Finding and decoding input files."""

import codecs
import gzip
import hashlib
import io
import os
import sys
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from .. import limits
from .documents import Dropped

STDIN = Path("-")
_START_BYTES = 4096
SPLIT_NAMES = {
    "train": "train",
    "training": "train",
    "dev": "dev",
    "development": "dev",
    "val": "dev",
    "valid": "dev",
    "validation": "dev",
    "test": "test",
}


class UndecodableError(ValueError):
    """A file's bytes are not the text that they should be."""


def find_files(path: Path, suffixes: Collection[str] | None = None) -> Iterator[Path]:
    """The file itself, or a folder's files, but for hidden ones and spreadsheets' lock files."""
    if not path.is_dir():
        return iter([path])
    return (
        x for x in entries_of(path) if (suffixes is None or kind_of(x) in suffixes) and x.is_file()
    )


def entries_of(folder: Path) -> Iterator[Path]:
    """Its files at any depth, and its links to folders, which are not followed."""
    with os.scandir(folder) as entries:
        names = sorted(entry.name for entry in entries if not entry.name.startswith((".", "~$")))
    for entry in map(folder.joinpath, names):
        if entry.is_dir() and not entry.is_symlink():
            yield from entries_of(entry)
        else:
            yield entry


def unzipped(path: Path) -> Path:
    """The name that a file has without gzip."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def kind_of(path: Path) -> str:
    return unzipped(path).suffix.lower()


def stem_of(path: Path) -> str:
    return "stdin" if path == STDIN else unzipped(path).stem


@contextmanager
def open_bytes(path: Path) -> Iterator[Any]:
    opener: Any = open if unzipped(path) == path else gzip.open
    try:
        with sys.stdin.buffer if path == STDIN else opener(path, "rb") as raw:
            yield raw
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UndecodableError(f"{path} is damaged or is no gzip file: {error}") from None


@contextmanager
def open_text(
    path: Path, encoding: str | None, newline: str | None = None, errors: str = "strict"
) -> Iterator[TextIO]:
    with (
        open_bytes(path) as raw,
        decoding(path, raw.peek(_START_BYTES), encoding),
        io.TextIOWrapper(raw, encoding or "utf-8", errors, newline) as file,
    ):
        yield file


@contextmanager
def decoding(path: Path, start: bytes, encoding: str | None) -> Iterator[None]:
    """Turns a wrong encoding into advice. UTF-16 without its mark would pass for UTF-8."""
    start = start[:_START_BYTES]
    # A stray NUL is no sign. Even in Cyrillic, UTF-16 has one with every space.
    is_wide = start.count(0) > max(1, len(start) // 20)
    if is_wide and not codecs.lookup(encoding or "utf-8").name.startswith(("utf-16", "utf-32")):
        raise UndecodableError(f"{path} is full of NUL bytes, so it is {not_text(encoding)}")
    try:
        yield
    except UnicodeError:
        raise UndecodableError(f"{path} is {not_text(encoding)}") from None


def not_text(encoding: str | None) -> str:
    return (
        f"not {encoding or 'UTF-8'} text. Name its encoding with --encoding, such as cp1252, "
        f"utf-16 or, without a byte-order mark, utf-16-le."
    )


def read_document(path: Path, encoding: str | None) -> str:
    """Of a text that is too long, just enough for it to be refused, also without its BOM."""
    with open_text(path, encoding) as file:
        return file.read(limits.DOCUMENT_CHARACTERS + 2)


def bounded_lines(
    path: Path, file: TextIO, on_long: Callable[[Dropped], None] | None = None
) -> Iterator[tuple[str, str]]:
    """Each line after its place. One past the limit is an error, unless `on_long` takes it."""
    limit = limits.LINE_CHARACTERS
    for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), start=1):
        place = f"{path}:{number}"
        if len(line) <= limit:
            yield place, line
            continue
        dropped = Dropped(place, "the line is too long", limits.too_many("characters", limit))
        if on_long is None:
            raise ValueError(str(dropped))
        on_long(dropped)
        while line and not line.endswith("\n"):
            line = file.readline(io.DEFAULT_BUFFER_SIZE)


def read_lines(
    path: Path,
    encoding: str | None,
    errors: str = "strict",
    on_long: Callable[[Dropped], None] | None = None,
) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place."""
    with open_text(path, encoding, errors=errors) as file:
        for place, line in bounded_lines(path, file, on_long):
            # The second form is a UTF-8 BOM as Latin-1 reads it.
            text = line.rstrip("\n").removeprefix("\ufeff").removeprefix("ï»¿")
            if text.strip():
                yield place, text


def split_in_name(name: str) -> str | None:
    """The split of a name like `train` or `eng.pdtb.gum_dev`."""
    last = name.lower().replace("-", "_").replace(".", "_").split("_")[-1]
    return SPLIT_NAMES.get(last)


def file_digest(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
