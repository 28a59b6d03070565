"""Predictions as one flat table, a row per relation."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..answers import columns, named_rows
from ..corpora.delimited import Cells


def flat_rows(documents: Iterable[tuple[str, Doc]]) -> Iterator[Cells]:
    yield list(columns())
    yield from (list(row.values()) for row in named_rows(documents))
