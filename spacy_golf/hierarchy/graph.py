"""The hierarchy: levels of labels and the links between neighbouring levels."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy

from .senses import Label, Speller, cut_sense, sense_parts, spell_connective, spelling_key

CONNECTIVE = "connective"
MISSING = -1
_FIRST_LEVEL_NAMES = ("top", "second", "third")


class Hierarchy:
    """Sense levels of any depth, then an optional level of connectives.

    A sense without children stands for itself on the levels below it, so that every
    level is a full distribution and every path reaches the bottom.

    senses: dot-separated paths. Their ancestors are implied.
    connectives: each connective with the senses that it hangs under.
    also_under: further parents of a sense, beside the one in its name.
    roles: the names of a sense's Arg1 and Arg2, which the senses below it inherit.
    """

    def __init__(
        self,
        senses: Iterable[str],
        connectives: Mapping[str, Iterable[str]] | None = None,
        also_under: Mapping[str, Iterable[str]] | None = None,
        roles: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        speller = Speller()
        self.senses = tuple(dict.fromkeys(speller.spell(sense) for sense in senses))
        if not self.senses:
            raise ValueError("A hierarchy needs at least one sense.")
        self.depth = max(len(sense_parts(sense)) for sense in self.senses)
        inner = {cut_sense(s, n) for s in self.senses for n in range(1, len(sense_parts(s)))}
        leaves = [sense for sense in self.senses if sense not in inner]
        self._leaves = {spelling_key(leaf) for leaf in leaves}
        self.levels: dict[str, tuple[str, ...]] = {
            _level_name(n): tuple(dict.fromkeys(cut_sense(leaf, n) for leaf in leaves))
            for n in range(1, self.depth + 1)
        }
        self.also_under = {
            speller.spell(sense): [speller.spell(parent) for parent in parents]
            for sense, parents in (also_under or {}).items()
        }
        self.connectives: dict[str, list[str]] = {}
        for connective, parents in (connectives or {}).items():
            known = self.connectives.setdefault(spell_connective(connective), [])
            known.extend(speller.spell(parent) for parent in parents)
        if self.connectives:
            self.levels[CONNECTIVE] = tuple(self.connectives)
        self._ids = [
            {spelling_key(label): i for i, label in enumerate(labels)}
            for labels in self.levels.values()
        ]
        self.links = self._link_levels()
        self.roles = {speller.spell(sense): list(names) for sense, names in (roles or {}).items()}
        self._check_roles()
        self._roles = {spelling_key(sense): names for sense, names in self.roles.items()}

    @classmethod
    def from_labels(cls, labels: Iterable[Label]) -> "Hierarchy":
        """The senses that occur in `labels`, in alphabetical order."""
        speller = Speller()
        return cls(sorted({speller.spell(label.sense) for label in labels}))

    def cut(self, depth: int | None, *, connectives: bool = True) -> "Hierarchy":
        """This hierarchy without the sense levels below `depth`."""
        kept = {
            connective: list(dict.fromkeys(cut_sense(sense, depth) for sense in senses))
            for connective, senses in self.connectives.items()
        }
        return Hierarchy(
            [cut_sense(sense, depth) for sense in self.senses],
            kept if connectives else None,
            {s: parents for s, parents in self.also_under.items() if cut_sense(s, depth) == s},
            {s: names for s, names in self.roles.items() if cut_sense(s, depth) == s},
        )

    def with_connectives_of(self, labels: Iterable[Label]) -> "Hierarchy":
        """Hang each connective in `labels` under every sense that it occurs with."""
        found: dict[str, set[str]] = {}
        spellings: dict[str, str] = {}
        for label in labels:
            known = [name for name in self.path(label)[: self.depth] if name and self.has(name)]
            if label.connective and known:
                spelled = spell_connective(label.connective)
                spelled = spellings.setdefault(spelling_key(spelled), spelled)
                found.setdefault(spelled, set()).add(known[-1])
        connectives = {connective: sorted(found[connective]) for connective in sorted(found)}
        return Hierarchy(self.senses, connectives, self.also_under, self.roles)

    @property
    def sizes(self) -> list[int]:
        return [len(labels) for labels in self.levels.values()]

    def has(self, sense: str) -> bool:
        return any(spelling_key(sense) in ids for ids in self._ids[: self.depth])

    def roles_of(self, sense: str) -> tuple[str, ...]:
        """The roles of Arg1 and Arg2, or nothing if the sense has no direction."""
        key = spelling_key(sense)
        while key and key not in self._roles:
            key = key.rpartition(".")[0]
        return tuple(self._roles.get(key, ()))

    def path(self, label: Label) -> list[str | None]:
        """The label's name on each level, None where it says nothing.

        Names that the hierarchy lacks are kept, so that a scorer can count them as missed.
        """
        parts = sense_parts(label.sense)
        names: list[str | None] = []
        above = ""
        for n in range(1, self.depth + 1):
            if spelling_key(above) not in self._leaves:
                above = ".".join(parts[:n]) if n <= len(parts) else ""
            names.append(above or None)
        if self.connectives:
            names.append(spell_connective(label.connective or "") or None)
        return [
            labels[ids[spelling_key(name)]] if name and spelling_key(name) in ids else name
            for name, labels, ids in zip(names, self.levels.values(), self._ids, strict=True)
        ]

    def ids(self, path: Sequence[str | None]) -> list[int]:
        """Each name's index in its level, or MISSING."""
        return [
            ids.get(spelling_key(name or ""), MISSING)
            for name, ids in zip(path, self._ids, strict=True)
        ]

    def covers(self, label: Label) -> bool:
        """Whether the label's first two levels are known. Deeper names vary among corpora."""
        return all(self.has(name) for name in self.path(label)[: min(2, self.depth)] if name)

    def is_valid(self, path: Sequence[str | None]) -> bool:
        ids = self.ids(path)
        return MISSING not in ids and all(
            links[above, below] or not links[above].any()
            for links, (above, below) in zip(self.links, pairwise(ids), strict=True)
        )

    def adjacency(self) -> numpy.ndarray:
        """The symmetric matrix over the labels of all levels, without self-loops."""
        starts = numpy.cumsum([0, *self.sizes])
        matrix = numpy.zeros((starts[-1], starts[-1]), dtype="float32")
        for n, links in enumerate(self.links):
            matrix[starts[n] : starts[n + 1], starts[n + 1] : starts[n + 2]] = links
        return matrix + matrix.T

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments, which are also the keys of a hierarchy file."""
        return {
            "senses": list(self.senses),
            "connectives": self.connectives,
            "also_under": self.also_under,
            **({"roles": self.roles} if self.roles else {}),
        }

    def _check_roles(self) -> None:
        for sense, names in self.roles.items():
            if not self.has(sense):
                raise ValueError(f"There are roles for the unknown sense {sense!r}.")
            if len(names) != 2 or names[0] == names[1] or not all(names):
                raise ValueError(
                    f"{sense!r} needs two different roles, Arg1's and Arg2's, such as "
                    f"[claim, evidence]. It has {names}."
                )

    def _link_levels(self) -> list[numpy.ndarray]:
        levels = list(self.levels.values())
        links = [numpy.zeros(shape, dtype=bool) for shape in pairwise(self.sizes)]
        for n in range(1, self.depth):
            for i, sense in enumerate(levels[n]):
                links[n - 1][self._ids[n - 1][spelling_key(cut_sense(sense, n))], i] = True
        for sense, parents in self.also_under.items():
            n = len(sense_parts(sense)) - 1
            for parent in parents:
                if not (n and self.has(sense) and parent in levels[n - 1]):
                    raise ValueError(
                        f"Can't put {sense!r} under {parent!r}: both must be senses of the "
                        f"hierarchy, one level apart."
                    )
                links[n - 1][levels[n - 1].index(parent), levels[n].index(sense)] = True
        for i, (connective, parents) in enumerate(self.connectives.items()):
            for parent in parents:
                if not self.has(parent):
                    raise ValueError(
                        f"The connective {connective!r} is under the unknown sense {parent!r}."
                    )
                links[-1][:, i] |= [f"{leaf}.".startswith(f"{parent}.") for leaf in levels[-2]]
        return links


def _level_name(number: int) -> str:
    named = number <= len(_FIRST_LEVEL_NAMES)
    return _FIRST_LEVEL_NAMES[number - 1] if named else f"level{number}"
