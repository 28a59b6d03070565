"""From the model's logits to the fields of a relation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, Literal

import numpy
import torch

from ..encoder.torch_layer import Outputs
from ..hierarchy import CONNECTIVE, Hierarchy, cut_sense, decode_paths, pdtb_hierarchy
from ..relations import Record
from ..relations.records import SENSELESS_TYPES, TYPE

Decoding = Literal["path", "independent"]
# For pairs without and with a connective in the text, by level.
Temperatures = Sequence[Mapping[str, float]]
# What is added to the logits of pairs without a connective to choose a label, by level and label.
Offsets = Mapping[str, Mapping[str, float]]
_UNSIGNALLED = ("Implicit", "EntRel", "Hypophora")
_SIGNALLED = ("Explicit", "AltLex")
_LIKELIER_THAN_NOT = 0.5


@dataclass(frozen=True)
class Decoder:
    hierarchy: Hierarchy
    types: Sequence[str]
    temperatures: Temperatures
    decoding: Decoding
    offsets: Offsets

    def __call__(
        self, outputs: Outputs, has_connective: Sequence[bool], *, signals_are_marked: bool = False
    ) -> Iterator[Record]:
        """A user may supply a pair without marking its signal. A finder has looked for one."""
        levels = self.hierarchy.levels
        logits = dict(
            zip(levels, outputs["logits"].cpu().split(self.hierarchy.sizes, 1), strict=True)
        )
        is_unsignalled = ~torch.tensor(has_connective)[:, None]
        # Offsets change only the labels, and temperatures only the probabilities.
        tilted = dict(logits)
        for level, offsets in self.offsets.items():
            added = torch.tensor([offsets[name] for name in levels[level]])
            tilted[level] = logits[level] + is_unsignalled * added
        raw = [level.softmax(dim=1).numpy() for level in tilted.values()]
        if self.decoding == "path":
            paths = decode_paths(self.hierarchy, raw)
        else:
            paths = numpy.stack([level.argmax(axis=1) for level in raw], axis=1)
        names: dict[str, Sequence[str]] = dict(levels)
        if self.types:
            ruled_out = ~is_unsignalled & torch.tensor([x in _UNSIGNALLED for x in self.types])
            if signals_are_marked:
                ruled_out |= is_unsignalled & torch.tensor([x in _SIGNALLED for x in self.types])
            logits = {TYPE: outputs["types"].cpu().masked_fill(ruled_out, -1e4)} | logits
            names[TYPE] = self.types
            paths = numpy.column_stack([logits[TYPE].argmax(dim=1).numpy(), paths])
        calibrated = {
            level: (each / self._temperatures(level, has_connective)).softmax(dim=1)
            for level, each in logits.items()
        }
        for row, path in enumerate(paths):
            chosen = {level: names[level][i] for level, i in zip(logits, path, strict=True)}
            scores = {
                level: dict(zip(names[level], each[row].tolist(), strict=True))
                for level, each in calibrated.items()
            }
            yield self._fields(chosen, scores)

    def _temperatures(self, level: str, has_connective: Sequence[bool]) -> torch.Tensor:
        return torch.tensor([[self.temperatures[has].get(level, 1.0)] for has in has_connective])

    def _fields(self, chosen: dict[str, str], scores: dict[str, Any]) -> Record:
        judged = "second" if self.hierarchy.depth > 1 else "top"
        sense = chosen[list(self.hierarchy.levels)[self.hierarchy.depth - 1]]
        roles = self.hierarchy.roles_of(sense)
        has_own_roles = roles and roles != pdtb_hierarchy().roles_of(sense)
        return {
            "type": chosen.get(TYPE),
            "top": chosen["top"],
            "second": chosen.get("second"),
            "sense": sense,
            "connective": chosen.get(CONNECTIVE),
            "confidence": scores[judged][chosen[judged]],
            "scores": scores,
            **({"roles": {sense: list(roles)}} if has_own_roles else {}),
        }


def chances(record: Record) -> tuple[float, float]:
    """That a labelled pair's type is right, and that its sense is."""
    kind = record["type"]
    of_type = record["scores"][TYPE][kind] if kind else 1.0
    return of_type, 1.0 if kind in SENSELESS_TYPES else record["confidence"]


def with_probability(record: Record) -> Record:
    """For a pair whose finder says nothing of how sure it is, the labeller's word must do."""
    return record if "probability" in record else record | {"probability": prod(chances(record))}


def settle(record: Record, threshold: float) -> Record | None:
    """What is left of a suggested pair: no more than the model is sure of, or nothing."""
    scores, kind = record["scores"], record["type"]
    if kind == "NoRel" or (kind and scores[TYPE][kind] < _LIKELIER_THAN_NOT):
        return None
    if kind in SENSELESS_TYPES:
        bare = dict.fromkeys(("top", "second", "sense", "connective"))
        record = record | bare | {"confidence": scores[TYPE][kind], "scores": {TYPE: scores[TYPE]}}
    elif record["confidence"] < threshold:
        top = record["top"]
        record = record | {"second": None, "sense": top, "confidence": scores["top"][top]}
    else:
        levels = [level for level in scores if level not in (TYPE, CONNECTIVE)]
        for depth, level in enumerate(levels[2:], start=2):
            if scores[level][cut_sense(record["sense"], depth + 1)] < threshold:
                record = record | {"sense": cut_sense(record["sense"], depth)}
                break
    return None if record["confidence"] < threshold else record
