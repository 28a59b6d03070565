"""Cutting a text's units into the passages that the encoder reads, each word about once."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy

from ..encoder.normalize import lower_first
from .words import Kind, Words

# Shares of a passage. It looks back over the sentence before its own, and over any short ones.
_MOST_BEFORE, _USUALLY_BEFORE = 3 / 8, 1 / 8
# Where it must end inside a sentence, it looks this far ahead.
_AHEAD = 1 / 5


class Passage(NamedTuple):
    words: Words
    units: range
    own: range
    """The units whose relations are this passage's. The others are a neighbour's."""
    ids: list[int]
    positions: list[int]
    """Each unit's first wordpiece in `ids`."""


def cut_passages(words: Words, tokenizer: Any, max_length: int) -> list[Passage]:
    """A slot is the mask token."""
    if not words:
        return []
    ids, firsts = _wordpieces(words, tokenizer)
    prefix, suffix = tokenizer("")["input_ids"]
    return [
        Passage(
            words,
            units,
            own,
            [prefix, *ids[offset : firsts[units.stop]][: max_length - 2], suffix],
            numpy.minimum(firsts[units.start : units.stop] - offset + 1, last).tolist(),
        )
        for units, own in _windows(words, firsts, max_length - 2)
        for offset in [firsts[units.start]]
        for last in [min(firsts[units.stop] - offset, max_length - 2)]
    ]


def _wordpieces(words: Words, tokenizer: Any) -> tuple[list[int], numpy.ndarray]:
    """All of them, and where each unit's begin, and the last one's end."""
    forms = _as_going_on(words, tokenizer)
    encoded = _encode(tokenizer, "".join(forms), return_offsets_mapping=True)
    # Some vocabularies still match a literal "</s>".
    special = set(tokenizer.all_special_ids)
    ids = [tokenizer.unk_token_id if i in special else i for i in encoded["input_ids"]]
    ends = [end for _, end in encoded["offset_mapping"]]
    firsts = numpy.searchsorted(ends, list(accumulate(map(len, forms), initial=0)), side="right")
    is_slot = numpy.array([*words.kinds, Kind.WORD]) != Kind.WORD
    with_slots = numpy.insert(numpy.array(ids, "int64"), firsts[is_slot], tokenizer.mask_token_id)
    return with_slots.tolist(), firsts + is_slot.cumsum() - is_slot


def _as_going_on(words: Words, tokenizer: Any) -> list[str]:
    """After a connective a word has no capital. A name keeps it: it would fall into more pieces."""
    forms = list(words.forms)
    after_slots = [unit + 1 for unit, kind in enumerate(words.kinds) if kind]
    given = list({forms[unit] for unit in after_slots})
    lowered = [x if x[2:] != x[2:].lower() else f" {lower_first(x[1:])}" for x in given]
    old, new = (map(len, _encode(tokenizer, each)["input_ids"]) for each in (given, lowered))
    chosen = {x: y if b <= a else x for x, y, a, b in zip(given, lowered, old, new, strict=True)}
    for unit in after_slots:
        forms[unit] = chosen[forms[unit]]
    return forms


def _encode(tokenizer: Any, texts: str | Sequence[str], **options: Any) -> Any:
    return tokenizer(
        texts, add_special_tokens=False, split_special_tokens=True, verbose=False, **options
    )


def _windows(words: Words, firsts: numpy.ndarray, room: int) -> Iterator[tuple[range, range]]:
    """The units to read, and those of them to own."""

    def reach(unit: int, pieces: float) -> int:
        """The farthest unit that starts within so many pieces of this one, in either direction."""
        if pieces < 0:
            return int(firsts.searchsorted(firsts[unit] + pieces))
        return int(firsts.searchsorted(firsts[unit] + pieces, side="right")) - 1

    def sentences(start: int, stop: int) -> list[int]:
        return [unit for unit in range(start, stop) if words.kinds[unit] >= Kind.SENTENCE]

    own = 0
    while own < len(words):
        earliest, usual = reach(own, -_MOST_BEFORE * room), reach(own, -_USUALLY_BEFORE * room)
        before = sentences(earliest, own) or [earliest]
        start = next((unit for unit in before if unit >= usual), before[-1])
        stop = end = max(reach(start, room), own + 1)
        if stop < len(words):
            breaks = sentences(own + 1, stop + 1)
            # A list stays with its lead-in, if anything else can be cut.
            breaks = [unit for unit in breaks if words.kinds[unit] != Kind.ITEM] or breaks
            if breaks:
                stop = end = breaks[-1]
            else:
                end = max(reach(stop, -_AHEAD * room), own + 1)
        yield range(start, stop), range(own, end)
        own = end
