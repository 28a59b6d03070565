"""The finder's head: it tags words, and points from each anchor to its arguments' edges."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

# A connective's first word, a word that goes on with it, and the "then" of "if ... then".
OUTSIDE, BEGIN, INSIDE, RESUME = range(4)
WORD_BUCKETS = 4096
_WORD_WIDTH = 32
_IMPOSSIBLE = -1e4


@dataclass(frozen=True, kw_only=True)
class FinderShape:
    encoder_width: int
    width: int


class FinderHead(nn.Module):
    def __init__(self, shape: FinderShape, dropout: float) -> None:
        super().__init__()
        self.shape = shape
        width = shape.width
        self.dropout = nn.Dropout(dropout)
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
        self.edges = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 5))

    def forward(
        self, states: Tensor, words: Tensor, lengths: Sequence[int], anchors: Tensor
    ) -> dict[str, Tensor]:
        """states, words: a row for each word of the passages, laid end to end.

        anchors: rows of (sentence start, sentence end, anchor start, anchor end, is connective).
        Gives `connective` tags, `starts` of sentences and of clauses, and for each anchor
        `edges`: the first and last word of Arg1 and of Arg2, counted from 1 in the sentence.
        Position 0 puts Arg1 before the sentence.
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
            outputs["edges"] = self._point(self.narrow(read), anchors)
        return outputs

    def _point(self, read: Tensor, anchors: Tensor) -> Tensor:
        start, end, first, last, kind = anchors.T[:, :, None]
        lengths = (end - start)[:, 0].tolist()
        rows = torch.arange(len(anchors), device=read.device)
        at = start + torch.arange(max(lengths), device=read.device)
        places = self.places(3 * kind + (at >= first) + (at >= last))
        seen = self.dropout(_run(self.sentence, read[at.minimum(end - 1)] + places, lengths))
        anchor = seen[rows, (first - start)[:, 0]]
        scores = self.edges(torch.cat([seen, anchor[:, None].expand_as(seen)], dim=2))
        before = scores[rows, (first - start)[:, 0], 4:, None].expand(-1, 1, 2)
        before = torch.cat([before, torch.full_like(before, _IMPOSSIBLE)], dim=2)
        inside = scores[:, :, :4].masked_fill((at >= end)[:, :, None], _IMPOSSIBLE)
        return torch.cat([before, inside], dim=1)


def finder_loss(outputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    """Summed over all decisions and divided by the words, so that each decision counts alike."""
    loss = cross_entropy(outputs["connective"], targets["connective"], reduction="sum")
    loss += binary_cross_entropy_with_logits(outputs["starts"], targets["starts"], reduction="sum")
    if "edges" in outputs:
        # An anchor's four edges are one decision.
        loss += cross_entropy(outputs["edges"], targets["edges"], reduction="sum") / 4
    return loss / len(targets["connective"])


def _run(lstm: nn.LSTM, padded: Tensor, lengths: Sequence[int]) -> Tensor:
    packed = pack_padded_sequence(padded, list(lengths), batch_first=True, enforce_sorted=False)
    return pad_packed_sequence(lstm(packed)[0], batch_first=True)[0]
