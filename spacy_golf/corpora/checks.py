"""What can be wrong with a corpus that converts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from ..hierarchy import Hierarchy, Label, cut_sense, load_hierarchy
from ..relations import Gold, Relation
from .conversion import Corpus
from .documents import pair_key

_NEAR_DUPLICATE_RATIO = 0.8


class Finding(NamedTuple):
    title: str
    lines: list[str]
    is_error: bool = False


class _Entry(NamedTuple):
    place: str
    split: str | None
    relation: Relation
    gold: Gold


def check_corpus(corpus: Corpus, hierarchy: Hierarchy | None, rare: int) -> list[Finding]:
    entries = [
        _Entry(document.place, document.split, relation, relation.gold or Gold())
        for document, doc in corpus.docs
        for relation in doc._.discourse_relations
    ]
    has_train = any(entry.split == "train" for entry in entries)
    training = [entry for entry in entries if entry.split == "train" or not has_train]
    counts = Counter(cut_sense(sense, 2) for entry in training for sense in entry.gold.senses)
    repeated = _grouped(entries, lambda e: pair_key(e.relation.arg1_text, e.relation.arg2_text))
    unusable = [str(row) for row in corpus.dropped]
    return [
        Finding("Unusable rows (bad offsets, arguments or fields)", unusable, True),
        _unknown(entries, training, hierarchy),
        Finding("Near-duplicate senses", list(_near_duplicates(entries, hierarchy))),
        Finding(
            "Senses respelled",
            [f"{old!r} is read as {new!r} ({n})" for (old, new), n in corpus.respelled.items()],
        ),
        Finding(
            f"Rare senses (under {rare} training examples)",
            [f"{sense} ({n})" for sense, n in sorted(counts.items()) if n < rare],
        ),
        Finding(
            "Duplicate pairs",
            [
                _describe(alike)
                for group in repeated
                for alike in _grouped(group, lambda e: (e.split, e.gold.type))
            ],
        ),
        Finding(
            "Pairs shared between splits",
            [_describe(group) for group in repeated if len({e.split for e in group}) > 1],
            True,
        ),
    ]


def _unknown(entries: list[_Entry], training: list[_Entry], given: Hierarchy | None) -> Finding:
    title = "Unknown senses (not in the hierarchy)" if given else "Senses that training lacks"
    seen = [label for entry in training for label in entry.gold.labels]
    if not (given or seen):
        return Finding(title, ["No training row has a sense."], True)
    known = given or Hierarchy.from_labels(seen)
    places: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        for sense in entry.gold.senses:
            places[sense].append(entry.place)
    lines = [
        f"{sense} ({len(found)}), first at {found[0]}"
        for sense, found in sorted(places.items())
        if not known.covers(Label(sense))
    ]
    return Finding(title, lines, is_error=given is not None)


def _near_duplicates(entries: list[_Entry], given: Hierarchy | None) -> Iterator[str]:
    senses = {sense for entry in entries for sense in entry.gold.senses}
    nodes = {cut_sense(sense, n + 1) for sense in senses for n in range(sense.count(".") + 1)}
    inventories = [given] if given else [load_hierarchy(f"pdtb{n}-full") for n in (2, 3)]
    for first, second in combinations(sorted(nodes), 2):
        (parent1, _, name1), (parent2, _, name2) = first.rpartition("."), second.rpartition(".")
        if (
            parent1 == parent2
            and not any(known.has(first) and known.has(second) for known in inventories)
            and SequenceMatcher(None, name1.lower(), name2.lower()).ratio() >= _NEAR_DUPLICATE_RATIO
        ):
            yield f"{first} and {second}"


def _grouped(entries: list[_Entry], key: Callable[[_Entry], Hashable]) -> list[list[_Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return [group for group in groups.values() if len(group) > 1]


def _describe(group: list[_Entry]) -> str:
    places = "; ".join(f"{e.place} ({e.split or 'no split'}, {e.gold.sense})" for e in group[:4])
    relation = group[0].relation
    return f"{relation.arg1_text[:30]!r} / {relation.arg2_text[:30]!r}: {places}"
