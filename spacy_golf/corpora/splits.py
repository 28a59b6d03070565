"""Assigning documents to train, dev and test."""

import random
import re
from collections.abc import Callable, Collection, Sequence

import numpy

from .documents import Document
from .files import SPLIT_NAMES
from .gdtb import COMMERCIAL_GENRES

Assignment = Callable[[Document], str | None]
"""A document's split, or None to leave it out."""

_SECTIONS = {
    "ji": {"train": range(2, 21), "dev": range(2), "test": range(21, 23)},
    "lin": {"train": range(2, 22), "dev": range(22, 23), "test": range(23, 24)},
}
SCHEMES = ("corpus", *_SECTIONS, "documents", "sections", "none")
_SINGLE_SPLIT_FOLDS = 10


def plan_splits(
    documents: Sequence[Document], scheme: str, folds: int | None, group: str | None, seed: int
) -> dict[str, Assignment]:
    """An assignment for each output folder: "" for a single split, or one for each fold."""
    if scheme not in SCHEMES:
        raise ValueError(f"Unknown splits '{scheme}'. Use one of {', '.join(SCHEMES)}.")
    if scheme in ("documents", "sections"):
        return _cross_validation(documents, scheme, folds, group, seed)
    if folds or group:
        raise ValueError("--folds and --group need --splits documents or --splits sections.")
    if scheme in _SECTIONS:
        by_section = {f"{n:02}": name for name, ns in _SECTIONS[scheme].items() for n in ns}
        return {"": lambda document: by_section.get(_section(document))}
    if scheme == "none" or not any(document.split for document in documents):
        return {"": lambda document: "all"}
    return {"": _own_split}


def keep_genres(assign: Assignment, genres: Collection[str]) -> Assignment:
    """In the splits that a model learns from. Test sets stay whole, so that scores compare."""

    def filtered(document: Document) -> str | None:
        split = assign(document)
        is_wanted = (document.genre or "").lower() in genres
        return split if is_wanted or (split or "").startswith("test") else None

    return filtered


def choose_genres(documents: Sequence[Document], names: str) -> set[str]:
    if names.lower() == "commercial":
        wanted, unknown = set(COMMERCIAL_GENRES), set()
    else:
        wanted = unknown = {name.strip().lower() for name in names.split(",")}
    known = {document.genre.lower() for document in documents if document.genre}
    if unknown - known or not wanted & known:
        raise ValueError(f"--genres {names}: the corpus has the genres {sorted(known)}.")
    return wanted


def _own_split(document: Document) -> str:
    # The name becomes a file's name.
    name = re.sub(r"[^\w-]", "_", (document.split or "").strip().lower()) or "unassigned"
    return SPLIT_NAMES.get(name, name)


def _section(document: Document) -> str:
    if document.section is None:
        raise ValueError(f"{document.place}: no section to split by. Try --splits documents.")
    return document.section


def _cross_validation(
    documents: Sequence[Document], scheme: str, folds: int | None, group: str | None, seed: int
) -> dict[str, Assignment]:
    """Fold n tests on the nth part, chooses on the next, and trains on the rest."""
    try:
        pattern = re.compile(group or "(?s).*")
    except re.error as error:
        raise ValueError(f"--group is no regular expression: {error}.") from None

    def unit_of(document: Document) -> str:
        name = _section(document) if scheme == "sections" else document.id
        match = pattern.search(name)
        if match is None:
            raise ValueError(f"--group '{group}' does not match '{name}'.")
        return match[0]

    units = sorted({unit_of(document) for document in documents})
    if scheme == "documents":
        random.Random(seed).shuffle(units)
    n_parts = folds or min(_SINGLE_SPLIT_FOLDS, len(units))
    if not 3 <= n_parts <= len(units):
        raise ValueError(
            f"Can't make {max(n_parts, 3)} parts of {len(units)} {scheme}: "
            f"there must be at least 3 parts, and no more than there are {scheme}."
        )
    parts = numpy.array_split(numpy.arange(len(units)), n_parts)
    part_of = {units[i]: n for n, part in enumerate(parts) for i in part}

    def fold(n: int) -> Assignment:
        names = {n: "test", (n + 1) % n_parts: "dev"}
        return lambda document: names.get(part_of[unit_of(document)], "train")

    return {f"fold-{n + 1}": fold(n) for n in range(folds)} if folds else {"": fold(0)}
