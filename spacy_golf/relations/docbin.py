"""`.spacy` files with relations."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..atomic import replacing
from .records import Gold
from .relation import Relation

USER_DATA_HINT = "Relations are user data: save Docs with DocBin(store_user_data=True)."


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    with replacing(path) as scratch:
        DocBin(docs=docs, store_user_data=True).to_disk(scratch)


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of a `.spacy` file, or of all such files in a folder."""
    files = sorted(path.rglob("*.spacy")) if path.is_dir() else [path]
    if not files:
        raise ValueError(f"{path} holds no .spacy file.")
    for file in files:
        try:
            docs = DocBin(store_user_data=True).from_bytes(file.read_bytes())
        except (ValueError, TypeError, KeyError):
            raise ValueError(f"{file} is damaged or is no .spacy file.") from None
        yield from docs.get_docs(vocab)


def gold_relations(
    docs: Iterable[Doc], types: Collection[str] | None, *, senseless: bool = False
) -> Iterator[tuple[Relation, Gold]]:
    """The gold relations of `types` or of no type. Unless `senseless`, they must have a sense."""
    for doc in docs:
        for relation in doc._.discourse_relations:
            gold = relation.gold
            if gold and gold.is_of(types) and (gold.labels or senseless):
                yield relation, gold


def read_gold(
    path: Path, vocab: Vocab, types: Collection[str] | None, *, senseless: bool = False
) -> list[tuple[Relation, Gold]]:
    docs = list(read_docs(path, vocab))
    found = list(gold_relations(docs, types, senseless=senseless))
    if found:
        return found
    if not any(doc._.golf_records for doc in docs):
        raise ValueError(f"{path} holds no relations. {USER_DATA_HINT}")
    wanted = f" and the type {' or '.join(types)}" if types else ""
    raise ValueError(f"{path} holds no relation with a gold sense{wanted}.")
