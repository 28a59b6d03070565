"""What the finder should say of a gold Doc's passages, and its loss."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from spacy.tokens import Doc
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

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


@dataclass
class Annotation:
    """Of a whole text, by unit."""

    tags: list[int]
    opens: list[int]
    links: dict[tuple[int, bool], Link] = field(default_factory=dict)

    def add(self, link: Link) -> None:
        self.links.setdefault((link.anchor, bool(link.signal)), link)
        if not link.signal:
            self.opens[link.anchor] = 1
        for unit in link.signal:
            later = INSIDE if unit - 1 in link.signal else RESUME
            self.tags[unit] = BEGIN if unit == link.anchor else later


def annotate(words: Words, gold: Doc) -> Annotation:
    found = Annotation([OUTSIDE] * len(words), [0] * len(words))
    linked = [(r.gold, link_of(words, r)) for r in gold._.discourse_relations if r.gold]
    # Corpora mark every connective, but pass over many neighbouring sentences that are related.
    signalled = (link for _, link in linked if link and link.signal)
    tied = {n for x in signalled for n in range(x.arg1[-1] + 1, min(x.anchor, x.arg2[0]) + 1)}
    for unit in set(_neighbours(words, gold)) - tied:
        found.opens[unit] = UNKNOWN
    for labels, link in linked:
        # The labeller tells NoRel apart.
        if link and labels.type != "NoRel" and (link.signal or labels.type != "Explicit"):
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
) -> tuple[list[Placed], dict[str, Tensor]]:
    """The gold anchors, and the targets. There is an annotation for each passage."""
    tags, opens = [UNKNOWN] * rows.count, [UNKNOWN] * rows.count
    links: list[Placed] = []
    for n, (passage, annotation) in enumerate(zip(rows.passages, annotations, strict=True)):
        for unit in passage.own:
            tags[rows.offsets[n] + unit] = annotation.tags[unit]
            opens[rows.offsets[n] + unit] = annotation.opens[unit]
        links += [(n, link) for link in annotation.links.values() if link.anchor in passage.own]
    edges = torch.full((len(links), 4), UNKNOWN)
    members = torch.zeros((len(links), 2 * REACH), dtype=torch.long)
    for row, (n, link) in enumerate(links):
        edges[row, :2] = 2 * REACH
        for side, units in enumerate((link.arg1, link.arg2)):
            columns = (x - link.anchor + REACH for x in units if x in rows.passages[n].units)
            if seen := [column for column in columns if 0 <= column < 2 * REACH]:
                edges[row, 2 * side], edges[row, 2 * side + 1] = seen[0], seen[-1]
                members[row, seen] = side + 1
        if not link.arg2:
            members[row] = UNKNOWN
    targets = {"signal": torch.tensor(tags), "opens": torch.tensor(opens)}
    return links, targets | {"edges": edges, "members": members}


def finder_loss(outputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    signal, opens, edges, members = (
        targets[name].to(outputs["signal"].device)
        for name in ("signal", "opens", "edges", "members")
    )
    loss = cross_entropy(outputs["signal"], signal, ignore_index=UNKNOWN, reduction="sum")
    loss = loss + binary_cross_entropy_with_logits(
        outputs["opens"], opens.clamp(min=0).float(), (opens != UNKNOWN).float(), reduction="sum"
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
    return _ROWS_PER_RELATION * loss / len(signal)


def _picked(log_probabilities: Tensor, ids: Tensor) -> Tensor:
    return log_probabilities.gather(2, ids.clamp(min=0)[:, :, None])[:, :, 0] * (ids != UNKNOWN)
