"""The corpus reader: one small Doc per relation, so that batches are shuffled relations."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..encoder.pairs import Pair
from ..hierarchy import Label
from ..hierarchy.senses import spell_connective
from ..labeller.lessons import Scores, with_taught_scores
from ..labeller.targets import pair_of
from ..parser.examples import LONE_PAIR
from ..relations import Gold, Record, make_record, set_records
from ..relations.docbin import gold_relations, read_docs, read_gold
from ..relations.records import TAUGHT, spell_type
from .alignment import opens_a_later_sentence

Reader = Callable[[Language], Iterator[Example]]


@registry.readers("spacy_golf.Relations.v1")
def make_reader(
    path: Path | None,
    relation_types: list[str] | None = ["Implicit"],  # noqa: B006
    split_senses: bool = False,
    limit: int = 0,
    senseless: bool = False,
    hide_connectives: list[str] = [],  # noqa: B006
) -> Reader:
    """Read the gold relations of a `.spacy` file or folder.

    relation_types: the types to keep, or null for all. Untyped relations are always kept.
    split_senses: give an example for each sense of a relation, as training wants.
    limit: take a fixed sample of this many relations, if above 0.
    senseless: also give relations that have a type and no sense, to learn types from.
    hide_connectives: top senses whose explicit relations between sentences also serve as
        implicit ones, with the connective hidden.
    """
    types = None if relation_types is None else [spell_type(name) for name in relation_types]
    return partial(
        _read,
        path=path,
        types=types,
        split_senses=split_senses,
        limit=limit,
        senseless=senseless,
        hide_connectives=hide_connectives,
    )


def _read(
    nlp: Language,
    *,
    path: Path | None,
    types: list[str] | None,
    split_senses: bool,
    limit: int,
    senseless: bool,
    hide_connectives: list[str],
) -> Iterator[Example]:
    if path is None:
        raise ValueError("The corpus has no path. Give --paths.train and --paths.dev.")
    rows = list(_rows(Path(path), nlp.vocab, types, senseless))
    if not rows:
        read_gold(Path(path), nlp.vocab, types, senseless=senseless)  # It names what is missing.
    if hide_connectives:
        rows += _with_hidden_connectives(read_docs(Path(path), nlp.vocab), hide_connectives)
    if 0 < limit < len(rows):
        # Corpora are often sorted by genre, so their first relations would be no fair part.
        rows = random.Random(0).sample(rows, limit)
    for pair, gold, scores in rows:
        is_split = split_senses and gold.labels
        for labels in [(label,) for label in gold.labels] if is_split else [gold.labels]:
            given = {"gold": Gold(labels, gold.type).to_dict(), "scores": scores, TAUGHT: scores}
            yield Example(pair_doc(nlp, pair, {}), pair_doc(nlp, pair, given))


def _rows(
    path: Path, vocab: Vocab, types: list[str] | None, senseless: bool
) -> Iterator[tuple[Pair, Gold, Scores]]:
    """File by file, since a folder may hold both lessons and gold data."""
    for file in sorted(path.rglob("*.spacy")) if path.is_dir() else [path]:
        docs = list(read_docs(file, vocab))
        for relation, gold, scores in with_taught_scores(docs, types, senseless=senseless):
            yield pair_of(relation), gold, scores


def pair_doc(nlp: Language, pair: Pair, fields: Record) -> Doc:
    """A Doc of the pair alone, whose one relation has these fields."""
    arg1, arg2, connective = pair
    text = " ".join(filter(None, (arg1, connective, arg2)))
    ranges = [[0, len(arg1)]], [[len(text) - len(arg2), len(text)]]
    parts = [[len(arg1) + 1, len(arg1) + 1 + len(connective)]] if connective else []
    doc = nlp.make_doc(text)
    set_records(doc, [make_record(*ranges, connective_parts=parts) | fields])
    doc._.golf_meta = {LONE_PAIR: True}
    return doc


def _with_hidden_connectives(
    docs: Iterable[Doc], tops: Collection[str]
) -> Iterator[tuple[Pair, Gold, Scores]]:
    for relation, gold in gold_relations(docs, ["Explicit"]):
        if gold.top in tops and opens_a_later_sentence(relation):
            arg1, arg2, connective = pair_of(relation)
            label = Label(gold.senses[0], spell_connective(connective))
            yield Pair(arg1, arg2), Gold((label,), "Implicit"), {}
