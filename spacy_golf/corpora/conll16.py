"""The CoNLL-2016 shared task: `relations.json`, with the texts under `raw/` if they are there."""

import re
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
    return [file for file in find_files(path, (".json",)) if file.name.lower() == "relations.json"]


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
            if not raw.is_file():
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


def _parts(relation: _Relation) -> tuple[_Part, _Part, _Part]:
    return relation.Arg1, relation.Arg2, relation.Connective


def _excerpt(place: str, relation: _Relation) -> tuple[str, Row]:
    arg1, arg2, connective = (cut_pieces(p.RawText, p.CharacterSpanList) for p in _parts(relation))
    return excerpt(place, arg1, arg2, connective if relation.Type == "Explicit" else ())


def _label(row: Row, relation: _Relation) -> Row:
    row.type = relation.Type
    row.labels = make_labels((sense, relation.Connective.RawText) for sense in relation.Sense)
    return row
