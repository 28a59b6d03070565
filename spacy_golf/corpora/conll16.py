"""The CoNLL-2016 shared task: `relations.json`, with the texts under `raw/` if they are there."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from .checked_objects import read_objects
from .documents import Document, Dropped, Items, ReadOptions, Row, cut_pieces, excerpt, make_labels
from .files import find_files, read_document, split_in_name


class _Part(BaseModel):
    RawText: str = ""
    CharacterSpanList: list[tuple[int, int]] = []


class _Relation(BaseModel):
    DocID: str
    Type: str
    Sense: list[str]
    Arg1: _Part
    Arg2: _Part
    Connective: _Part = _Part()


def conll16_files(path: Path) -> list[Path]:
    """A folder's `relations.json` if it has any, since a system's output may lie beside it."""
    files = list(find_files(path, (".json",)))
    named = [file for file in files if file.name.lower() == "relations.json"]
    return named or [x for x in files if x.suffix.lower() == ".json" and _starts_like_conll16(x)]


def conll16_files_and_texts(path: Path) -> Iterator[Path]:
    for file in conll16_files(path):
        yield file
        yield from find_files(file.with_name("raw"))


def _starts_like_conll16(file: Path) -> bool:
    with file.open("rb") as opened:
        return bool(re.search(rb'"(TokenList|CharacterSpanList)"', opened.read(8192)))


def read_conll16(path: Path, options: ReadOptions) -> Items:
    for file in conll16_files(path) if path.is_dir() else [path]:
        split = split_in_name(file.parent.name)
        whole_texts: dict[str, Document] = {}
        for item in read_objects(file, options, _Relation):
            if isinstance(item, Dropped):
                yield item
                continue
            place, relation, _ = item
            name = relation.DocID
            wsj = re.fullmatch(r"wsj_(\d\d)\d\d", name)
            document = Document(name, "", [], place, split, section=wsj[1] if wsj else None)
            raw = file.parent / "raw" / Path(name).name
            arguments = (relation.Arg1, relation.Arg2)
            has_spans = raw.is_file() and any(part.CharacterSpanList for part in arguments)
            if not (has_spans or any(part.RawText for part in arguments)):
                yield Dropped(place, "no text", _why_no_text(relation, raw))
                continue
            if not has_spans:
                document.text, row = _excerpt(place, relation)
                document.rows.append(_label(row, relation))
                yield document
                continue
            if name not in whole_texts:
                document.text = read_document(raw, options.encoding or ("latin-1" if wsj else None))
                whole_texts[name] = document
            arg1, arg2, parts = (part.CharacterSpanList for part in _parts(relation))
            row = Row(place, arg1, arg2, connective_parts=parts)
            whole_texts[name].rows.append(_label(row, relation))
        yield from whole_texts.values()


def _why_no_text(relation: _Relation, raw: Path) -> str:
    if relation.Arg1.CharacterSpanList:
        return f"the arguments have no RawText, and {raw} is missing"
    return (
        "the arguments have only token lists, as in a system's output. They need RawText, or "
        "CharacterSpanList and the texts under raw/"
    )


def _parts(relation: _Relation) -> tuple[_Part, _Part, _Part]:
    return relation.Arg1, relation.Arg2, relation.Connective


def _excerpt(place: str, relation: _Relation) -> tuple[str, Row]:
    arg1, arg2, connective = (cut_pieces(p.RawText, p.CharacterSpanList) for p in _parts(relation))
    return excerpt(place, arg1, arg2, connective if relation.Type == "Explicit" else ())


def _label(row: Row, relation: _Relation) -> Row:
    row.type = relation.Type
    row.labels = make_labels((sense, relation.Connective.RawText) for sense in relation.Sense)
    return row
