"""Sense names: dot-separated paths such as `Contingency.Cause.Reason`."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple


class Label(NamedTuple):
    """One reading of a relation."""

    sense: str
    connective: str | None = None


def sense_parts(sense: str) -> list[str]:
    parts = [" ".join(part.split()) for part in sense.rstrip(". ").split(".")]
    if not all(parts):
        raise ValueError(
            f"The sense {sense!r} has an empty part. Write it like 'Contingency.Cause'."
        )
    return parts


def cut_sense(sense: str, depth: int | None) -> str:
    return ".".join(sense_parts(sense)[:depth])


def spelling_key(name: str) -> str:
    """What is left of a name without letter case, spaces and Unicode's variant forms."""
    return "".join(unicodedata.normalize("NFKC", name).split()).casefold()


class Speller:
    """Gives every sense the first spelling in which it was seen, level by level."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._spellings: dict[str, str] = {}
        for sense in known:
            self.spell(sense)

    def spell(self, sense: str) -> str:
        spelled = ""
        for part in sense_parts(sense):
            path = f"{spelled}.{part}" if spelled else part
            spelled = self._spellings.setdefault(spelling_key(path), path)
        return spelled


def spell_connective(connective: str) -> str:
    return " ".join(connective.split()).lower()
