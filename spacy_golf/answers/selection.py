"""Choosing relations by sense, type and probability."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from spacy.tokens import Doc, Span

from ..hierarchy import pdtb_hierarchy, spelling_key
from ..relations import Relation
from ..relations.records import main_type, spell_type
from ..relations.relation import reading, scored_senses


def select(
    doc: Doc | Span,
    *,
    sense: str | Iterable[str] | None = None,
    type: str | Iterable[str] | None = None,
    min_probability: float | None = None,
) -> list[Relation]:
    """The relations that pass every given test. Unlabelled ones are judged by their gold labels.

    sense: a label of any level, such as "Contingency.Cause" or just "Cause", or a list of them.
    type: a relation type, or a list of them.
    min_probability: the least `probability`.
    """
    relations: list[Relation] = doc._.discourse_relations
    if sense is not None:
        wanted = _as_list(sense)
        _check_against_model(wanted, relations)
        relations = [r for r in relations if _any_under(reading(r).senses, wanted)]
    if type is not None:
        types = {spell_type(name) for name in _as_list(type)}
        relations = [r for r in relations if {reading(r).type, main_type(reading(r).type)} & types]
    if min_probability is not None:
        if not 0 <= min_probability <= 1:
            raise ValueError(f"`min_probability` must be from 0 to 1, not {min_probability}.")
        relations = [
            r for r in relations if r.probability is None or r.probability >= min_probability
        ]
    return relations


def check_senses(wanted: Iterable[str], known: Iterable[str]) -> None:
    """Refuse a name that neither the model nor the PDTB has, since it could never match."""
    known = {*known, *pdtb_hierarchy().senses}
    for name in wanted:
        if not _any_under(known, [name]):
            parts = {part for sense in known for part in sense.split(".")}
            close = get_close_matches(name.rpartition(".")[2].capitalize(), parts, n=1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            raise ValueError(f"The model has no sense {name!r}.{hint}")


def _check_against_model(wanted: Sequence[str], relations: Sequence[Relation]) -> None:
    # Only scores tell which senses a model has.
    if known := {name for relation in relations for name in scored_senses(relation)}:
        check_senses(wanted, known.union(*(reading(each).senses for each in relations)))


def _any_under(senses: Iterable[str], wanted: Sequence[str]) -> bool:
    return any(
        f".{spelling_key(name)}." in f".{spelling_key(sense)}."
        for sense in senses
        for name in wanted
    )


def _as_list(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
