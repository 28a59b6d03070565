"""Excerpts on disk, one to a line, so that millions of words can be drawn from in any order."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..atomic import replacing
from ..corpora.files import find_files, read_lines
from ..relations import make_record
from ..relations.records import RANGE_KEYS, TAUGHT
from ..versions import FORMAT_VERSION, check_format_version
from .excerpts import Excerpt

SUFFIX = ".jsonl.gz"
_KEPT = (*RANGE_KEYS, "gold", TAUGHT)


class Line(NamedTuple):
    """An excerpt that is not yet parsed: as text it takes a tenth of the memory."""

    place: str
    text: str

    def excerpt(self) -> Excerpt:
        try:
            stored = dict(json.loads(self.text))
        except (ValueError, TypeError):
            raise ValueError(f"{self.place} is damaged or is no excerpt.") from None
        check_format_version(stored.pop("format_version", None), self.place)
        try:
            records = [make_record([], []) | record for record in stored.pop("records")]
            return Excerpt(records=records, **stored)
        except (KeyError, TypeError):
            raise ValueError(f"{self.place} is damaged or is no excerpt.") from None


def excerpt_files(path: Path) -> list[Path]:
    files = list(find_files(path, [".jsonl"])) if path.exists() else []
    if not files:
        raise ValueError(f"{path} holds no excerpts. `spacy-golf excerpts` writes them.")
    return files


def lines_of(path: Path) -> Iterator[Line]:
    """Of a file, or of all in a folder."""
    return (Line(*line) for file in excerpt_files(path) for line in read_lines(file, None))


def read_excerpts(path: Path) -> Iterator[Excerpt]:
    return (line.excerpt() for line in lines_of(path))


def write_excerpts(file: Path, excerpts: Iterable[Excerpt]) -> None:
    lines = "".join(f"{_as_line(excerpt)}\n" for excerpt in excerpts)
    with replacing(file) as scratch:
        # Without a time in it, the same excerpts give the same file, and training can resume.
        scratch.write_bytes(gzip.compress(lines.encode(), compresslevel=6, mtime=0))


def _as_line(excerpt: Excerpt) -> str:
    records = [{key: each[key] for key in _KEPT if key in each} for each in excerpt.records]
    stored = {"format_version": FORMAT_VERSION, **vars(excerpt), "records": records}
    return json.dumps(stored, separators=(",", ":"))
