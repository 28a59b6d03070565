"""The finder's head: it tags words, and points from each anchor to its arguments' edges."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from ...nn.dropout import CheapDropout

# A connective's first word, a word that goes on with it, and the "then" of "if ... then".
OUTSIDE, BEGIN, INSIDE, RESUME = range(4)
WORD_BUCKETS = 4096
_WORD_WIDTH = 32
_IMPOSSIBLE = -1e4
_MEMBER_LOSS_WEIGHT = 2.0
_MEMBER_VOTE_WEIGHT = 0.3


@dataclass(frozen=True, kw_only=True)
class FinderShape:
    encoder_width: int
    width: int
    members: bool = False
    """Whether it also tells of each word which argument it is in."""


class FinderHead(nn.Module):
    def __init__(self, shape: FinderShape, dropout: float) -> None:
        super().__init__()
        self.shape = shape
        width = shape.width
        self.dropout = CheapDropout(dropout)
        # A few dimensions of an encoder's states dwarf the rest.
        self.scale = nn.BatchNorm1d(shape.encoder_width, affine=False, momentum=0.02)
        self.project = nn.Sequential(nn.Linear(shape.encoder_width, width), nn.GELU())
        self.words = nn.Embedding(WORD_BUCKETS, _WORD_WIDTH)
        nn.init.normal_(self.words.weight, std=0.1)
        self.passage = nn.LSTM(width + _WORD_WIDTH, width // 2, bidirectional=True)
        self.tags = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 6))
        # Before, in or after an anchor, which is a clause's start or a connective.
        self.places = nn.Embedding(6, width)
        self.narrow = nn.Linear(2 * width, width)
        self.sentence = nn.LSTM(width, width // 2, bidirectional=True)
        self.edges = nn.Sequential(
            nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 5 + 3 * shape.members)
        )

    def forward(
        self, states: Tensor, words: Tensor, lengths: Sequence[int], anchors: Tensor
    ) -> dict[str, Tensor]:
        """states, words: a row for each word of the passages, laid end to end.

        anchors: rows of (sentence start, sentence end, anchor start, anchor end, is connective).
        Gives `connective` tags, `starts` of sentences and of clauses, and for each anchor
        `edges`: the first and last word of Arg1 and of Arg2, counted from 1 in the sentence.
        Position 0 puts Arg1 before the sentence. Any `members` are log probabilities that a word
        of the sentence is in neither argument, in Arg1 or in Arg2, and are zero past its end.
        """
        # One word has no variance to scale by.
        self.scale.train(self.training and len(states) > 1)
        projected = self.project(self.dropout(self.scale(states)))
        inputs = self.dropout(torch.cat([projected, self.words(words)], dim=1))
        read = _run(self.passage, pad_sequence(list(inputs.split(list(lengths))), True), lengths)
        read = torch.cat([row[:length] for row, length in zip(read, lengths, strict=True)])
        read = self.dropout(torch.cat([read, projected], dim=1))
        connective, starts = self.tags(read).split([4, 2], dim=1)
        outputs = {"connective": connective, "starts": starts}
        if len(anchors):
            outputs |= self._point(self.narrow(read), anchors)
        return outputs

    def _point(self, read: Tensor, anchors: Tensor) -> dict[str, Tensor]:
        start, end, first, last, kind = anchors.T[:, :, None]
        lengths = (end - start)[:, 0].tolist()
        rows = torch.arange(len(anchors), device=read.device)
        at = start + torch.arange(max(lengths), device=read.device)
        places = self.places(3 * kind + (at >= first) + (at >= last))
        seen = self.dropout(_run(self.sentence, read[at.minimum(end - 1)] + places, lengths))
        anchor = seen[rows, (first - start)[:, 0]]
        scores = self.edges(torch.cat([seen, anchor[:, None].expand_as(seen)], dim=2))
        before = scores[rows, (first - start)[:, 0], 4:5, None].expand(-1, 1, 2)
        before = torch.cat([before, torch.full_like(before, _IMPOSSIBLE)], dim=2)
        inside = scores[:, :, :4].masked_fill((at >= end)[:, :, None], _IMPOSSIBLE)
        outputs = {"edges": torch.cat([before, inside], dim=1)}
        if self.shape.members:
            outputs["members"] = scores[:, :, 5:].log_softmax(dim=2) * (at < end)[:, :, None]
        return outputs


def edge_scores(outputs: dict[str, Tensor]) -> Tensor:
    """The edges' log probabilities. Start plus end also counts the votes of the words between."""
    edges = outputs["edges"].log_softmax(dim=1)
    if "members" in outputs:
        votes = _MEMBER_VOTE_WEIGHT * outputs["members"][:, :, 1:].exp().logit(eps=1e-3)
        totals = votes.cumsum(dim=1)
        edges[:, 1:] += torch.stack([votes - totals, totals], dim=3).flatten(2)
    return edges


def finder_loss(outputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    """Summed over all decisions and divided by the words, so that each decision counts alike."""
    loss = cross_entropy(outputs["connective"], targets["connective"], reduction="sum")
    loss += binary_cross_entropy_with_logits(outputs["starts"], targets["starts"], reduction="sum")
    if "edges" in outputs:
        # An anchor's four edges are one decision.
        loss += cross_entropy(outputs["edges"], targets["edges"], reduction="sum") / 4
    if "members" in outputs:
        loss += _MEMBER_LOSS_WEIGHT * _member_loss(outputs["members"], targets["edges"])
    return loss / len(targets["connective"])


def _member_loss(members: Tensor, edges: Tensor) -> Tensor:
    at = 1 + torch.arange(members.shape[1], device=members.device)
    start1, end1, start2, end2 = edges.T[:, :, None]
    in_arg1, in_arg2 = (start1 <= at) & (at <= end1), (start2 <= at) & (at <= end2)
    # Where one argument stands inside the other, its words are its own.
    wanted = torch.where(in_arg2 & ~(in_arg1 & (end1 - start1 < end2 - start2)), 2, in_arg1.long())
    picked = members.gather(2, wanted[:, :, None])[:, :, 0]
    return -(picked.sum(dim=1) / members.any(dim=2).sum(dim=1)).sum()


def _run(lstm: nn.LSTM, padded: Tensor, lengths: Sequence[int]) -> Tensor:
    packed = pack_padded_sequence(padded, list(lengths), batch_first=True, enforce_sorted=False)
    return pad_packed_sequence(lstm(packed)[0], batch_first=True)[0]
