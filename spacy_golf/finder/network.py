"""The finder's head. It tags anchors, and points from each to the edges of its two arguments.

An anchor is a signal (a connective or another wording), or the slot or first word before which an
unspoken one would stand. The rows are passages laid end to end, each between two spare rows.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..nn.dropout import CheapDropout
from .words import Kind

# A signal's first word, a word that goes on with it, and the "then" of "if ... then".
OUTSIDE, BEGIN, INSIDE, RESUME = range(4)
AT_SIGNAL, AT_SLOT, AT_WORD = range(3)
# An anchor sees so many units on each side.
REACH = 96
WORD_BUCKETS = 4096
_WORD_WIDTH = 32
IMPOSSIBLE = -1e4


@dataclass(frozen=True, kw_only=True)
class FinderShape:
    encoder_width: int
    width: int


class Units(NamedTuple):
    states: Tensor
    kinds: Tensor
    buckets: Tensor
    """A hash of each word."""


class Anchors(NamedTuple):
    """Rows. The passage's are `low` to `high`, and the anchor's own are `start` to `end`."""

    low: Tensor
    high: Tensor
    start: Tensor
    end: Tensor
    kind: Tensor


class FinderHead(nn.Module):
    def __init__(self, shape: FinderShape, dropout: float) -> None:
        super().__init__()
        self.shape = shape
        width, half = shape.width, shape.width // 2
        self.dropout = CheapDropout(dropout)
        # A few dimensions of an encoder's states dwarf the rest.
        self.scale = nn.BatchNorm1d(shape.encoder_width, affine=False, momentum=None)
        self.words = nn.Embedding(WORD_BUCKETS, _WORD_WIDTH)
        self.kinds = nn.Embedding(len(Kind), _WORD_WIDTH)
        nn.init.normal_(self.words.weight, std=0.1)
        self.project = nn.Sequential(nn.Linear(shape.encoder_width + _WORD_WIDTH, width), nn.GELU())
        self.neighbours = nn.Sequential(nn.Conv1d(width, width, 3, padding=1), nn.GELU())
        self.tags = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 5))
        self.narrow, self.asker = nn.Linear(2 * width, half), nn.Linear(2 * width, half)
        self.places = nn.Embedding(6, half)
        nn.init.normal_(self.places.weight, std=0.3)
        # They read away from the anchor, so that padding comes last and changes nothing.
        self.leftwards = nn.LSTM(half, half, batch_first=True)
        self.rightwards = nn.LSTM(half, half, batch_first=True)
        self.edges = nn.Sequential(nn.Linear(width, half), nn.GELU(), nn.Linear(half, 7))
        self.elsewhere = nn.Linear(2 * width, 1)
        # The labeller knows a slot's state. These learn to put a word's in the same terms.
        self.signal_as_slot = nn.Linear(shape.encoder_width, shape.encoder_width)
        self.word_as_slot = nn.Linear(shape.encoder_width, shape.encoder_width)
        for weight in (*self.signal_as_slot.parameters(), *self.word_as_slot.parameters()):
            nn.init.zeros_(weight)

    def forward(self, units: Units) -> dict[str, Tensor]:
        """Each row's `features`, its `signal` tag, and whether it `opens` an unsignalled Arg2."""
        if self.training:
            self.scale(units.states.detach())
        # Training too scales by the running figures: a few passages' own would hide their topic.
        scaled = nn.functional.batch_norm(
            units.states, self.scale.running_mean, self.scale.running_var
        )
        known = self.words(units.buckets) + self.kinds(units.kinds)
        own = self.project(self.dropout(torch.cat([scaled, known], dim=1)))
        features = self.dropout(torch.cat([own, self.neighbours(own.T).T], dim=1))
        signal, opens = self.tags(features).split([4, 1], dim=1)
        return {"features": features, "signal": signal, "opens": opens[:, 0]}

    def point(self, features: Tensor, kinds: Tensor, anchors: Anchors) -> dict[str, Tensor]:
        """Log probabilities over each anchor's window, whose column REACH is its first row.

        `edges`: the first and last word of Arg1 and of Arg2. A last column puts Arg1 elsewhere.
        `members`, for training: that a word is in neither, in Arg1 or in Arg2; zero for no word.
        """
        low, high, start, end, kind = (each[:, None] for each in anchors)
        at = start + torch.arange(-REACH, REACH, device=features.device)
        rows = at.clamp(low, high - 1)
        is_word = (rows == at) & (kinds[rows] == Kind.WORD)
        asking = features[anchors.start]
        inputs = nn.functional.embedding(rows, self.narrow(features)) + self.asker(asking)[:, None]
        inputs = inputs + self.places(2 * kind + ((start <= at) & (at < end)))
        left, right = inputs.split(REACH, dim=1)
        read = torch.cat([self.leftwards(left.flip(1))[0].flip(1), self.rightwards(right)[0]], 1)
        edges, members = self.edges(torch.cat([read, inputs], dim=2)).split([4, 3], dim=2)
        elsewhere = self.elsewhere(asking)[:, :, None].expand(-1, 1, 2)
        elsewhere = nn.functional.pad(elsewhere, (0, 2), value=IMPOSSIBLE)
        edges = torch.cat([edges.masked_fill(~is_word[:, :, None], IMPOSSIBLE), elsewhere], dim=1)
        return {
            "edges": edges.log_softmax(dim=1),
            "members": members.log_softmax(dim=2) * is_word[:, :, None],
        }

    def as_slots(self, states: Tensor, kinds: Tensor) -> Tensor:
        """Anchors' states for the labeller."""
        for kind, layer in ((AT_SIGNAL, self.signal_as_slot), (AT_WORD, self.word_as_slot)):
            # It is damped since this head learns at a higher rate than so wide a layer can bear.
            states = states + 0.1 * layer(states) * (kinds == kind)[:, None]
        return states
