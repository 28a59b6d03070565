"""`.spacy` files, whose Docs keep their tokens and other annotations."""

import io
import zlib
from contextlib import suppress
from pathlib import Path

from spacy.vocab import Vocab

from .. import limits
from ..relations import Gold, Relation
from ..relations.docbin import read_docs
from .documents import PREDICTED_KEYS, Document, Items, ReadOptions, Row
from .files import find_files, split_in_name, stem_of


def read_spacy(path: Path, options: ReadOptions) -> Items:
    for file in find_files(path, (".spacy",)):
        _check_unpacked_size(file)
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


def _check_unpacked_size(file: Path) -> None:
    """spaCy unpacks the whole file in memory."""
    unpacker, size = zlib.decompressobj(), 0
    # What is wrong with a damaged file is said when it is read.
    with file.open("rb") as opened, suppress(zlib.error):
        while not unpacker.eof and (block := opened.read(io.DEFAULT_BUFFER_SIZE)):
            size += len(unpacker.decompress(block))
            if size > limits.DOCBIN_BYTES:
                excess = limits.too_many("bytes", limits.DOCBIN_BYTES)
                raise ValueError(f"{file} unpacks to {excess}")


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
