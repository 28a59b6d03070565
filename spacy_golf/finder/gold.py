"""What the finder should say of a gold Doc's passages, and its loss."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy
import torch
from spacy.tokens import Doc
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..relations.records import FINDER, TAUGHT
from ..relations.sentences import sentence_starts
from .links import Link, Placed, Rows, link_of
from .network import BEGIN, INSIDE, OUTSIDE, REACH, RESUME
from .words import Kind, Words

# The span group of signals whose arguments are not in the Doc, as in an excerpt.
UNLINKED = "golf_unlinked"
# In `golf_meta`: only some of the Doc's relations are marked.
PARTIAL = "is_partial"
UNKNOWN = -100
_MEMBER_WEIGHT = 2.0
# The sum of all decisions is divided as if there were one relation to so many rows.
_ROWS_PER_RELATION = 12


FinderTargets = dict[str, numpy.ndarray]


@dataclass
class Annotation:
    """Of a whole text, by unit."""

    tags: list[int]
    opens: list[float]
    sureness: list[float]
    """Of each tag. What a teacher's lacks goes to OUTSIDE."""
    links: dict[tuple[int, bool], Link] = field(default_factory=dict)

    @classmethod
    def filled(cls, words: Words, tag: int, opens: float) -> "Annotation":
        return cls([tag] * len(words), [opens] * len(words), [1.0] * len(words))

    def add(self, link: Link, exists: float = 1.0) -> None:
        self.links.setdefault((link.anchor, bool(link.signal)), link)
        if not link.signal:
            self.opens[link.anchor] = max(exists, self.opens[link.anchor])
        for unit in link.signal:
            later = INSIDE if unit - 1 in link.signal else RESUME
            self.tags[unit] = BEGIN if unit == link.anchor else later
            self.sureness[unit] = exists


def annotate(words: Words, gold: Doc) -> Annotation:
    if (gold._.golf_meta or {}).get(PARTIAL):
        return Annotation.filled(words, UNKNOWN, UNKNOWN)
    found = Annotation.filled(words, OUTSIDE, 0)
    linked = [(r, link_of(words, r)) for r in gold._.discourse_relations if r["gold"]]
    # Corpora mark every connective, but pass over many neighbouring sentences that are related.
    signalled = (link for _, link in linked if link and link.signal)
    tied = {n for x in signalled for n in range(x.arg1[-1] + 1, min(x.anchor, x.arg2[0]) + 1)}
    for unit in set(_neighbours(words, gold)) - tied:
        found.opens[unit] = UNKNOWN
    for record, link in linked:
        kind, taught = record["gold"]["type"], record.get(TAUGHT, {})
        if link and FINDER in taught:
            found.add(link, taught[FINDER]["exists"])
        # The labeller tells NoRel apart.
        elif link and kind != "NoRel" and (link.signal or kind != "Explicit"):
            found.add(link)
    for span in gold.spans.get(UNLINKED, ()):
        if signal := words.units_in([(span.start_char, span.end_char)]):
            found.add(Link(signal[0], signal))
    return found


def _neighbours(words: Words, gold: Doc) -> list[int]:
    """The anchors of sentences that follow another in a paragraph."""
    firsts = words.units_in([(gold[i].idx, gold[i].idx + 1) for i in sentence_starts(gold)])
    anchors = [unit - bool(words.kinds[unit - 1]) for unit in firsts]
    return [unit for unit in anchors if words.kinds[unit] <= Kind.SENTENCE]


def make_targets(
    rows: Rows, annotations: Sequence[Annotation]
) -> tuple[list[Placed], FinderTargets]:
    """The gold anchors, and the targets. There is an annotation for each passage."""
    tags = numpy.full(rows.count, UNKNOWN)
    opens, sureness = numpy.full((2, rows.count), UNKNOWN, dtype="float32")
    links: list[Placed] = []
    for n, (passage, annotation) in enumerate(zip(rows.passages, annotations, strict=True)):
        own = slice(passage.own.start, passage.own.stop)
        at = slice(rows.offsets[n] + own.start, rows.offsets[n] + own.stop)
        tags[at], opens[at] = annotation.tags[own], annotation.opens[own]
        sureness[at] = annotation.sureness[own]
        links += [(n, link) for link in annotation.links.values() if link.anchor in passage.own]
    edges = numpy.full((len(links), 4), UNKNOWN)
    members = numpy.zeros((len(links), 2 * REACH), dtype="int8")
    for row, (n, link) in enumerate(links):
        edges[row, :2] = 2 * REACH
        for side, units in enumerate((link.arg1, link.arg2)):
            columns = (x - link.anchor + REACH for x in units if x in rows.passages[n].units)
            if seen := [column for column in columns if 0 <= column < 2 * REACH]:
                edges[row, 2 * side], edges[row, 2 * side + 1] = seen[0], seen[-1]
                members[row, seen] = side + 1
        if not link.arg2:
            members[row] = UNKNOWN
    targets = {"signal": tags, "sureness": sureness, "opens": opens}
    return links, targets | {"edges": edges, "members": members} if any(tags != UNKNOWN) else {}


def finder_loss(outputs: dict[str, Tensor], targets: FinderTargets) -> Tensor:
    signal, sureness, opens, edges, members = (
        torch.from_numpy(targets[name]).to(outputs["signal"].device)
        for name in ("signal", "sureness", "opens", "edges", "members")
    )
    tagged, untagged = (
        cross_entropy(outputs["signal"], tags, ignore_index=UNKNOWN, reduction="none")
        for tags in (signal, signal.clamp(max=OUTSIDE))
    )
    loss = torch.lerp(untagged, tagged, sureness).sum() + binary_cross_entropy_with_logits(
        outputs["opens"], opens.clamp(min=0), (opens != UNKNOWN).float(), reduction="sum"
    )
    if len(edges):
        # An argument's two edges are one decision.
        loss = loss - _picked(outputs["edges"].mT, edges).sum() / 2
        in_arguments = (members > 0).sum(dim=1).clamp(min=1)
        loss = (
            loss
            - _MEMBER_WEIGHT
            * (_picked(outputs["members"], members).sum(1) / in_arguments).sum()
            / 2
        )
    return _ROWS_PER_RELATION * loss / (signal != UNKNOWN).sum()


def _picked(log_probabilities: Tensor, ids: Tensor) -> Tensor:
    return log_probabilities.gather(2, ids.clamp(min=0).long()[:, :, None])[:, :, 0] * (
        ids != UNKNOWN
    )
