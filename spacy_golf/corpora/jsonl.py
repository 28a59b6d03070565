"""This package's own records, in JSONL or JSON: a text or a pair, with or without gold labels."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

from pydantic import BaseModel, model_validator

from .._moved import moved_names
from ..hierarchy import Label
from ..versions import FORMAT_VERSION, check_format_version
from .checked_objects import read_objects
from .documents import (
    PREDICTED_KEYS,
    Document,
    Dropped,
    Items,
    ReadOptions,
    Row,
    make_labels,
    pair_text,
)
from .files import find_files, split_in_name, stem_of

SUFFIXES = (".jsonl", ".ndjson")
CharacterRanges = list[tuple[int, int]]


class _Gold(BaseModel):
    type: str | None = None
    labels: list[Label] = []


class _Labelled(BaseModel):
    sense: str | list[str] | None = None
    second: str | None = None
    top: str | None = None
    connective: str | list[str | None] | None = None
    type: str | None = None
    gold: _Gold | None = None

    def fill(self, row: Row) -> Row:
        if not isinstance(self.sense, list) and not isinstance(self.connective, list):
            row.predicted = {key: getattr(self, key) for key in PREDICTED_KEYS}
        # Our own output has the key `gold`, and its other labels are predictions.
        if "gold" in self.model_fields_set:
            row.type, row.labels = (self.gold.type, self.gold.labels) if self.gold else (None, [])
        else:
            given = (self.sense or self.second or self.top, self.connective)
            senses, connectives = (x if isinstance(x, list) else [x] for x in given)
            row.type, row.labels = self.type, make_labels(zip_longest(senses, connectives))
        return row


class RelationItem(_Labelled):
    arg1: CharacterRanges
    arg2: CharacterRanges
    connective_parts: CharacterRanges = []


class Line(BaseModel):
    text: str | None = None
    relations: list[RelationItem] | None = None
    arg1: str | None = None
    arg2: str | None = None
    pair: _Labelled = _Labelled()

    @model_validator(mode="before")
    @classmethod
    def _choose_form(cls, whole: dict[str, Any]) -> dict[str, Any]:
        """Keys such as `type` are labels only on a line with a pair."""
        check_format_version(whole.get("format_version", FORMAT_VERSION), "it")
        if "arg1" in whole and "arg2" in whole and not whole.get("relations"):
            return {"arg1": whole["arg1"] or "", "arg2": whole["arg2"] or "", "pair": whole}
        if whole.get("text") is None:
            raise ValueError("it needs the key 'text', or 'arg1' and 'arg2'")
        return {"text": whole["text"], "relations": whole.get("relations")}


def jsonl_files(path: Path) -> list[Path]:
    """Beside JSONL, a `.json` file is more often settings than records."""
    return list(find_files(path, SUFFIXES)) or list(find_files(path, (".json",)))


def read_jsonl(path: Path, options: ReadOptions) -> Items:
    for file in jsonl_files(path):
        for number, item in enumerate(read_objects(file, options, Line), start=1):
            yield item if isinstance(item, Dropped) else to_document(file, number, *item)


def to_document(file: Path, number: int, place: str, line: Line, whole: dict[str, Any]) -> Document:
    if line.text is None:
        text, row = pair_text(place, line.arg1 or "", line.arg2 or "")
        rows = [line.pair.fill(row)]
    else:
        text = line.text
        rows = [
            item.fill(Row(place, item.arg1, item.arg2, connective_parts=item.connective_parts))
            for item in line.relations or ()
        ]
    doc, id_, split, genre = (
        None if whole.get(key) is None else str(whole[key])
        for key in ("doc", "id", "split", "genre")
    )
    return Document(
        doc or id_ or f"{stem_of(file)}:{number}",
        text,
        rows,
        place,
        split=split or split_in_name(stem_of(file)),
        genre=genre,
        extra=whole,
    )


__getattr__ = moved_names(__name__)
