"""The public view of one stored relation."""

import re
from typing import Any

from spacy.tokens import Doc, Span

from ..hierarchy import CONNECTIVE, Label, pdtb_hierarchy
from .records import RANGE_KEYS, TYPE, Gold, Record
from .spans import to_span

# A word that a line break has split.
_WRAP = re.compile(r"(?<=\w)-\r?\n[ \t>]*")


class Relation(dict[str, Any]):
    """A discourse relation. Attributes give Spans; items give the same as JSON values.

    It is a dict so that `Doc.to_json` takes it. Changing it does not change the Doc.
    """

    def __init__(self, doc: Doc, record: Record) -> None:
        super().__init__(record)
        # Serialisers turn lists into tuples, which would make equal relations differ.
        self.update({key: [list(piece) for piece in record[key]] for key in RANGE_KEYS})
        self["gold"] = self.gold.to_dict() if self.gold else None
        self.doc = doc

    @property
    def arg1(self) -> Span:
        return self._extent("arg1")

    @property
    def arg2(self) -> Span:
        return self._extent("arg2")

    @property
    def arg1_parts(self) -> list[Span]:
        return self._parts("arg1")

    @property
    def arg2_parts(self) -> list[Span]:
        return self._parts("arg2")

    @property
    def connective_parts(self) -> list[Span]:
        return self._parts("connective_parts")

    @property
    def arg1_text(self) -> str:
        """The pieces of Arg1 joined by spaces: what the model reads."""
        return " ".join(part.text for part in self.arg1_parts)

    @property
    def arg2_text(self) -> str:
        return " ".join(part.text for part in self.arg2_parts)

    @property
    def top(self) -> str | None:
        return self["top"]

    @property
    def second(self) -> str | None:
        return self["second"]

    @property
    def sense(self) -> str | None:
        return self["sense"]

    @property
    def connective(self) -> str | None:
        own = " ".join(part.text for part in self.connective_parts)
        return _WRAP.sub("", own) or self["connective"]

    @property
    def type(self) -> str | None:
        return self["type"]

    @property
    def confidence(self) -> float | None:
        return self["confidence"]

    @property
    def probability(self) -> float | None:
        """That the whole relation is right. For a supplied pair it is the `confidence`."""
        probability = self.get("probability")
        return self.confidence if probability is None else probability

    @property
    def roles(self) -> dict[str, Span]:
        """The arguments by their parts, such as "cause" and "effect". Arg1 comes first."""
        return dict(zip(role_names(self), (self.arg1, self.arg2), strict=False))

    @property
    def scores(self) -> dict[str, dict[str, float]]:
        return self["scores"]

    @property
    def truncated(self) -> bool:
        """Whether the model saw only a part of the arguments."""
        return self["truncated"]

    @property
    def gold(self) -> Gold | None:
        return Gold.from_dict(self["gold"]) if self["gold"] else None

    def __repr__(self) -> str:
        return f"Relation({self.arg1_text!r}, {self.arg2_text!r}, sense={self.sense!r})"

    def _parts(self, key: str) -> list[Span]:
        return [to_span(self.doc, start, end) for start, end in self[key]]

    def _extent(self, key: str) -> Span:
        return to_span(self.doc, self[key][0][0], max(end for _, end in self[key]))


def reading(record: Record) -> Gold:
    """The predicted type and sense or, where no model has labelled the pair, the gold ones."""
    if record["sense"] or record["type"] or not record["gold"]:
        return Gold((Label(record["sense"]),) if record["sense"] else (), record["type"])
    return Gold.from_dict(record["gold"])


def role_names(record: Record) -> tuple[str, ...]:
    """Of Arg1 and Arg2: the record's own, else those that the PDTB gives the sense's name."""
    sense = reading(record).sense
    # A sense that `threshold` has cut may bear the name of a directed one in PDTB 2.0.
    if sense is None or any(name.startswith(f"{sense}.") for name in scored_senses(record)):
        return ()
    # They are stored by sense, so that they lapse when the pair gets another.
    return tuple(record.get("roles", {}).get(sense) or pdtb_hierarchy().roles_of(sense))


def scored_senses(record: Record) -> list[str]:
    """The senses of every level that the model chose among."""
    scores = record["scores"]
    return [name for level in scores if level not in (TYPE, CONNECTIVE) for name in scores[level]]
