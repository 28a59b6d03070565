"""The corpus reader: one small Doc per relation, so that batches are shuffled relations."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..relations import Gold, make_record, set_records
from ..relations.docbin import read_gold
from ..relations.records import spell_type
from .labels import pair_of

Reader = Callable[[Language], Iterator[Example]]


@registry.readers("spacy_golf.Relations.v1")
def make_reader(
    path: Path | None,
    relation_types: list[str] | None = ["Implicit"],  # noqa: B006
    split_senses: bool = False,
    limit: int = 0,
    senseless: bool = False,
) -> Reader:
    """Read the gold relations of a `.spacy` file or folder.

    relation_types: the types to keep, or null for all. Untyped relations are always kept.
    split_senses: give an example for each sense of a relation, as training wants.
    limit: take a fixed sample of this many relations, if above 0.
    senseless: also give relations that have a type and no sense, to learn types from.
    """
    types = None if relation_types is None else [spell_type(name) for name in relation_types]
    return partial(
        _read, path=path, types=types, split_senses=split_senses, limit=limit, senseless=senseless
    )


def _read(
    nlp: Language,
    *,
    path: Path | None,
    types: list[str] | None,
    split_senses: bool,
    limit: int,
    senseless: bool,
) -> Iterator[Example]:
    if path is None:
        raise ValueError("The corpus has no path. Give --paths.train and --paths.dev.")
    relations = read_gold(Path(path), nlp.vocab, types, senseless=senseless)
    if 0 < limit < len(relations):
        # Corpora are often sorted by genre, so their first relations would be no fair part.
        relations = random.Random(0).sample(relations, limit)
    for relation, gold in relations:
        arg1, arg2, connective = pair_of(relation)
        text = " ".join(filter(None, (arg1, connective, arg2)))
        ranges = [[0, len(arg1)]], [[len(text) - len(arg2), len(text)]]
        parts = [[len(arg1) + 1, len(arg1) + 1 + len(connective)]] if connective else []
        is_split = split_senses and gold.labels
        for labels in [(label,) for label in gold.labels] if is_split else [gold.labels]:
            predicted, reference = nlp.make_doc(text), nlp.make_doc(text)
            for doc, given in ((predicted, None), (reference, Gold(labels, gold.type))):
                set_records(doc, [make_record(*ranges, connective_parts=parts, gold=given)])
            yield Example(predicted, reference)
