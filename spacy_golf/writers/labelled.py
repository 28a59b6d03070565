"""What writers are given: each input document with its labelled Doc."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..corpora.delimited import Sheet
from ..corpora.documents import Document
from ..relations import Relation

Labelled = Iterable[tuple[Document, Doc]]


def with_ids(labelled: Labelled) -> Iterator[tuple[str, Doc]]:
    return ((document.id, doc) for document, doc in labelled)


def by_row(sheet: Sheet, labelled: Labelled) -> Iterator[Relation | None]:
    """The relation of each row, in step with the labelling. None if it was skipped or filtered."""
    places = (place for place, _ in sheet.rows)
    for document, doc in labelled:
        while next(places) != document.place:
            yield None
        yield next(iter(doc._.discourse_relations), None)
    yield from (None for _ in places)


def type_to_write(relation: Relation) -> str:
    """For formats that must have a type, also from a model that predicts none."""
    return (relation.gold and relation.gold.type) or relation.type or "Implicit"
