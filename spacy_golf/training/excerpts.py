"""A gold text as plain offsets, which can be cut and edited without losing its relations."""

import random
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..finder.gold import PARTIAL, UNLINKED
from ..relations import Ranges, Record, set_records
from ..relations.records import RANGE_KEYS
from ..relations.sentences import sentence_starts


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


@dataclass(frozen=True)
class Excerpt:
    text: str
    records: Sequence[Record]
    sentences: Sequence[int]
    unlinked: Ranges = field(default_factory=list)
    """Signals that have lost an argument."""
    is_partial: bool = False
    """It has more relations than these, so the finder can't learn from it."""

    @classmethod
    def of(cls, doc: Doc) -> "Excerpt":
        records = [dict(relation) for relation in doc._.discourse_relations if relation.gold]
        starts = (doc[i].idx + doc[i].is_space * len(doc[i]) for i in sentence_starts(doc))
        return cls(doc.text, records, sorted({0, *starts} - {len(doc.text)}))

    def pieces(self, words: int, chance: random.Random) -> Iterator["Excerpt"]:
        return (self.part(start, end) for start, end in self.cuts(words, chance))

    def cuts(self, words: int, chance: random.Random) -> Iterator[tuple[int, int]]:
        """Whole sentences, at most about so many words, cut elsewhere each time."""
        offsets = [match.start() for match in re.finditer(r"\S+", self.text)]
        start = 0
        while start < len(self.text):
            first = bisect_left(offsets, start)
            end = len(self.text)
            if first + words < len(offsets):
                least, most = (offsets[first + n] for n in (words // 2 if start else 1, words))
                earliest = bisect_left(self.sentences, least)
                breaks = self.sentences[earliest : earliest + words]
                fitting = breaks[: bisect_right(breaks, most)]
                # Few relations cross from one paragraph to the next.
                paragraphs = [at for at in fitting if self.text[at - 1] == "\n"]
                choices = paragraphs or fitting[len(fitting) // 2 :] or breaks[:1] or [end]
                end = chance.choice(choices)
            yield start, end
            start = end

    def part(self, start: int, end: int) -> "Excerpt":
        first, last = (bisect_right(self.sentences, at) for at in (start, end))
        near = replace(self, sentences=self.sentences[max(first - 1, 0) : last])
        return near.edited([Edit(0, start), Edit(end, len(self.text))])

    def edited(self, edits: Iterable[Edit]) -> "Excerpt":
        """The edits must not overlap. A relation that loses a part is left out."""
        edits = sorted(edits)
        kept = zip([0, *(x.end for x in edits)], [*edits, Edit(len(self.text), 0)], strict=True)
        text = "".join(self.text[start : edit.start] + edit.text for start, edit in kept)
        move = _mover(edits)

        def moved(ranges: Ranges) -> list[list[int]]:
            pieces = ((move(start), move(end)) for start, end in ranges)
            return [[a, b] for a, b in pieces if any(map(str.isalnum, text[a:b]))]

        records, unlinked = [], moved(self.unlinked)
        for record in self.records:
            parts = {key: moved(record[key]) for key in RANGE_KEYS}
            if all(parts[key] or not record[key] for key in RANGE_KEYS):
                records.append(record | parts)
            else:
                unlinked += parts["connective_parts"]
        sentences = {move(start) for start in self.sentences} - {len(text)}
        return Excerpt(text, records, sorted(sentences), unlinked, self.is_partial)

    def example(self, nlp: Language) -> Example:
        gold, starts = nlp.make_doc(self.text), set(self.sentences)
        for token in gold:
            token.is_sent_start = token.i == 0 or token.idx in starts
        set_records(gold, self.records)
        spans = (gold.char_span(a, b, alignment_mode="expand") for a, b in self.unlinked)
        gold.spans[UNLINKED] = [span for span in spans if span]
        if self.is_partial:
            gold._.golf_meta = {PARTIAL: True}
        return Example(nlp.make_doc(self.text), gold)


def _mover(edits: Sequence[Edit]) -> Callable[[int], int]:
    shifts = list(accumulate((len(x.text) - (x.end - x.start) for x in edits), initial=0))
    ends = [edit.end for edit in edits]

    def move(offset: int) -> int:
        passed = bisect_right(ends, offset)
        return shifts[passed] + (
            min(offset, edits[passed].start) if passed < len(edits) else offset
        )

    return move
