"""A relation as units of a passage, and passages' units as the rows of one batch."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy
import torch
from spacy.strings import hash_string  # type: ignore[attr-defined]
from torch import Tensor

from ..relations import Record
from .network import AT_SIGNAL, AT_SLOT, AT_WORD, REACH, WORD_BUCKETS, Anchors, Units
from .windows import Passage
from .words import Kind, Words


class Link(NamedTuple):
    anchor: int
    signal: Sequence[int] = ()
    arg1: Sequence[int] = ()
    arg2: Sequence[int] = ()


Placed = tuple[int, Link]
"""With the number of its passage in a batch."""


def link_of(words: Words, record: Record) -> Link | None:
    """None if a part lies where there is no prose."""
    signal, arg1, arg2 = (
        words.units_in(record[key]) for key in ("connective_parts", "arg1", "arg2")
    )
    if not (arg1 and arg2) or (record["connective_parts"] and not signal):
        return None
    if signal:
        return Link(signal[0], signal, arg1, arg2)
    between = range(max(arg1[-1], arg2[0] - REACH), arg2[0])
    slots = [unit for unit in between if words.kinds[unit]]
    # The last of the strongest breaks between the two.
    anchor = max(reversed(slots), key=lambda x: min(words.kinds[x], Kind.SENTENCE), default=arg2[0])
    return Link(anchor, (), arg1, arg2)


def has_context(link: Link, words: Words) -> bool:
    """A pair that is all of its text may be two bare strings, with no mark between them."""
    own = {*link.signal, *link.arg1, *link.arg2}
    return any(unit not in own and words.has_letters(unit) for unit in range(len(words)))


def owner_of(link: Link, passages: Sequence[Passage]) -> int:
    return bisect_right(passages, link.anchor, key=lambda passage: passage.own.start) - 1


def fits(link: Link, passage: Passage) -> bool:
    parts = filter(None, (link.signal, link.arg1, link.arg2))
    return all(part[0] in passage.units and part[-1] in passage.units for part in parts)


class Rows:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        *lows, self.count = accumulate((len(each.units) + 2 for each in passages), initial=0)
        self.offsets = [
            low + 1 - each.units.start for low, each in zip(lows, passages, strict=True)
        ]
        """What to add to a unit for its row."""
        pieces, kinds, buckets, first = [], [], [], 0
        for words, units, _, ids, positions in passages:
            pieces += [first + at for at in (0, *positions, len(ids) - 1)]
            kinds += [Kind.SECTION, *words.kinds[units.start : units.stop], Kind.SECTION]
            forms = ["", *words.forms[units.start : units.stop], ""]
            buckets += [hash_string(form.strip().lower()) % WORD_BUCKETS for form in forms]
            first += len(ids)
        self._columns = numpy.array([pieces, kinds, buckets], dtype="int64")

    def gather(self, hidden: Sequence[Tensor]) -> Units:
        """From each passage's states of wordpieces."""
        pieces, kinds, buckets = torch.from_numpy(self._columns).to(hidden[0].device)
        return Units(torch.cat(list(hidden)).index_select(0, pieces).float(), kinds, buckets)

    def anchors(self, links: Sequence[Placed], device: torch.device) -> Anchors:
        rows = []
        for n, link in links:
            units, offset = self.passages[n].units, self.offsets[n]
            end = link.anchor + 1
            while end in link.signal:
                end += 1
            places = (units.start, units.stop, link.anchor, end)
            rows.append([*(offset + unit for unit in places), self.anchor_kind(n, link)])
        return Anchors(*torch.from_numpy(numpy.array(rows)).to(device).T)

    def anchor_kind(self, passage: int, link: Link) -> int:
        if link.signal:
            return AT_SIGNAL
        return AT_SLOT if self.passages[passage].words.kinds[link.anchor] else AT_WORD
