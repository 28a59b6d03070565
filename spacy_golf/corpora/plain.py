"""Inputs that are whole documents already: text files and `.spacy` files."""

from pathlib import Path

from spacy.vocab import Vocab

from .. import limits
from ..relations import Gold, Relation
from ..relations.docbin import read_docs
from .documents import PREDICTED_KEYS, Document, Dropped, Items, ReadOptions, Row
from .files import STDIN, UndecodableError, find_files, read_document, split_in_name, stem_of

TEXT_SUFFIXES = (".txt", ".md", ".text")


def read_plain_text(path: Path, options: ReadOptions) -> Items:
    for file in find_files(path, TEXT_SUFFIXES):
        name = file.relative_to(path).as_posix() if path.is_dir() else file.name
        name = "stdin" if file == STDIN else name
        try:
            text = read_document(file, options.encoding).removeprefix("\ufeff")
        except UndecodableError as error:
            if not (options.skip_undecodable and path.is_dir()):
                raise
            yield Dropped(str(file), "unreadable", str(error))
            continue
        if len(text) > limits.DOCUMENT_CHARACTERS:
            excess = limits.too_many("characters", limits.DOCUMENT_CHARACTERS)
            yield Dropped(str(file), "unusable text", excess)
        else:
            yield Document(name, text, [], str(file))


def read_spacy(path: Path, options: ReadOptions) -> Items:
    for file in find_files(path, (".spacy",)):
        stem = stem_of(file)
        for number, doc in enumerate(read_docs(file, Vocab()), start=1):
            place, meta = f"{file}, Doc {number}", doc._.golf_meta or {}
            rows = [_row(place, r) for r in doc._.discourse_relations if r["source"] != "suggester"]
            yield Document(
                meta.get("id") or f"{stem}:{number}",
                doc.text,
                rows,
                place,
                split=split_in_name(stem) or (None if stem == "all" else stem),
                genre=meta.get("genre"),
                section=meta.get("section"),
                doc=doc.to_bytes(),
            )


def _row(place: str, relation: Relation) -> Row:
    gold = relation.gold or Gold()
    return Row(
        place,
        relation["arg1"],
        relation["arg2"],
        gold.type,
        gold.labels,
        relation["connective_parts"],
        predicted={key: relation[key] for key in PREDICTED_KEYS} if relation.sense else None,
    )
