"""What a Doc stores: plain values and character offsets, which survive any serialiser."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..hierarchy import Label, cut_sense, spelling_key
from ..versions import FORMAT_VERSION

Ranges = Sequence[Sequence[int]]
Record = dict[str, Any]
Source = Literal["supplied", "spans", "suggester"]

RANGE_KEYS = ("arg1", "arg2", "connective_parts")

# A cause or concession inside a clause. The PDTB's scheme has none, so its gold can't judge one.
PHRASAL = "Phrasal"
TYPES = ("Implicit", "Explicit", "AltLex", "AltLexC", "EntRel", "Hypophora", "NoRel", PHRASAL)
SENSELESS_TYPES = ("EntRel", "Hypophora", "NoRel")
# The key of the types' probabilities in `scores`.
TYPE = "type"
# The key of a teacher's probabilities, and among them of its finder's.
TAUGHT, FINDER = "taught", "finder"
_TYPES_BY_KEY = {spelling_key(name): name for name in TYPES}


def spell_type(name: str) -> str:
    key = spelling_key(name).rstrip(".")
    if key not in _TYPES_BY_KEY:
        raise ValueError(f"Unknown relation type {name!r}. Use one of {', '.join(TYPES)}.")
    return _TYPES_BY_KEY[key]


def main_type(name: str | None) -> str | None:
    """Models count a construction that signals a relation as an AltLex."""
    return "AltLex" if name == "AltLexC" else name


@dataclass(frozen=True)
class Gold:
    """Annotated labels. `top`, `second`, `sense` and `connective` are the first label's."""

    labels: tuple[Label, ...] = ()
    type: str | None = None

    @property
    def senses(self) -> list[str]:
        return [label.sense for label in self.labels]

    @property
    def sense(self) -> str | None:
        return self.labels[0].sense if self.labels else None

    @property
    def top(self) -> str | None:
        return cut_sense(self.sense, 1) if self.sense else None

    @property
    def second(self) -> str | None:
        return cut_sense(self.sense, 2) if self.sense and "." in self.sense else None

    @property
    def connective(self) -> str | None:
        return self.labels[0].connective if self.labels else None

    def has_sense_for(self, types: Collection[str] | None) -> bool:
        """Whether a model of these relation types learns from this and is scored on it."""
        return bool(self.labels) and self.is_of(types)

    def is_of(self, types: Collection[str] | None) -> bool:
        """None stands for all the PDTB's types."""
        if types is None:
            return self.type != PHRASAL
        return self.type is None or self.type in types

    def to_dict(self) -> dict[str, Any]:
        return {"type": self.type, "labels": [label._asdict() for label in self.labels]}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Gold":
        return cls(tuple(Label(**label) for label in stored["labels"]), stored["type"])

    @classmethod
    def from_keywords(
        cls,
        *,
        sense: str | Sequence[str] | None = None,
        top: str | None = None,
        second: str | None = None,
        connective: str | Sequence[str | None] | None = None,
        type: str | None = None,
    ) -> "Gold | None":
        if top and second and "." not in second:
            second = f"{top}.{second}"
        senses = _as_list(sense or second or top)
        connectives = _as_list(connective)
        for ancestor in (top, second):
            if ancestor and not spelling_key(f"{senses[0]}.").startswith(
                spelling_key(f"{ancestor}.")
            ):
                raise ValueError(f"The sense {senses[0]!r} is not under {ancestor!r}.")
        if len(connectives) > len(senses):
            raise ValueError(f"Each connective needs a sense: got {connectives} for {senses}.")
        connectives += [None] * (len(senses) - len(connectives))
        labels = tuple(
            Label(cut_sense(name, None), word or None)
            for name, word in zip(senses, connectives, strict=True)
        )
        return cls(labels, spell_type(type) if type else None) if labels or type else None


def make_record(
    arg1: Ranges,
    arg2: Ranges,
    *,
    source: Source = "supplied",
    connective_parts: Ranges = (),
    gold: Gold | None = None,
) -> Record:
    return {
        "format_version": FORMAT_VERSION,
        "source": source,
        "arg1": arg1,
        "arg2": arg2,
        "top": None,
        "second": None,
        "sense": None,
        "connective": None,
        "connective_parts": connective_parts,
        "type": None,
        "confidence": None,
        "scores": {},
        "truncated": False,
        "gold": gold.to_dict() if gold else None,
    }


def _as_list(value: str | Sequence[str | None] | None) -> list[Any]:
    if not value:
        return []
    return [value] if isinstance(value, str) else list(value)
