"""The cues and word lists, read from the YAML files beside this one."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from ...schemas import read_yaml

_FOLDER = Path(__file__).parent

Form = Literal["preposition", "passive", "predicate", "ascription", "complement", "noun"]
WordSet = Annotated[frozenset[str], BeforeValidator(str.split)]


def _pattern(template: str) -> BeforeValidator:
    # A long pattern is folded before a bar.
    return BeforeValidator(lambda text: template.format(text.replace(" |", "|")))


_Anywhere = Annotated[re.Pattern[str], _pattern(r"(?<!\S)(?:{})(?!\S)")]


class Cue(BaseModel, extra="forbid"):
    match: _Anywhere
    not_after: Annotated[re.Pattern[str], _pattern(r"(?<!\S)(?:{})$")] | None = None
    not_before: Annotated[re.Pattern[str], _pattern(r"(?:{})(?!\S)")] | None = None
    form: Form | None = None
    """Where it is not its kind's."""
    verbal: bool = False
    """It counts only where its first word stands as a verb."""
    transitive: bool = False
    """An object must follow."""
    then: str | None = None
    """The preposition that parts its two objects: "blamed X for Y"."""
    is_in_arg1: bool = False
    """Its first word is the effect: "died of"."""


class Kind(BaseModel, extra="forbid"):
    form: Form
    sense: str
    precision: float
    cues: list[Cue]


class _Cues(BaseModel):
    kinds: dict[str, Kind]


class WordLists(BaseModel, extra="forbid"):
    classes: dict[str, WordSet]
    names: WordSet
    pronouns: WordSet
    openers: WordSet
    not_opening: _Anywhere
    idioms: dict[str, frozenset[str]]
    past: WordSet
    passives: WordSet
    verbs: WordSet
    nouns_or_verbs: WordSet
    reporting: WordSet
    raising: WordSet
    modals: WordSet
    framing: WordSet
    copulas: WordSet
    adjectives: _Anywhere
    closing: _Anywhere
    effects: _Anywhere
    doubting: _Anywhere
    denying: WordSet


@cache
def kinds() -> dict[str, Kind]:
    return read_yaml(_FOLDER / "cues.yaml", _Cues).kinds


@cache
def word_lists() -> WordLists:
    return read_yaml(_FOLDER / "words.yaml", WordLists, only_strings=True)
