"""Scores from raw text, where a system has to find the relations before it labels them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from ..hierarchy import cut_sense
from ..relations import Ranges, Record, Relation
from ..relations.records import PHRASAL, main_type

MIN_OVERLAP = 0.5
_BUCKET = 200


class Placed:
    """A gold or predicted relation, with its arguments as sets of character positions."""

    def __init__(
        self, record: Record, text: str, kind: str | None, senses: Iterable[str | None]
    ) -> None:
        self.record, self.text = record, text
        self.type = main_type(kind)
        self.senses = {cut_sense(sense, 2) for sense in senses if sense}
        self.connective = tuple(map(tuple, record["connective_parts"]))
        self.arguments = _positions(record["arg1"]), _positions(record["arg2"])

    @cached_property
    def letters(self) -> list[set[int]]:
        """Corpora disagree on whether an argument has its punctuation."""
        return [{i for i in argument if self.text[i].isalnum()} for argument in self.arguments]


def as_gold(relations: Iterable[Relation], text: str) -> list[Placed]:
    golds = ((relation, relation.gold) for relation in relations)
    return [Placed(r, text, x.type, x.senses) for r, x in golds if x and x.type != PHRASAL]


def as_predicted(records: Iterable[Record], text: str) -> list[Placed]:
    """Phrasal relations lie outside the PDTB's scheme, and are not scored."""
    return [Placed(r, text, r["type"], [r["sense"]]) for r in records if r["type"] != PHRASAL]


def overlapping(predicted: Sequence[Placed], gold: Sequence[Placed]) -> list[tuple[int, int]]:
    """Pairs of indices where both arguments overlap by half, the closest first."""
    nearby = defaultdict(set)
    for j, relation in enumerate(gold):
        for bucket in _buckets(relation):
            nearby[bucket].add(j)
    pairs = []
    for i, relation in enumerate(predicted):
        for j in set().union(*(nearby[bucket] for bucket in _buckets(relation))):
            both = zip(relation.arguments, gold[j].arguments, strict=True)
            overlap = min(len(a & b) / len(a | b) for a, b in both)
            if overlap >= MIN_OVERLAP:
                pairs.append((relation.connective != gold[j].connective, -overlap, i, j))
    return [(i, j) for *_, i, j in sorted(pairs)]


def one_to_one(pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    taken: tuple[set[int], set[int]] = set(), set()
    for i, j in pairs:
        if i not in taken[0] and j not in taken[1]:
            taken[0].add(i)
            taken[1].add(j)
            yield i, j


def _same_sense(predicted: Placed, gold: Placed) -> bool:
    # A gold sense may stop at the top level, and EntRel has none.
    known = predicted.senses | {cut_sense(sense, 1) for sense in predicted.senses}
    return not gold.senses or bool(known & gold.senses)


_HITS: dict[str, Callable[[Placed, Placed], bool]] = {
    "arguments_exact": lambda a, b: a.letters == b.letters,
    "arguments_overlap": lambda a, b: True,
    "type": lambda a, b: a.type == b.type,
    "relation": lambda a, b: a.type == b.type and _same_sense(a, b),
}


def judge(predicted: Sequence[Placed], gold: Sequence[Placed]) -> list[bool]:
    """Whether each prediction is right as a whole."""
    pairs, is_hit = overlapping(predicted, gold), _HITS["relation"]
    hits = dict(one_to_one((i, j) for i, j in pairs if is_hit(predicted[i], gold[j])))
    return [i in hits for i in range(len(predicted))]


class ParsingCounts:
    """Hits, predictions and gold relations for each measure. NoRel is no relation."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, predicted: Sequence[Placed], gold: Sequence[Placed]) -> None:
        """Count one document."""
        found, wanted = (
            {r.connective for r in each if r.connective and r.type in ("Explicit", None)}
            for each in (predicted, gold)
        )
        self._counts["connectives"].update(
            hits=len(found & wanted), predicted=len(found), gold=len(wanted)
        )
        predicted, gold = ([r for r in each if r.type != "NoRel"] for each in (predicted, gold))
        pairs = overlapping(predicted, gold)
        for name, is_hit in _HITS.items():
            hits = one_to_one((i, j) for i, j in pairs if is_hit(predicted[i], gold[j]))
            self._counts[name].update(
                hits=len(list(hits)), predicted=len(predicted), gold=len(gold)
            )

    def scores(self) -> dict[str, dict[str, Any]]:
        return {
            name: {
                "p": count["hits"] / max(count["predicted"], 1),
                "r": count["hits"] / max(count["gold"], 1),
                "f": 2 * count["hits"] / max(count["predicted"] + count["gold"], 1),
                "n": count["gold"],
            }
            for name, count in self._counts.items()
        }


def _positions(ranges: Ranges) -> frozenset[int]:
    return frozenset(i for start, end in ranges for i in range(start, end))


def _buckets(relation: Placed) -> set[int]:
    return {i // _BUCKET for i in relation.arguments[1]}
