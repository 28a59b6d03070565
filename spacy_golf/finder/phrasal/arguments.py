"""The two arguments of a cue."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .words import Sentence, Word


class Arguments(NamedTuple):
    arg1: list[Sequence[Word]]
    """In pieces, since a cue's phrase may interrupt its clause."""
    arg2: Sequence[Word]
    is_reversed: bool = False
    """The roles are the opposite of those that the cue's sense gives."""


def make_arguments(sentence: Sentence, arg1: list[range], arg2: range) -> Arguments | None:
    if sentence.classes[arg2.start : arg2.start + 1] == ",":
        return None
    *pieces, second = (_trim(sentence, piece) for piece in (*arg1, arg2))
    return Arguments([*pieces], second) if all(pieces) and second else None


def _trim(sentence: Sentence, piece: range) -> list[Word]:
    classes = sentence.classes[piece.start : piece.stop]
    if not classes.strip(",;CBAPTHR"):
        return []
    start = piece.stop - len(classes.lstrip(",;CB"))
    return sentence.words[start : piece.start + len(re.sub("[,;CB][,;CBAP]*$", "", classes))]
