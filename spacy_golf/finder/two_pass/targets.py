"""What the finder should say of a Doc's passages, from its gold relations."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from spacy.tokens import Span, Token

from .network import BEGIN, INSIDE, OUTSIDE, RESUME
from .passages import Passage


class Anchor(NamedTuple):
    """A connective, or the first word of an implicit Arg2, in words of passages laid end to end."""

    sentence_start: int
    sentence_end: int
    start: int
    end: int
    is_connective: bool


def make_targets(passages: Sequence[Passage]) -> tuple[list[Anchor], dict[str, torch.Tensor]]:
    positions: dict[tuple[int, int], int] = {}
    sentences: list[tuple[int, int]] = []
    for passage in passages:
        offset = len(positions)
        for start, end in pairwise([*passage.sentence_starts, len(passage.tokens)]):
            sentences += [(offset + start, offset + end)] * (end - start)
        positions.update((_key(token), n) for n, token in enumerate(passage.tokens, offset))

    def place(*spans: Span) -> list[int]:
        return [positions[_key(t)] for span in spans for t in span if _key(t) in positions]

    tags = torch.full((len(positions),), OUTSIDE)
    starts = torch.zeros(len(positions), 2)
    starts[[start for start, _ in sentences], 0] = 1
    edges: dict[Anchor, list[int]] = {}
    docs = {id(passage.tokens[0].doc): passage.tokens[0].doc for passage in passages}
    for relation in (r for doc in docs.values() for r in doc._.discourse_relations if r.gold):
        parts = list(filter(None, map(place, relation.connective_parts)))
        arg1, arg2 = place(*relation.arg1_parts), place(*relation.arg2_parts)
        if not (arg1 and arg2):
            continue
        own = parts[0] if parts else arg2[:1]
        start, end = sentences[own[0]]
        arg1, arg2 = ([i - start + 1 for i in arg if start <= i < end] for arg in (arg1, arg2))
        if parts:
            for n, part in enumerate(parts):
                tags[part] = INSIDE
                tags[part[0]] = RESUME if n else BEGIN
        elif arg1 and relation.gold.has_sense_for(["Implicit"]):
            starts[own[0], 1] = 1
        else:
            continue
        if arg2:
            anchor = Anchor(start, end, own[0], own[-1] + 1, bool(parts))
            arg1 = arg1 or [0]
            edges.setdefault(anchor, [min(arg1), max(arg1), min(arg2), max(arg2)])
    targets = {"connective": tags, "starts": starts, "edges": torch.tensor(list(edges.values()))}
    return list(edges), targets


def _key(token: Token) -> tuple[int, int]:
    return id(token.doc), token.i
