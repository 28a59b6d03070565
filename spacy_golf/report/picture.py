"""A Doc's relations as a picture: a row for each stretch of text, and arcs between them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from zlib import crc32

from spacy.tokens import Doc

from ..relations import Gold, Ranges, Relation
from .templates import new_environment

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
_COLOURS = {
    "Contingency": "#D55E00",
    "Comparison": "#CC79A7",
    "Expansion": "#0072B2",
    "Temporal": "#009E73",
}
_NO_SENSE = "#777777"
_LIST_NUMBER = re.compile(r"^\(?\d{1,3}[.)](?= )", re.MULTILINE)


class Markup(str):
    """HTML that Jupyter shows inline."""

    def _repr_html_(self) -> str:
        return str(self)


@dataclass
class Link:
    number: int
    label: str
    note: str
    colour: str
    arg1: list[range]
    arg2: list[range]
    """Runs of rows."""
    lane: int = 0

    @property
    def rows(self) -> range:
        runs = self.arg1 + self.arg2
        return range(min(run.start for run in runs), max(run.stop for run in runs))


@dataclass
class Row:
    runs: list[tuple[str, str | None]]
    """Text, with a colour if it is a connective."""
    ends_paragraph: bool
    links: list[Link] = field(default_factory=list)
    """Those whose Arg2 starts here."""


def render(docs: Doc | Iterable[Doc], *, page: bool = False) -> Markup:
    """HTML without scripts that shows the text, its arguments and connectives, and their links.

    page: give a whole document, not a fragment.
    """
    pictures = (
        ((doc._.golf_meta or {}).get("id"), _panels(doc))
        for doc in ([docs] if isinstance(docs, Doc) else docs)
    )
    template = new_environment().get_template("picture.html")
    return Markup(template.render(pictures=pictures, page=page))


def _panels(doc: Doc) -> Iterator[tuple[int, list[Row], list[Link]]]:
    """Runs of rows that no link leaves, each with its first row's index and its links."""
    text, relations = doc.text, doc._.discourse_relations
    sides = [
        (_join(r["arg1"], text), _join(r["arg2"] + r["connective_parts"], text)) for r in relations
    ]
    edges = _row_edges(text, [piece for both in sides for side in both for piece in side])
    links = [
        _link(number, relation, *([_rows(edges, piece) for piece in side] for side in both))
        for number, (relation, both) in enumerate(zip(relations, sides, strict=True), start=1)
    ]
    marks = {
        i: link.colour
        for relation, link in zip(relations, links, strict=True)
        for start, end in relation["connective_parts"]
        for i in range(start, end)
    }
    rows = [_row(text, start, end, marks) for start, end in pairwise(edges)]
    for link in links:
        rows[link.arg2[0].start].links.append(link)
    _choose_lanes(links)
    crossed = {i for link in links for i in link.rows[1:]}
    for first, last in pairwise(i for i in range(len(rows) + 1) if i not in crossed):
        yield first, rows[first:last], [link for row in rows[first:last] for link in row.links]


def _join(pieces: Ranges, text: str) -> list[list[int]]:
    """Pieces with no word between them are one."""
    joined: list[list[int]] = []
    for start, end in sorted(map(list, pieces)):
        if joined and not _has_word(text[joined[-1][1] : start]):
            joined[-1][1] = max(end, joined[-1][1])
        else:
            joined.append([start, end])
    return joined


def _row_edges(text: str, pieces: Sequence[Sequence[int]]) -> list[int]:
    """A row starts with a word, or with the bullet, list number or quote before it."""
    text = _LIST_NUMBER.sub(lambda number: "-" * len(number[0]), text)
    cuts = sorted({0, len(text), *(edge for piece in pieces for edge in piece)})
    edges = [0]
    for (before, start), end in zip(pairwise(cuts), cuts[2:], strict=False):
        if _has_word(text[start:end]):
            _, newline, gap = text[before:start].rpartition("\n")
            if not newline:
                gap = gap.rpartition(" ")[2] if " " in gap else ""
            opening = 0 if _has_word(gap) else len(gap)
            if _has_word(text[edges[-1] : start - opening]):
                edges.append(start - opening)
    return [*edges, len(text)]


def _rows(edges: list[int], piece: Sequence[int]) -> range:
    return range(bisect_right(edges, piece[0]) - 1, bisect_left(edges, piece[1]))


def _row(text: str, start: int, end: int, marks: dict[int, str]) -> Row:
    whole = text[start:end]
    shown = range(end - len(whole.lstrip()), start + len(whole.rstrip()))
    runs = [("".join(text[i] for i in run), colour) for colour, run in groupby(shown, marks.get)]
    return Row(runs, whole[len(whole.rstrip()) :].count("\n") > 1)


def _link(number: int, relation: Relation, arg1: list[range], arg2: list[range]) -> Link:
    """A relation that has no prediction shows its gold labels."""
    labels = relation if relation.confidence is not None else relation.gold or Gold()
    fits = labels.connective and not relation.connective_parts and f"“{labels.connective}”"
    confidence = relation.confidence is not None and f"{relation.confidence:.2f}"
    notes = (labels.sense and labels.type, fits, confidence)
    return Link(
        number,
        labels.sense or labels.type or "unlabelled",
        " · ".join(note for note in notes if note),
        _colour(labels.top),
        arg1,
        arg2,
    )


def _colour(top: str | None) -> str:
    if top is None:
        return _NO_SENSE
    return _COLOURS.get(top) or list(_COLOURS.values())[crc32(top.encode()) % len(_COLOURS)]


def _choose_lanes(links: list[Link]) -> None:
    """Short links lie nearest to the text."""
    taken: list[set[int]] = []
    for link in sorted(links, key=lambda link: len(link.rows)):
        link.lane = next((n for n, x in enumerate(taken) if x.isdisjoint(link.rows)), len(taken))
        if link.lane == len(taken):
            taken.append(set())
        taken[link.lane].update(link.rows)


def _has_word(text: str) -> bool:
    return any(character.isalnum() for character in text)
