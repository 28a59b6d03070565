"""What every reader gives: documents with rows, and the rows that it had to drop."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._moved import moved_names
from ..hierarchy import Label, spelling_key
from ..relations import Ranges

PREDICTED_KEYS = ("top", "second", "sense", "connective")
MASKED = "the text is replaced by underscores"


@dataclass
class Row:
    """One relation as the corpus has it, not yet checked."""

    place: str
    arg1: Ranges
    arg2: Ranges
    type: str | None = None
    labels: Sequence[Label] = ()
    connective_parts: Ranges = ()
    repeats_itself: bool = False
    """The arguments are the same string, and there are no offsets to tell them apart."""
    predicted: dict[str, str | None] | None = None
    """Where a format keeps predictions apart from labels: top, second, sense and connective."""


@dataclass
class Document:
    id: str
    text: str
    rows: list[Row]
    place: str
    split: str | None = None
    genre: str | None = None
    section: str | None = None
    sentence_starts: Sequence[int] = ()
    doc: bytes | None = None
    """A Doc from a `.spacy` file, whose tokens and other annotations are kept."""
    extra: dict[str, Any] = field(default_factory=dict)
    """The input's other keys or columns, which output repeats."""


class Dropped(NamedTuple):
    place: str
    reason: str
    detail: str = ""
    record: str = ""
    """The input itself, for the error file."""

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" + (f": {self.detail}" if self.detail else "")


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    one_sense_per_connective: bool = False
    skip_undecodable: bool = False
    """Drop a JSONL line in another encoding, and a folder's document that can't be read."""


Items = Iterator[Document | Dropped]
Pieces = Sequence[tuple[int, str]]


def excerpt(place: str, arg1: Pieces, arg2: Pieces, connective: Pieces = ()) -> tuple[str, Row]:
    """A text for a format that has none: the pieces, each with its position, joined in order."""
    pieces = sorted(
        (position, role, text.strip())
        for role, each in enumerate((arg1, arg2, connective))
        for position, text in each
        if text.strip()
    )
    ranges: list[list[list[int]]] = [[], [], []]
    start = 0
    for _, role, text in pieces:
        ranges[role].append([start, start + len(text)])
        start += len(text) + 1
    row = Row(place, ranges[0], ranges[1], connective_parts=ranges[2])
    return " ".join(text for _, _, text in pieces), row


def pair_text(place: str, arg1: str, arg2: str) -> tuple[str, Row]:
    text, row = excerpt(place, [(0, arg1)], [(1, arg2)])
    row.repeats_itself = arg1.strip() == arg2.strip()
    return text, row


def cut_pieces(text: str, ranges: Ranges) -> Pieces:
    """Undo the joining of an argument's pieces by spaces, if the lengths bear it out."""
    if sum(end - start + 1 for start, end in ranges) - 1 != len(text):
        return [(ranges[0][0] if ranges else 0, text)]
    pieces, offset = [], 0
    for start, end in ranges:
        pieces.append((start, text[offset : offset + end - start]))
        offset += end - start + 1
    return pieces


def make_labels(pairs: Iterable[tuple[str | None, str | None]]) -> list[Label]:
    """Labels from (sense, connective) fields, any of which may be blank."""
    return [
        Label(sense.strip(), (connective or "").strip() or None)
        for sense, connective in pairs
        if sense and sense.strip()
    ]


def pair_key(arg1: str, arg2: str) -> tuple[str, str]:
    """The same for a pair in any tokenisation."""
    return spelling_key(arg1), spelling_key(arg2)


def is_masked(text: str) -> bool:
    """Corpora replace text that they may not share with underscores."""
    return "_" in text and not text.replace("_", "").strip()


__getattr__ = moved_names(__name__)
