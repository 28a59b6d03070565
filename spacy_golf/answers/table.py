"""Relations as flat rows."""

from collections.abc import Iterable, Iterator
from functools import cache

from spacy.tokens import Doc

from ..hierarchy import pdtb_hierarchy
from ..relations import Gold, Relation
from ..relations.relation import role_names

Row = dict[str, str | int | float | None]

_LABELS = ("type", "top", "second", "sense", "connective")


def rows(docs: Doc | Iterable[Doc]) -> list[Row]:
    """A dict for each relation, for `pandas.DataFrame`.

    The column `doc` has the id in `doc._.golf_meta`, or else the Doc's number, counted from 1.
    """
    numbered = enumerate([docs] if isinstance(docs, Doc) else docs, start=1)
    named = (((doc._.golf_meta or {}).get("id", str(n)), doc) for n, doc in numbered)
    return list(named_rows(named))


def named_rows(documents: Iterable[tuple[str, Doc]]) -> Iterator[Row]:
    """The rows of (id, Doc) pairs. Each has the keys of `columns()`, in that order."""
    for name, doc in documents:
        for relation in doc._.discourse_relations:
            yield dict(zip(columns(), (name, *_cells(relation)), strict=True))


@cache
def columns() -> tuple[str, ...]:
    return (
        *("doc", "arg1", "arg2", *_LABELS, "confidence"),
        *("arg1_start", "arg1_end", "arg2_start", "arg2_end"),
        *("gold_type", "gold_sense", "probability"),
        *("arg1_role", "arg2_role", *_role_columns()),
    )


@cache
def _role_columns() -> tuple[str, ...]:
    """The PDTB's roles, so that the header is known before any row. Others are in `argN_role`."""
    pairs = [sorted(names) for names in pdtb_hierarchy().roles.values()]
    return tuple(dict.fromkeys(name for pair in pairs for name in pair))


def _cells(relation: Relation) -> tuple[str | int | float | None, ...]:
    gold, arg1, arg2 = relation.gold or Gold(), relation.arg1, relation.arg2
    texts, roles = (relation.arg1_text, relation.arg2_text), role_names(relation)
    by_role = dict(zip(roles, texts, strict=False))
    return (
        *texts,
        *(getattr(relation, label) for label in _LABELS),
        _rounded(relation.confidence),
        *(arg1.start_char, arg1.end_char, arg2.start_char, arg2.end_char),
        *(gold.type, ";".join(gold.senses), _rounded(relation.probability)),
        *(roles or (None, None)),
        *(by_role.get(name) for name in _role_columns()),
    )


def _rounded(probability: float | None) -> float | None:
    return None if probability is None else round(probability, 4)
