"""From the finder's outputs to links, with how sure it is of each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
import torch
from torch import Tensor

from ..encoder.batching import scaled_to
from ..scoring.parsing import MIN_OVERLAP
from .links import Link, Rows
from .network import IMPOSSIBLE, INSIDE, OUTSIDE, REACH, RESUME, Anchors, FinderHead, Units
from .words import Kind

_ANCHORS_AT_ONCE = 64
_EDGE_CANDIDATES = 5
# How far an exact argument is preferred to one that is merely likely to overlap.
_EXACT_WEIGHT = 0.5


class Found(NamedTuple):
    passage: int
    link: Link
    exists: float
    """The probability that a relation is here."""
    arguments: float = 0.0
    """And that these are its arguments."""


def find_links(head: FinderHead, rows: Rows, units: Units, threshold: float) -> list[Found]:
    """Anchors that are likelier than `threshold`, with their arguments, in text order."""
    outputs = head(units)
    anchored = list(_anchors(rows, outputs, threshold))
    if not anchored:
        return []
    anchors = rows.anchors([each[:2] for each in anchored], units.states.device)
    at_once = scaled_to(units.states.device, _ANCHORS_AT_ONCE)
    parts = [
        _best_spans(head.point(outputs["features"], units.kinds, Anchors(*some)))
        for some in zip(*(each.split(at_once) for each in anchors), strict=True)
    ]
    spans, chances = (torch.cat(each).tolist() for each in zip(*parts, strict=True))
    return [
        found._replace(link=_with_arguments(rows, found, edges), arguments=chance)
        for found, edges, chance in zip(anchored, spans, chances, strict=True)
    ]


def _anchors(rows: Rows, outputs: dict[str, Tensor], threshold: float) -> Iterator[Found]:
    tags = outputs["signal"].softmax(dim=1).cpu().numpy()
    opens = outputs["opens"].sigmoid().cpu().numpy()
    is_signal = 1 - tags[:, OUTSIDE]
    chosen = numpy.where(is_signal > threshold, tags[:, 1:].argmax(axis=1) + 1, OUTSIDE)
    for n, (passage, offset) in enumerate(zip(rows.passages, rows.offsets, strict=True)):
        tagged = [(unit, chosen[offset + unit]) for unit in passage.units]
        found = [
            Found(n, Link(unit), float(opens[offset + unit]))
            for unit in passage.own
            if opens[offset + unit] > threshold
        ]
        found += [
            Found(n, Link(signal[0], signal), float(is_signal[offset + numpy.array(signal)].mean()))
            for signal in _signals(tagged, passage.words.kinds)
            if signal[0] in passage.own
        ]
        yield from sorted(found, key=lambda each: each.link.anchor)


def _signals(tagged: Sequence[tuple[int, int]], kinds: Sequence[Kind]) -> list[list[int]]:
    signals: list[list[int]] = []
    is_open = False
    for unit, tag in tagged:
        if kinds[unit]:
            is_open = is_open and kinds[unit] == Kind.CLAUSE
        elif is_open and (tag == RESUME or (tag == INSIDE and signals[-1][-1] == unit - 1)):
            signals[-1].append(unit)
        elif tag != OUTSIDE:
            signals.append([unit])
            is_open = True
    return signals


def _best_spans(outputs: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
    """Each anchor's four edges, and the probability that both arguments overlap the right ones."""
    edges, elsewhere = outputs["edges"][:, :-1], outputs["edges"][:, -1, 0].exp()
    starts = edges[:, :, 0::2].mT.topk(_EDGE_CANDIDATES)
    ends = edges[:, :, 1::2].mT.topk(_EDGE_CANDIDATES)
    first, last, scores = (
        each.flatten(2)
        for each in torch.broadcast_tensors(
            starts.indices[..., None],
            ends.indices[..., None, :],
            starts.values[..., None] + ends.values[..., None, :],
        )
    )
    shares = scores.masked_fill(first > last, 3 * IMPOSSIBLE).softmax(dim=2)
    a, b, c, d = first[..., None], last[..., None], first[..., None, :], last[..., None, :]
    overlaps = b.minimum(d) - a.maximum(c) + 1 >= MIN_OVERLAP * (b.maximum(d) - a.minimum(c) + 1)
    hits = (overlaps * shares[..., None, :]).sum(dim=3) * (first <= last)
    best = (hits + _EXACT_WEIGHT * shares).argmax(dim=2, keepdim=True)
    spans = torch.cat([first.gather(2, best), last.gather(2, best)], dim=2)
    return spans, hits.gather(2, best).flatten(1).prod(dim=1) * (1 - elsewhere)


def _with_arguments(rows: Rows, found: Found, edges: list[list[int]]) -> Link:
    link, passage = found.link, rows.passages[found.passage]
    arg1, arg2 = (
        {
            unit
            for unit in range(link.anchor - REACH + first, link.anchor - REACH + last + 1)
            if unit in passage.units and not passage.words.kinds[unit] and unit not in link.signal
        }
        for first, last in edges
    )
    # One argument may stand in the middle of the other.
    if arg1 < arg2:
        arg2 -= arg1
    return link._replace(arg1=sorted(arg1 - arg2), arg2=sorted(arg2))
